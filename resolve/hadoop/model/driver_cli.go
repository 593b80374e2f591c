package model

import (
	"slices"
	"strings"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
)

// CLI is the package of Commons CLI, with which many drivers read options of their own. The models
// stand in for all of it, so its classes must be opaque.
const CLI = "org/apache/commons/cli/"

// flag is the Native of an Option, and of its builder.
type flag struct {
	names []string
	short string // the one of them that a constructor was given first
	takes bool   // one value
	vague bool   // it has a name or a form that the models do not know
}

// flags is the Native of an Options or an OptionGroup.
type flags struct {
	list  []*flag
	vague bool
}

// parsedLine is the Native of a CommandLine.
type parsedLine struct {
	known  *flags
	values map[*flag]job.Text
	rest   []job.Text
}

// pendingFlag is the key of the global that holds what OptionBuilder has been told.
type pendingFlag struct{}

func (f *flag) name(c *call, i int) {
	name, known := c.Format(c.Arg(i), c.ArgType(i)).Text()
	if !c.Arg(i).IsNull() {
		f.names, f.vague = append(f.names, name), f.vague || !known
	}
}

// describe applies a method of an Option or of one of its builders; first is its first parameter.
func (f *flag) describe(c *call, first int) {
	n, known := c.Arg(first).Number()
	switch c.Method.Name {
	case "builder", "create", "option", "longOpt", "withLongOpt", "setLongOpt":
		if len(c.Args) > first {
			f.name(c, first)
		}
	case "hasArg":
		f.takes, f.vague = !known || n != 0, f.vague || !known && len(c.Args) > first
	case "hasArgs", "hasOptionalArg", "hasOptionalArgs", "numberOfArgs", "setArgs":
		f.takes, f.vague = true, f.vague || n != 1 || !known
	case "optionalArg", "setOptionalArg", "valueSeparator", "withValueSeparator", "setValueSeparator":
		f.vague = true
	}
}

// newFlag reads (name, description), (name, hasArg, description) or (name, longName, hasArg, description).
func newFlag(c *call) *flag {
	f := &flag{}
	f.name(c, 1)
	if len(c.Args) == 5 {
		f.name(c, 2)
	}
	f.short, _ = c.Arg(1).Text()
	if takes, given := argumentOf(c, "Z"); given {
		n, known := takes.Number()
		f.takes, f.vague = n != 0, f.vague || !known
	}
	return f
}

// addCLI models Commons CLI.
func (j *JVM) addCLI(m interp.Models) {
	m.Add(CLI+"Option", "<init>", does(func(c *call) { setNative(c, newFlag(c)) }))
	m.Add(CLI+"Option", "builder", func(c *call) value {
		f := &flag{}
		f.describe(c, 0)
		return instance(c, CLI+"Option$Builder", f).Value()
	})
	m.Add(in(CLI, "Option Option$Builder"), "*", onFlag)
	m.Add(CLI+"OptionBuilder", "*", buildPendingFlag)
	m.Add(in(CLI, "Options OptionGroup"), "<init>", does(func(c *call) { setNative(c, &flags{}) }))
	m.Add(in(CLI, "Options OptionGroup"), "addOption addRequiredOption addOptionGroup addOptions", addFlag)
	m.Add(CLI+"CommandLineParser", "parse", j.parseLine)
	m.Add(CLI+"CommandLine", "hasOption getOptionValue getArgs getArgList", queryLine)
}

// onFlag serves the methods of an Option and of its builder.
func onFlag(c *call) value {
	f, known := interp.NativeOf[*flag](c.Arg(0))
	switch isBuilder := strings.HasSuffix(c.Method.Class.Name, "Builder"); {
	case !known:
	case isBuilder && (c.Method.Name == "build" || c.Method.Name == "get"):
		return instance(c, CLI+"Option", f).Value()
	case isBuilder:
		f.describe(c, 1)
		return c.Arg(0)
	case strings.HasPrefix(c.Method.Name, "set"):
		f.describe(c, 1)
	case c.Method.Name == "getOpt" && f.short != "":
		return c.String(f.short)
	}
	return interp.Unknown
}

// buildPendingFlag serves the old OptionBuilder, which keeps one option in static fields until create.
func buildPendingFlag(c *call) value {
	holder := c.Global(pendingFlag{}, objectClass)
	f, started := holder.Native.(*flag)
	if !started {
		f = &flag{}
	}
	f.describe(c, 0)
	holder.Native = f
	if c.Method.Name != "create" {
		return interp.NonNull
	}
	holder.Native = nil
	return instance(c, CLI+"Option", f).Value()
}

func addFlag(c *call) value {
	set, known := interp.NativeOf[*flags](c.Arg(0))
	if !known {
		return c.Arg(0)
	}
	if group, isGroup := interp.NativeOf[*flags](c.Arg(1)); isGroup {
		set.list, set.vague = append(set.list, group.list...), set.vague || group.vague
	} else if f, isFlag := interp.NativeOf[*flag](c.Arg(1)); isFlag {
		set.list = append(set.list, f)
	} else if len(c.Args) > 2 {
		set.list = append(set.list, newFlag(c))
	} else {
		set.vague = true
	}
	return c.Arg(0)
}

func (set *flags) find(name string) *flag {
	if at := slices.IndexFunc(set.list, func(f *flag) bool { return slices.Contains(f.names, strings.TrimLeft(name, "-")) }); at >= 0 {
		return set.list[at]
	}
	return nil
}

// parseLine reads the forms on which all the parsers agree. For any other, the result is unknown.
func (j *JVM) parseLine(c *call) value {
	c.MayFail()
	set, isSet := interp.NativeOf[*flags](c.Arg(1))
	words, known := j.words(c, c.Arg(2))
	stops := c.Arg(3) == interp.Bool(true) // at the first plain word
	if !isSet || !known || len(c.Args) > 3 && !stops && c.Arg(3) != interp.Bool(false) {
		return interp.NonNull
	}
	line := &parsedLine{known: set, values: map[*flag]job.Text{}}
	for ; len(words) > 0; words = words[1:] {
		name, text, joined := strings.Cut(string(words[0]), "=")
		f := set.find(name)
		switch {
		case stops && len(line.rest) > 0, !strings.HasPrefix(name, "-") && (words[0].Known() || words[0].Parts()[0].Argument >= 0):
			line.rest = append(line.rest, words[0])
			continue
		case f == nil || f.vague || joined && !f.takes:
			return interp.NonNull
		case f.takes && !joined:
			if words = words[1:]; len(words) == 0 || strings.HasPrefix(string(words[0]), "-") {
				return interp.NonNull
			}
			text = string(words[0])
		}
		if _, repeated := line.values[f]; !repeated {
			line.values[f] = job.Text(text)
		}
	}
	return instance(c, CLI+"CommandLine", line).Value()
}

func queryLine(c *call) value {
	line, parsed := interp.NativeOf[*parsedLine](c.Arg(0))
	switch {
	case !parsed:
		return interp.Unknown
	case c.Method.Name == "getArgs":
		return stringsOf(c, line.rest)
	case c.Method.Name == "getArgList":
		elements, _ := c.Elements(stringsOf(c, line.rest))
		return jdkmodel.NewList(c, elements...)
	}
	f, isFlag := interp.NativeOf[*flag](c.Arg(1))
	if !isFlag {
		name, known := c.Format(c.Arg(1), c.ArgType(1)).Text()
		if f = line.known.find(name); !known || f == nil && line.known.vague {
			return interp.Unknown
		}
	}
	switch text, given := line.values[f]; {
	case c.Method.Name == "hasOption":
		return interp.Bool(given)
	case given && f.takes:
		return stringOf(c, text)
	case c.ArgType(2) == stringType:
		return c.Arg(2)
	case len(c.Args) > 2:
		return interp.Unknown
	default:
		return interp.Null
	}
}
