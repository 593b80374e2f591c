package optionmodel

import (
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
)

const cli = knownlibs.CommonsCLI

// cliOption is the Native of an Option, and of its builder. That of an Options or an OptionGroup is a [grammar].
type cliOption struct {
	option
	short      string // the name that a constructor was given first
	isOptional bool   // it may have no value
}

// cliLine is the Native of a CommandLine.
type cliLine struct {
	*grammar
	*line
}

// pendingOption is the key of the global that holds what OptionBuilder has been told.
type pendingOption struct{}

// describe applies a method of an Option or of one of its builders; first is its first parameter.
func (opt *cliOption) describe(c *call, first int) {
	n, known := c.Arg(first).Number()
	isGiven := len(c.Args) > first
	switch name := c.Method.Name; name {
	case "builder", "create", "option", "longOpt", "withLongOpt", "setLongOpt":
		if isGiven {
			opt.addName(c, first)
		}
		return
	case "hasArg", "hasOptionalArg", "hasArgs", "hasOptionalArgs", "numberOfArgs", "setArgs":
		const unlimitedValues = -2
		switch {
		case n == unlimitedValues, !isGiven && strings.HasSuffix(name, "s"):
			opt.most = unlimited
		case isGiven:
			opt.most = max(int(n), 0)
		default:
			opt.most = 1
		}
		opt.isOptional = opt.isOptional || strings.Contains(name, "Optional")
	case "optionalArg", "setOptionalArg":
		opt.isOptional = n != 0
		opt.unclear = opt.unclear || opt.isOptional && opt.most == 0 // later releases then let it take a value
	case "valueSeparator", "withValueSeparator", "setValueSeparator":
		if opt.separator = "="; isGiven {
			opt.separator = string(rune(n))
		}
	default:
		return
	}
	opt.unclear = opt.unclear || isGiven && !known
	if opt.least = min(opt.most, 1); opt.isOptional {
		opt.least = 0
	}
}

// newOption reads (name, description), (name, hasArg, description) or (name, longName, hasArg, description).
func newOption(c *call) *cliOption {
	opt := &cliOption{}
	opt.addName(c, 1)
	if len(c.Args) == 5 {
		opt.addName(c, 2)
	}
	opt.short, _ = c.Arg(1).Text()
	if hasArg, given := modelkit.ArgOfType(c, "Z"); given {
		n, known := hasArg.Number()
		opt.takes(int(n), int(n))
		opt.unclear = opt.unclear || !known
	}
	return opt
}

// addCLI models Commons CLI, with which many programs read options of their own.
func addCLI(m interp.Models) {
	m.Add(cli+"Option", "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, newOption(c)) }))
	m.Add(cli+"Option", "builder", func(c *call) value {
		opt := &cliOption{}
		opt.describe(c, 0)
		return modelkit.Instance(c, cli+"Option$Builder", opt).Value()
	})
	m.Add(modelkit.In(cli, "Option Option$Builder"), "*", callOption)
	m.Add(cli+"OptionBuilder", "*", buildPendingOption)
	m.Add(modelkit.In(cli, "Options OptionGroup"), "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, &grammar{dashless: true, joins: true}) }))
	m.Add(modelkit.In(cli, "Options OptionGroup"), "addOption addRequiredOption addOptionGroup addOptions", addOption)
	m.Add(cli+"CommandLineParser", "parse", parseLine)
	m.Add(cli+"CommandLine", "hasOption getOptionValue getOptionValues getArgs getArgList", queryLine)
}

// callOption serves the methods of an Option and of its builder.
func callOption(c *call) value {
	opt, known := interp.NativeOf[*cliOption](c.Arg(0))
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
	opt, started := holder.Native.(*cliOption)
	if !started {
		opt = &cliOption{}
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
	set, known := interp.NativeOf[*grammar](c.Arg(0))
	if !known {
		return c.Arg(0)
	}
	if group, isGroup := interp.NativeOf[*grammar](c.Arg(1)); isGroup {
		set.options = append(set.options, group.options...)
		set.unclear = set.unclear || group.unclear
	} else if opt, isOption := interp.NativeOf[*cliOption](c.Arg(1)); isOption {
		set.options = append(set.options, &opt.option)
	} else if len(c.Args) > 2 {
		set.options = append(set.options, &newOption(c).option)
	} else {
		set.unclear = true
	}
	return c.Arg(0)
}

func parseLine(c *call) value {
	c.MayFail()
	options, known := interp.NativeOf[*grammar](c.Arg(1))
	stops := c.Arg(3) == interp.Bool(true)
	if !known || len(c.Args) > 3 && !stops && c.Arg(3) != interp.Bool(false) {
		return interp.NonNull
	}
	g := *options
	g.stops = stops
	l := g.read(c, c.Arg(2))
	if l == nil {
		return interp.NonNull
	}
	for opt, words := range l.words {
		// The parts of a word count towards a limit, and so change which words the option takes.
		if opt.separator != "" && 1 < opt.most && opt.most < unlimited && len(words) > 1 {
			return interp.NonNull
		}
	}
	return modelkit.Instance(c, cli+"CommandLine", cliLine{&g, l}).Value()
}

func queryLine(c *call) value {
	l, parsed := interp.NativeOf[cliLine](c.Arg(0))
	switch {
	case !parsed:
		return interp.Unknown
	case c.Method.Name == "getArgs":
		return stringArray(c, l.operands)
	case c.Method.Name == "getArgList":
		return jdkmodel.NewList(c, l.operands...)
	}
	var opt *option
	if given, isOption := interp.NativeOf[*cliOption](c.Arg(1)); isOption {
		opt = &given.option
	} else if opt, parsed = l.lookUp(c, 1); !parsed {
		return interp.Unknown
	}
	if c.Method.Name == "hasOption" {
		return interp.Bool(l.has(opt))
	}
	values, known := l.words[opt], true
	if len(values) > 0 && opt.separator != "" && opt.most > 1 {
		values, known = l.values(c, opt)
	}
	switch {
	case !known, len(values) > len(l.words[opt]) && len(values) > opt.most:
		return interp.NonNull
	case len(values) > 0 && c.Method.Name == "getOptionValues":
		return stringArray(c, values)
	case len(values) > 0:
		return values[0]
	case c.ArgType(2) == stringType:
		return c.Arg(2)
	case len(c.Args) > 2:
		return interp.Unknown
	default:
		return interp.Null
	}
}
