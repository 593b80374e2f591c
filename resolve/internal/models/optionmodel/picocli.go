package optionmodel

import (
	"regexp"
	"strconv"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/modelkit"
)

const commandLine = knownlibs.Picocli + "CommandLine"

var picocli = &dialect{pkg: commandLine + "$", joins: true, onClass: readPicocliClass, onMember: readPicocliMember}

func addPicocli(m interp.Models) {
	m.Add(commandLine, "<init>", modelkit.Void(func(c *call) {
		if len(c.Args) == 2 {
			picocli.start(c, instanceOf(c, c.Arg(1)))
		} else {
			c.Proceed() // a factory of the program's makes the objects
		}
	}))
	m.Add(commandLine, "parse", parseBeans)
	m.Add(commandLine, "parseArgs", func(c *call) value {
		if p, ok := parsed(c); ok {
			return p.standIn(c, commandLine+"$ParseResult")
		}
		return giveUp(c)
	})
	m.Add(commandLine, "execute", func(c *call) value {
		if p, ok := parsed(c); ok {
			return p.execute(c)
		}
		return giveUp(c)
	})
	m.Add(commandLine, "getExecutionStrategy", func(c *call) value {
		if p, known := interp.NativeOf[*beanParser](c.Arg(0)); known && !p.unclear {
			return p.standIn(c, commandLine+"$RunLast")
		}
		return c.Proceed()
	})
	m.Add(commandLine+"$AbstractParseResultHandler "+commandLine+"$RunFirst "+commandLine+"$RunLast "+commandLine+"$RunAll", "execute", func(c *call) value {
		if p, known := interp.NativeOf[*beanParser](c.Arg(1)); known {
			return p.execute(c)
		}
		return c.Proceed()
	})
	m.Add(commandLine, "populateCommand run call", runStatically)
	m.Add(commandLine, "isUsageHelpRequested isVersionHelpRequested", func(c *call) value {
		if p, known := interp.NativeOf[*beanParser](c.Arg(0)); known && p.hasRead {
			return interp.Bool(false)
		}
		return c.Proceed()
	})
	m.Add(commandLine, `addSubcommand addMixin parseWithHandler parseWithHandlers registerConverter setDefaultValueProvider
		setExecutionStrategy setSeparator setStopAtPositional setEndOfOptionsDelimiter setTrimQuotes`, giveUp)
	m.Add(commandLine, "getCommandSpec", func(c *call) value {
		if c.InOwnCode() { // it may add options
			return giveUp(c)
		}
		return c.Proceed()
	})
}

// standIn is an object of one of the library's classes that leads back to the parser.
func (p *beanParser) standIn(c *call, name string) value {
	class, _ := c.VM().Load(c.Method.Class.Loader, name)
	if class == nil {
		return interp.NonNull
	}
	o := c.NewObject(class, p)
	o.ForgetFields()
	return o.Value()
}

// execute runs the command, and gives the status that it returns.
func (p *beanParser) execute(c *call) value {
	command := p.beans[0]
	result := runCommand(c, command)
	switch {
	case command.Class.Extends(commandLine + "$IExitCodeGenerator"):
		return interp.Unknown
	case result.IsNull():
		return interp.Number(0)
	default:
		return interp.Convert(result, 'I')
	}
}

func runCommand(c *call, command *interp.Object) value {
	if command.Class.Extends("java/lang/Runnable") {
		c.CallMethod(command.Value(), "run", "()V")
		return interp.Null
	}
	return c.CallMethod(command.Value(), "call", "()"+objectType)
}

// runStatically serves the static methods that take a command first, and the words last.
func runStatically(c *call) value {
	p := newBeanParser(picocli)
	p.add(c, c.Arg(0))
	switch {
	case !p.parse(c, modelkit.LastArg(c)):
		return c.Proceed()
	case c.Method.Name == "populateCommand":
		return c.Arg(0)
	default:
		return runCommand(c, p.beans[0])
	}
}

func readPicocliClass(_ *beanParser, annotation string, e elements) bool {
	for name := range e {
		if !strings.HasSuffix(name, "Heading") && !strings.HasPrefix(name, "exitCode") && !(elements{name: nil}).areAmong(`name aliases description
			version versionProvider header footer customSynopsis abbreviateSynopsis mixinStandardHelpOptions sortOptions sortSynopsis
			showDefaultValues requiredOptionMarker usageHelpWidth usageHelpAutoWidth hidden`) {
			return false
		}
	}
	return annotation == "Command"
}

func readPicocliMember(p *beanParser, t *target, annotation string, e elements) bool {
	switch annotation {
	case "Mixin":
		t.isDelegate = true
		return true
	case "Spec":
		t.unclear, t.isAlwaysSet = true, true
		return true
	}
	t.converter, t.separator, t.preset = e.first("converter"), e.first("split"), e["defaultValue"]
	t.unclear = strings.Contains(e.first("defaultValue"), "${") || regexp.QuoteMeta(t.separator) != t.separator ||
		t.holdsSeveral() && t.setter != nil || strings.HasSuffix(t.descriptor, "Map;") || t.descriptor == "[C" ||
		!e.areAmong(`names index arity required defaultValue split converter description descriptionKey paramLabel hidden order
			showDefaultValue hideParamSyntax splitSynopsisLabel completionCandidates scope usageHelp versionHelp help`)
	t.isAlwaysSet = t.unclear
	least, most, hasArity := readRange(e.first("arity"))
	if annotation == "Parameters" {
		p.placePicocliOperand(t, e.first("index"))
		t.required = t.preset == nil && (hasArity && least > 0 || !hasArity && !t.holdsSeveral())
		return true
	}
	t.named(e["names"])
	t.required = e.isOn("required") && t.preset == nil
	if hasArity {
		t.takes(least, most)
		t.unclear = t.unclear || t.isBoolean() && least < most
	}
	if e.isOn("usageHelp") || e.isOn("versionHelp") || e.isOn("help") {
		t.names = nil // with one of these the command does not run, so the line is left unread
	}
	return annotation == "Option"
}

// placePicocliOperand gives a target its index. Without one, it takes the next operand, or all if it holds several.
func (p *beanParser) placePicocliOperand(t *target, index string) {
	t.at(0, t.holdsSeveral())
	switch from, to, isRange := readRange(index); {
	case isRange:
		t.from, t.to = from, to
	case index != "":
		t.at(0, true)
		t.unclear = true
	case !t.holdsSeveral():
		for _, earlier := range p.targets {
			if earlier.isPositional && earlier.to < unlimited {
				t.at(max(t.from, earlier.to+1), false)
			}
		}
	}
}

// readRange reads "2", "0..1", "1..*" or "*".
func readRange(text string) (from, to int, ok bool) {
	first, last, isPair := strings.Cut(text, "..")
	switch {
	case text == "*":
		return 0, unlimited, true
	case !isPair:
		last = first
	case last == "*":
		last = strconv.Itoa(unlimited)
	}
	from, fromErr := strconv.Atoi(first)
	to, toErr := strconv.Atoi(last)
	return from, to, fromErr == nil && toErr == nil && 0 <= from && from <= to
}
