package libraries

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
)

const cli = knownlibs.CommonsCLI

// option is the Native of an Option, and of its builder.
type option struct {
	names   []string
	short   string // the one of them that a constructor was given first
	hasArg  bool   // it takes one value
	unclear bool   // it has a name or a form that the models do not know
}

// optionSet is the Native of an Options or an OptionGroup.
type optionSet struct {
	list    []*option
	unclear bool
}

// parsedLine is the Native of a CommandLine.
type parsedLine struct {
	known  *optionSet
	values map[*option]value
	rest   []value
}

// pendingOption is the key of the global that holds what OptionBuilder has been told.
type pendingOption struct{}

func (opt *option) addName(c *call, i int) {
	name, known := c.Format(c.Arg(i), c.ArgType(i)).Text()
	if !c.Arg(i).IsNull() {
		opt.names = append(opt.names, name)
		opt.unclear = opt.unclear || !known
	}
}

// describe applies a method of an Option or of one of its builders; first is its first parameter.
func (opt *option) describe(c *call, first int) {
	n, known := c.Arg(first).Number()
	switch c.Method.Name {
	case "builder", "create", "option", "longOpt", "withLongOpt", "setLongOpt":
		if len(c.Args) > first {
			opt.addName(c, first)
		}
	case "hasArg":
		opt.hasArg = !known || n != 0
		opt.unclear = opt.unclear || !known && len(c.Args) > first
	case "hasArgs", "hasOptionalArg", "hasOptionalArgs", "numberOfArgs", "setArgs":
		opt.hasArg = true
		opt.unclear = opt.unclear || n != 1 || !known
	case "optionalArg", "setOptionalArg", "valueSeparator", "withValueSeparator", "setValueSeparator":
		opt.unclear = true
	}
}

// newOption reads (name, description), (name, hasArg, description) or (name, longName, hasArg, description).
func newOption(c *call) *option {
	opt := &option{}
	opt.addName(c, 1)
	if len(c.Args) == 5 {
		opt.addName(c, 2)
	}
	opt.short, _ = c.Arg(1).Text()
	if hasArg, given := modelkit.ArgOfType(c, "Z"); given {
		n, known := hasArg.Number()
		opt.hasArg = n != 0
		opt.unclear = opt.unclear || !known
	}
	return opt
}

// addCLI models Commons CLI, with which many programs read options of their own.
func addCLI(m interp.Models) {
	m.Add(cli+"Option", "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, newOption(c)) }))
	m.Add(cli+"Option", "builder", func(c *call) value {
		opt := &option{}
		opt.describe(c, 0)
		return modelkit.Instance(c, cli+"Option$Builder", opt).Value()
	})
	m.Add(modelkit.In(cli, "Option Option$Builder"), "*", callOption)
	m.Add(cli+"OptionBuilder", "*", buildPendingOption)
	m.Add(modelkit.In(cli, "Options OptionGroup"), "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, &optionSet{}) }))
	m.Add(modelkit.In(cli, "Options OptionGroup"), "addOption addRequiredOption addOptionGroup addOptions", addOption)
	m.Add(cli+"CommandLineParser", "parse", parseLine)
	m.Add(cli+"CommandLine", "hasOption getOptionValue getArgs getArgList", queryLine)
}

// callOption serves the methods of an Option and of its builder.
func callOption(c *call) value {
	opt, known := interp.NativeOf[*option](c.Arg(0))
	switch isBuilder := strings.HasSuffix(c.Method.Class.Name, "Builder"); {
	case !known:
	case isBuilder && (c.Method.Name == "build" || c.Method.Name == "get"):
		return modelkit.Instance(c, cli+"Option", opt).Value()
	case isBuilder:
		opt.describe(c, 1)
		return c.Arg(0)
	case strings.HasPrefix(c.Method.Name, "set"):
		opt.describe(c, 1)
	case c.Method.Name == "getOpt" && opt.short != "":
		return c.String(opt.short)
	}
	return interp.Unknown
}

// buildPendingOption serves the old OptionBuilder, which keeps one option in static fields until create.
func buildPendingOption(c *call) value {
	holder := c.Global(pendingOption{}, "java/lang/Object")
	opt, started := holder.Native.(*option)
	if !started {
		opt = &option{}
	}
	opt.describe(c, 0)
	holder.Native = opt
	if c.Method.Name != "create" {
		return interp.NonNull
	}
	holder.Native = nil
	return modelkit.Instance(c, cli+"Option", opt).Value()
}

func addOption(c *call) value {
	set, known := interp.NativeOf[*optionSet](c.Arg(0))
	if !known {
		return c.Arg(0)
	}
	if group, isGroup := interp.NativeOf[*optionSet](c.Arg(1)); isGroup {
		set.list = append(set.list, group.list...)
		set.unclear = set.unclear || group.unclear
	} else if opt, isOption := interp.NativeOf[*option](c.Arg(1)); isOption {
		set.list = append(set.list, opt)
	} else if len(c.Args) > 2 {
		set.list = append(set.list, newOption(c))
	} else {
		set.unclear = true
	}
	return c.Arg(0)
}

func (set *optionSet) find(name string) *option {
	if at := slices.IndexFunc(set.list, func(opt *option) bool { return slices.Contains(opt.names, strings.TrimLeft(name, "-")) }); at >= 0 {
		return set.list[at]
	}
	return nil
}

// parseLine reads the forms on which all the parsers agree. For any other, the result is unknown.
func parseLine(c *call) value {
	c.MayFail()
	set, isSet := interp.NativeOf[*optionSet](c.Arg(1))
	words, known := c.Elements(c.Arg(2))
	stops := c.Arg(3) == interp.Bool(true) // at the first plain word
	if !isSet || !known || len(c.Args) > 3 && !stops && c.Arg(3) != interp.Bool(false) {
		return interp.NonNull
	}
	line := &parsedLine{known: set, values: map[*option]value{}}
	for ; len(words) > 0; words = words[1:] {
		name, text, joined := strings.Cut(spelling(words[0]), "=")
		opt := set.find(name)
		switch {
		case stops && len(line.rest) > 0, isOperand(c, words[0]):
			line.rest = append(line.rest, words[0])
			continue
		case opt == nil || opt.unclear || joined && !opt.hasArg:
			return interp.NonNull
		case opt.hasArg && !joined:
			if words = words[1:]; len(words) == 0 || strings.HasPrefix(spelling(words[0]), "-") {
				return interp.NonNull
			}
		}
		given := words[0].NotNull()
		if _, known := given.Text(); joined && known {
			given = c.String(text)
		} else if joined {
			given = c.PartialString(text)
		}
		if _, repeated := line.values[opt]; !repeated {
			line.values[opt] = given
		}
	}
	return modelkit.Instance(c, cli+"CommandLine", line).Value()
}

// spelling is the text of a string that is known in whole or in part, and otherwise empty.
func spelling(word value) (text string) {
	if o := word.Object(); o != nil {
		text, _ = o.Spelling()
	}
	return text
}

// isOperand reports whether a word surely has no leading dash. It asks the model of String, since a
// launcher may know that much of an argument whose text is unknown.
func isOperand(c *call, word value) bool {
	dashed, known := c.CallMethod(word, "startsWith", "(Ljava/lang/String;)Z", c.String("-")).Number()
	return known && dashed == 0
}

func queryLine(c *call) value {
	line, parsed := interp.NativeOf[*parsedLine](c.Arg(0))
	switch {
	case !parsed:
		return interp.Unknown
	case c.Method.Name == "getArgs":
		return c.Array(c.VM().JDK("[Ljava/lang/String;"), line.rest...)
	case c.Method.Name == "getArgList":
		return jdkmodel.NewList(c, line.rest...)
	}
	opt, isOption := interp.NativeOf[*option](c.Arg(1))
	if !isOption {
		name, known := c.Format(c.Arg(1), c.ArgType(1)).Text()
		if opt = line.known.find(name); !known || opt == nil && line.known.unclear {
			return interp.Unknown
		}
	}
	switch text, given := line.values[opt]; {
	case c.Method.Name == "hasOption":
		return interp.Bool(given)
	case given && opt.hasArg:
		return text
	case c.ArgType(2) == "Ljava/lang/String;":
		return c.Arg(2)
	case len(c.Args) > 2:
		return interp.Unknown
	default:
		return interp.Null
	}
}
