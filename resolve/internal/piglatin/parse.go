package piglatin

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/texts"
)

var (
	// A token is a string, a name with its dots, or one other character.
	token       = texts.LazyPattern("(?s)'(?:[^'\\\\]|\\\\.)*'|`[^`]*`|[\\w$\uFFFF]+(?:\\.[\\w$\uFFFF]+)*|==|\\S")
	commandWord = texts.LazyPattern(`'[^']*'|"[^"]*"|\S+`)
	macroHead   = texts.LazyPattern(`(?is)^define\s+(\w+)\s*\(([^)]*)\)\s*returns\s+([^{]*)\{(.*)\}$`)
)

// keywords are those that a parenthesis may follow, and that name no function.
var keywords = strings.Fields(`and or not in is if by as on all using into generate flatten foreach filter order rank dense cube rollup
	distinct group cogroup join cross union onschema split otherwise inner outer left right full parallel asc desc load store stream through
	limit sample case when then else end matches eq gt lt gte lte neq null tuple bag map boolean int long float double bigdecimal biginteger
	datetime chararray bytearray ship cache input output stderr assert invoke`)

func isKeyword(word string) bool { return slices.Contains(keywords, strings.ToLower(word)) }

func isName(word string) bool {
	first := word[0] | 0x20
	return first >= 'a' && first <= 'z' || word[0] == '_' || strings.HasPrefix(word, texts.Unresolved)
}

// ParseUnsubstituted reads a statement that Pig takes before it fills in parameters: a declaration, or a macro's
// definition. Any other is of the kind [Other].
func ParseUnsubstituted(text string) Statement {
	if head := macroHead().FindStringSubmatch(text); head != nil {
		return Statement{
			Kind: DefineMacro, Name: head[1], Arguments: texts.Items(head[2], ",", strings.TrimSpace), Outputs: texts.Items(head[3], ",", strings.TrimSpace),
			Value: strings.Repeat("\n", strings.Count(text[:len(text)-len(head[4])-1], "\n")) + head[4], // so that lines count from the head
		}
	}
	first, rest := cutWord(text)
	name, value := cutWord(rest)
	if kind := map[string]Kind{"%declare": Declare, "%default": Default}[strings.ToLower(first)]; kind != Other {
		return Statement{Kind: kind, Name: name, Value: ParameterValue(value)}
	}
	return Statement{}
}

func cutWord(text string) (word, rest string) {
	end := lengthUpTo(text, " \t\r\n'")
	return text[:end], strings.TrimSpace(text[end:])
}

// Parse reads one statement, whose parameters have been substituted.
func Parse(text string) Statement {
	first, rest := cutWord(text)
	first = strings.ToLower(first)
	if slices.Contains(lineCommands, first) && !strings.HasPrefix(rest, "=") || first == "import" {
		return parseCommand(first, rest)
	}
	tokens := tokens(token().FindAllString(text, -1))
	switch {
	case first == "define":
		return tokens.definition()
	case len(tokens) > 0 && !texts.IsKnown(tokens[0]) && tokens.at(1) != "=":
		return Statement{Kind: Computed}
	}
	return tokens.relation()
}

// FindInCode gives the line of the first statement that has a sign outside its quotes, or 0. It passes over those
// that may hold any text: settings, declarations, macros' definitions and the shell's commands.
func FindInCode(script, sign string) (line int) {
	for _, piece := range Split(script) {
		kind := cmp.Or(ParseUnsubstituted(piece.Text).Kind, Parse(piece.Text).Kind)
		if !slices.Contains([]Kind{Set, Declare, Default, DefineMacro, Shell}, kind) && slices.Contains(token().FindAllString(piece.Text, -1), sign) {
			return piece.Line
		}
	}
	return 0
}

func parseCommand(name, rest string) Statement {
	words := commandWord().FindAllString(rest, -1)
	for i, word := range words {
		words[i] = unquoted(word)
	}
	first := tokens(words).at(0)
	switch name {
	case "register":
		if len(words) == 1 && (strings.HasSuffix(first, "jar") || strings.HasPrefix(first, "ivy:") || !texts.IsKnown(first)) {
			return Statement{Kind: RegisterJar, Value: first}
		}
		return Statement{Kind: RegisterScript, Value: first, Engine: tokens(words).at(2), Name: tokens(words).at(4)}
	case "import":
		return Statement{Kind: Import, Value: first}
	case "set":
		return Statement{Kind: Set, Name: first, Value: tokens(words).at(1)}
	case "run", "exec":
		last := max(len(words)-1, 0)
		return Statement{Kind: map[string]Kind{"run": Run, "exec": Exec}[name], Value: tokens(words).at(last), Arguments: words[:last]}
	case "dump", "illustrate", `\d`, `\i`:
		return Statement{Kind: Dump, Mentions: words}
	case "describe", "explain", `\de`, `\e`:
		return Statement{Kind: Describe}
	case "quit", `\q`:
		return Statement{Kind: Quit}
	case "fs", "sh", "cp", "mv", "copyfromlocal", "copytolocal":
		return Statement{Kind: Shell}
	}
	return Statement{}
}

type tokens []string

// at is empty beyond the ends.
func (t tokens) at(i int) string {
	if i < 0 || i >= len(t) {
		return ""
	}
	return t[i]
}

func (t tokens) is(i int, keyword string) bool { return strings.EqualFold(t.at(i), keyword) }

// closing finds the bracket that closes the one at i. With none there it gives the place before i.
func (t tokens) closing(i int) int {
	for depth, j := 0, i; j < len(t); j++ {
		switch t[j] {
		case "(", "{", "[":
			depth++
		case ")", "}", "]":
			depth--
		}
		if depth <= 0 && j == i {
			return i - 1
		} else if depth == 0 {
			return j
		}
	}
	return len(t) - 1
}

// arguments lists what stands between the commas in the parentheses at i.
func (t tokens) arguments(i int) (arguments []string) {
	if t.at(i) != "(" {
		return nil
	}
	isNew := true
	for _, word := range t[i+1 : max(t.closing(i), i+1)] {
		switch {
		case word == ",":
			isNew = true
		case isNew:
			arguments, isNew = append(arguments, unquoted(word)), false
		case len(arguments[len(arguments)-1]) < maxArgument:
			arguments[len(arguments)-1] += word
		}
	}
	return arguments
}

// maxArgument bounds an argument of several tokens, which in a sound script is a number.
const maxArgument = 100

func (t tokens) definition() Statement {
	if len(t) < 3 || !isName(t[2]) {
		return Statement{} // a program for STREAM
	}
	return Statement{Kind: DefineFunction, Name: t[1], Calls: []Call{{Name: t[2], Arguments: newArguments(t.arguments(3))}}}
}

func (t tokens) relation() Statement {
	s := Statement{Kind: Relation}
	start := 0
	for t.at(start+1) == "," && isName(t[start]) {
		start += 2
	}
	if t.at(start+1) == "=" {
		s.Outputs = slices.DeleteFunc(slices.Clone(t[:start+1]), func(word string) bool { return word == "," })
		t = t[start+2:]
	}
	switch {
	case len(t) == 0:
		return Statement{}
	case t.is(0, "mapreduce"), t.is(0, "native"):
		s.Kind, s.Value = Native, unquoted(t.at(1))
	case t.is(0, "store"):
		s.Kind = Store
	case t.at(1) == "(" && isName(t[0]) && !isKeyword(t[0]):
		return Statement{Kind: CallMacro, Name: t[0], Arguments: t.arguments(1), Outputs: s.Outputs}
	}
	t.readNames(&s)
	s.Groups = t.is(0, "group") && t.count("by")+t.count("all") == 1 && t.count("using") == 0
	s.Aggregates = t.is(0, "foreach") && t.is(2, "generate") && t.outerCalls(3) == len(s.Calls)
	return s
}

func (t tokens) count(keyword string) (n int) {
	for i := range t {
		if t.is(i, keyword) {
			n++
		}
	}
	return n
}

// outerCalls counts the calls from i on that are in no other. It gives -1 if anything but the group's key stands beside them.
func (t tokens) outerCalls(i int) (n int) {
	for ; i < len(t); i++ {
		switch field, _, _ := strings.Cut(strings.ToLower(t[i]), "."); {
		case field == "as", field == ":":
			i = t.skipDeclared(i + 1)
		case slices.Contains([]string{",", "(", ")", "flatten", "group", "$0"}, field):
		case isName(t[i]) && t.at(i+1) == "(":
			i = t.closing(i + 1)
			n++
		default:
			return -1
		}
	}
	return n
}

// ParseStage reads what an algebraic function gives for one of its stages: a class, perhaps with arguments.
func ParseStage(text string) Call {
	t := tokens(token().FindAllString(text, -1))
	return Call{Name: t.at(0), Role: Stage, Arguments: newArguments(t.arguments(1))}
}

// readNames lists the functions, the relations that SPLIT makes, and the other names.
func (t tokens) readNames(s *Statement) {
	role := Comparator
	for i := 0; i < len(t); i++ {
		switch word := t[i]; {
		case t.is(i, "load"):
			role = Loader
			s.Paths = t.appendPath(s.Paths, i+1, role)
		case t.is(i, "into"):
			role = Storer
			s.Paths = t.appendPath(s.Paths, i+1, role)
		case t.is(i, "as"), t.is(i, "invoke"):
			i = t.skipDeclared(i + 1)
		case !isName(word) || isKeyword(word):
		case t.is(i-1, "using"):
			s.Calls = append(s.Calls, Call{word, role, newArguments(t.arguments(i + 1))})
			i = t.closing(i + 1)
		case t.is(i-1, "by") && t.is(i-2, "partition"):
			s.Calls = append(s.Calls, Call{Name: word, Role: Partitioner})
		case t.is(0, "split") && (t.is(i+1, "if") || t.is(i+1, "otherwise")):
			s.Outputs = append(s.Outputs, word)
		case t.at(i+1) == "(" && !t.is(i-1, "limit") && !t.is(i-1, "sample"):
			s.Calls = append(s.Calls, Call{Name: word})
		default:
			relation, _, _ := strings.Cut(word, ".")
			s.Mentions = append(s.Mentions, relation)
		}
	}
}

func (t tokens) appendPath(paths []Path, i int, role Role) []Path {
	if !strings.HasPrefix(t.at(i), "'") {
		return paths
	}
	function := Call{Role: role}
	if t.is(i+1, "using") {
		function.Name, function.Arguments = t.at(i+2), newArguments(t.arguments(i+3))
	}
	return append(paths, Path{unquoted(t[i]), function})
}

// skipDeclared gives the last place of a schema, or of what INVOKE calls. Both have names before parentheses.
func (t tokens) skipDeclared(i int) int {
	if t.is(i-1, "invoke") {
		return t.closing(i) + 1
	}
	if word := t.at(i); word != "" && isName(word) {
		i++
	}
	return t.closing(i)
}
