package optionmodel

import (
	"math"
	"regexp"
	"slices"
	"strings"
)

const unlimited = math.MaxInt32

// An option is one thing that a command line may say.
type option struct {
	names []string
	// least and most bound the words that follow its name.
	least, most int
	// separator, if there is one, parts a word into several values.
	separator string
	required  bool
	unclear   bool // it has a name or a form that the models do not know
}

// takes sets the number of words that follow the name.
func (opt *option) takes(least, most int) { opt.least, opt.most = least, most }

// A grammar is a program's options, and what its parser makes of them.
type grammar struct {
	options []*option
	unclear bool // it has more options than these
	// dashless says that names are declared without the dashes that they have on the command line.
	dashless bool
	joins    bool // name=value is allowed
	stops    bool // all words after the first operand are operands
}

// A line is a command line that has been read.
type line struct {
	// words has a key for each option that is given, with the words of all its occurrences.
	words    map[*option][]value
	operands []value
}

func (l *line) has(opt *option) bool {
	_, given := l.words[opt]
	return given
}

// find gives the option with a name, or nil.
func (g *grammar) find(name string) *option {
	if g.dashless {
		name = strings.TrimLeft(name, "-")
	}
	if at := slices.IndexFunc(g.options, func(opt *option) bool { return slices.Contains(opt.names, name) }); at >= 0 {
		return g.options[at]
	}
	return nil
}

// read splits an array of words. It gives nil if it cannot tell what the parser makes of them.
func (g *grammar) read(c *call, array value) *line {
	words, known := c.Elements(array)
	if !known {
		return nil
	}
	l := &line{words: map[*option][]value{}}
	for len(words) > 0 {
		if g.stops && len(l.operands) > 0 || g.isOperand(c, words[0]) {
			l.operands = append(l.operands, words[0].NotNull())
			words = words[1:]
		} else if words, known = g.readOption(c, l, words); !known {
			return nil
		}
	}
	if slices.ContainsFunc(g.options, func(opt *option) bool { return opt.required && !l.has(opt) }) {
		return nil
	}
	return l
}

// readOption takes the option that words start with, and gives those that are left.
func (g *grammar) readOption(c *call, l *line, words []value) (rest []value, known bool) {
	name, text, joined := strings.Cut(spelling(words[0]), "=")
	opt := g.find(name)
	if opt == nil || opt.unclear || joined && (!g.joins || opt.most == 0) {
		return nil, false
	}
	var taken []value
	if joined {
		taken = append(taken, partOf(c, words[0], text))
	}
	for rest = words[1:]; len(taken) < opt.most && len(rest) > 0 && g.isValue(c, rest[0], len(taken) < opt.least); rest = rest[1:] {
		if joined {
			return nil, false // parsers differ on whether more values may follow
		}
		taken = append(taken, rest[0].NotNull())
	}
	l.words[opt] = append(l.words[opt], taken...)
	return rest, len(taken) >= opt.least
}

// isOperand reports whether a word is surely no option. It asks the model of String, since a
// launcher may know that much of an argument whose text is unknown.
func (g *grammar) isOperand(c *call, word value) bool {
	text := spelling(word)
	if !g.dashless && (g.find(text) != nil || strings.HasPrefix(text, "@")) || strings.HasPrefix(text, `"`) {
		return false // a parser may read more words from @file, and strip quotes
	}
	dashed, known := c.CallMethod(word, "startsWith", "("+stringType+")Z", c.String("-")).Number()
	return known && dashed == 0
}

var negativeNumber = regexp.MustCompile(`^-\d+(\.\d+)?$`)

// isValue reports whether a word goes to the option before it. A word of unknown text does only if the option needs it.
func (g *grammar) isValue(c *call, word value, needed bool) bool {
	switch text := spelling(word); {
	case g.isOperand(c, word):
		return true
	case negativeNumber.MatchString(text):
		return needed && !g.stops && g.find(text) == nil
	default:
		_, known := word.Text()
		return needed && !known && !strings.HasPrefix(text, "-")
	}
}

// values gives an option's words, each parted at its separator.
func (l *line) values(c *call, opt *option) (values []value, known bool) {
	if opt.separator == "" {
		return l.words[opt], true
	}
	for _, word := range l.words[opt] {
		text, known := word.Text()
		parts := strings.Split(text, opt.separator)
		if !known || slices.Contains(parts, "") { // parsers differ on empty parts
			return nil, false
		}
		for _, part := range parts {
			values = append(values, c.String(part))
		}
	}
	return values, true
}

// spelling is the text of a string that is known in whole or in part, and otherwise empty.
func spelling(word value) (text string) {
	if o := word.Object(); o != nil {
		text, _ = o.Spelling()
	}
	return text
}

// partOf makes a string of a part of a word's spelling.
func partOf(c *call, word value, text string) value {
	if _, known := word.Text(); known {
		return c.String(text)
	}
	return c.PartialString(text)
}

// addName gives an option the name that an argument of a call holds.
func (opt *option) addName(c *call, i int) {
	if !c.Arg(i).IsNull() {
		name, known := nameIn(c, i)
		opt.names = append(opt.names, name)
		opt.unclear = opt.unclear || !known
	}
}

// nameIn reads an argument that is a string or a character.
func nameIn(c *call, i int) (name string, known bool) { return c.Format(c.Arg(i), c.ArgType(i)).Text() }

// stringArray makes a String[].
func stringArray(c *call, elements []value) value { return c.Array(c.VM().JDK(wordsType), elements...) }

// lookUp finds the option that an argument of a query names. It is nil for a name that was not declared.
func (g *grammar) lookUp(c *call, i int) (opt *option, known bool) {
	name, known := nameIn(c, i)
	opt = g.find(name)
	return opt, known && (opt != nil || !g.unclear)
}
