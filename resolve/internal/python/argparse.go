package python

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/internal/texts"
)

// A parser is an argparse.ArgumentParser.
type parser struct {
	*Machine
	parameters []*parameter
	defaults   []Entry
	// isVague says that it has a feature which is not followed, so that no value is known.
	isVague bool
}

// A parameter is an option, a positional argument, or the choice of a subcommand.
type parameter struct {
	// flags is empty for a positional one.
	flags        []string
	dest, action string
	least, most  int
	isList       bool
	given        Args
	commands     map[string]*parser
}

func (m *Machine) newParser(a Args) *parser {
	p := &parser{Machine: m, isVague: a.find(-1, "prefix_chars") != nil || a.find(-1, "fromfile_prefix_chars") != nil || a.find(-1, "argument_default") != nil}
	if parents := a.find(-1, "parents"); parents != nil {
		for _, v := range Items(parents) {
			parent, known := NativeOf[*parser](v)
			if p.isVague = p.isVague || !known || parent.isVague; known && len(p.parameters) < maxItems {
				p.parameters = append(p.parameters, parent.parameters...)
				p.defaults = append(p.defaults, parent.defaults...)
			}
		}
	}
	return p
}

func (p *parser) model() *Model {
	return &Model{Native: p, Method: func(name string, a Args) Value {
		switch name {
		case "add_argument":
			p.addParameter(a)
		case "add_argument_group", "add_mutually_exclusive_group":
			return p.model()
		case "add_subparsers":
			return p.addCommands(a)
		case "set_defaults":
			p.defaults = slices.Concat(p.defaults[:min(len(p.defaults), maxItems)], a.Keywords)
		case "parse_args":
			return p.parse(a.Get(0, "args"))
		case "parse_known_args":
			return p.NewList(p.parse(a.Get(0, "args")), Unknown)
		case "error":
			p.fail()
		case "exit":
			p.exit(a)
		}
		return Unknown
	}}
}

func (p *parser) addParameter(a Args) {
	added := &parameter{given: a, least: 1, most: 1}
	for _, v := range a.Positional {
		name, known := knownText(v)
		p.isVague = p.isVague || !known
		if strings.HasPrefix(name, "-") {
			added.flags = append(added.flags, name)
		} else {
			added.dest = name
		}
	}
	if added.flags != nil {
		long := max(slices.IndexFunc(added.flags, func(flag string) bool { return strings.HasPrefix(flag, "--") }), 0)
		added.dest = strings.ReplaceAll(strings.TrimLeft(added.flags[long], "-"), "-", "_")
	}
	added.dest = Text(cmp.Or(a.find(-1, "dest"), Value(added.dest)))
	added.action = Text(cmp.Or(a.find(-1, "action"), "store"))
	switch count := a.find(-1, "nargs"); count {
	case nil:
	case "?":
		added.least = 0
	case "*", "+":
		added.least, added.most, added.isList = strings.Count(Text(count), "+"), maxItems, true
	default:
		n, isNumber := count.(int)
		added.least, added.most, added.isList = n, n, true
		p.isVague = p.isVague || !isNumber || n < 0
	}
	if added.action != "store" && added.action != "append" {
		added.least, added.most = 0, 0
	}
	p.isVague = p.isVague || !texts.IsKnown(added.action+added.dest) || a.HasUnknownKeywords()
	p.parameters = append(p.parameters, added)
}

func (p *parser) addCommands(a Args) Value {
	choice := &parameter{dest: Text(a.Get(-1, "dest")), commands: map[string]*parser{}}
	p.parameters = append(p.parameters, choice)
	return &Model{Method: func(_ string, a Args) Value {
		command := p.newParser(a)
		choice.commands[Text(a.Get(0, "name"))] = command
		return command.model()
	}}
}

// parse gives the namespace. If the words are not known or do not fit, its attributes are unknown.
func (p *parser) parse(given Value) Value {
	if given == None {
		given = p.slice(p.named["sys.argv"], 1, None)
	}
	var words []string
	for _, item := range Items(given) {
		words = append(words, Text(item))
	}
	values := p.NewDict()
	if !areSure(Items(given)) || !p.read(words, values) {
		return p.anyNamespace()
	}
	return p.newNamespace(values.Entries())
}

// anyNamespace still has the functions that subcommands name, so that those are followed.
func (p *parser) anyNamespace() Value {
	functions := p.NewDict()
	for _, param := range p.parameters {
		for _, name := range slices.Sorted(maps.Keys(param.commands)) {
			for _, e := range param.commands[name].defaults {
				p.Maybe(Branch, func() { p.Put(functions, e.Key, e.Value) })
			}
		}
	}
	namespace := p.newNamespace(nil)
	namespace.class.unread = []string{""}
	for _, e := range functions.Entries() {
		if slices.ContainsFunc(alternatives(e.Value), isFunction) {
			p.setAttribute(namespace, Text(e.Key), without(e.Value, absent{}))
		}
	}
	return namespace
}

func isFlag(word string) bool {
	return len(word) > 1 && word[0] == '-' && !strings.ContainsAny(word[1:2], "0123456789.") && !strings.Contains(strings.Split(word, "=")[0], " ")
}

func (p *parser) read(words []string, values *Dict) (fits bool) {
	p.charge((len(words) + 1) * len(p.parameters))
	var positional []*parameter
	for _, param := range p.parameters {
		if indexOf(values.Entries(), param.dest) < 0 || param.given.find(-1, "default") != nil {
			p.Put(values, param.dest, p.usual(param))
		}
		if param.flags == nil {
			positional = append(positional, param)
		}
	}
	p.store(values, p.defaults...)
	var plain []string
	for len(words) > 0 && !p.isVague {
		word := words[0]
		words = words[1:]
		if isFlag(word) {
			words = p.readOption(word, words, values)
		} else if n := len(plain); n < len(positional) && positional[n].commands != nil {
			p.Put(values, positional[n].dest, word)
			command := positional[n].commands[word]
			return command != nil && p.readPositional(positional[:n], plain, values) && command.read(words, values)
		} else {
			plain = append(plain, word)
		}
	}
	return !p.isVague && p.readPositional(positional, plain, values)
}

// usual is a parameter's value if the command line leaves it out.
func (p *parser) usual(param *parameter) Value {
	switch v := param.given.find(-1, "default"); {
	case param.given.find(-1, "required") == true:
		return Unknown
	case v != nil:
		return p.convert(param, v)
	case param.action == "store_true" || param.action == "store_false":
		return param.action == "store_false"
	}
	return None
}

func (p *parser) convert(param *parameter, v Value) Value {
	if _, isText := v.(string); !isText || param.given.find(-1, "type") == nil {
		return v
	}
	return p.Call(param.given.Get(-1, "type"), Args{}.after(v))
}

// readOption passes over one that the parser does not have, as parse_known_args does.
func (p *parser) readOption(word string, words []string, values *Dict) (rest []string) {
	flag, joined, isJoined := strings.Cut(word, "=")
	param := p.option(flag)
	if short := p.option(word[:2]); param == nil && word[1] != '-' && short != nil && short.most > 0 {
		param, joined, isJoined = short, word[2:], true
	}
	if param == nil {
		p.isVague = word[1] != '-' // it may be several short ones
		return words
	}
	taken := []string{joined}
	if !isJoined {
		n := 0
		for n < min(len(words), param.most) && !isFlag(words[n]) {
			n++
		}
		taken, words = words[:n], words[n:]
	}
	p.take(param, taken, values)
	return words
}

// option finds a flag, or else one that starts so.
func (p *parser) option(flag string) *parameter {
	for _, fits := range []func(string) bool{
		func(other string) bool { return other == flag },
		func(other string) bool { return len(flag) > 2 && strings.HasPrefix(other, flag) },
	} {
		if i := slices.IndexFunc(p.parameters, func(param *parameter) bool { return slices.ContainsFunc(param.flags, fits) }); i >= 0 {
			return p.parameters[i]
		}
	}
	return nil
}

func (p *parser) readPositional(list []*parameter, words []string, values *Dict) (fits bool) {
	spare := len(words)
	for _, param := range list {
		spare -= param.least
	}
	if spare < 0 {
		return false
	}
	for _, param := range list {
		n := param.least + min(spare, param.most-param.least)
		if spare -= n - param.least; n > 0 || param.isList && param.given.find(-1, "default") == nil {
			p.take(param, words[:n], values)
		}
		words = words[n:]
	}
	return true
}

func (p *parser) take(param *parameter, words []string, values *Dict) {
	var items []Value
	for _, word := range words {
		items = append(items, p.convert(param, word))
	}
	var v Value = p.NewList(items...)
	if !param.isList {
		v = cmp.Or(append(items, param.given.Get(-1, "const"))...)
	}
	switch earlier := p.Get(values, param.dest); param.action {
	case "store", "store_const":
	case "store_true", "store_false":
		v = param.action == "store_true"
	case "append":
		if earlier == None {
			earlier = p.NewList()
		}
		v = p.operate("+", earlier, p.NewList(v))
	default:
		v = Unknown
	}
	p.Put(values, param.dest, v)
}
