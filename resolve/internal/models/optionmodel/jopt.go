package optionmodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const jopt = knownlibs.JOptSimple

// A joptParser is the Native of an OptionParser.
type joptParser struct {
	grammar
	specs    map[*option]*joptSpec
	operands *joptSpec
}

// A joptSpec is the Native of an OptionSpec, and of its builder.
type joptSpec struct {
	option
	// Words become values of class, or through converter, or else stay strings.
	class, converter *value
	defaults         []value
}

// A joptSet is the Native of an OptionSet. Its line is nil if that could not be read.
type joptSet struct {
	*joptParser
	*line
}

func addJOpt(m interp.Models) {
	m.Add(jopt+"OptionParser", "<init>", modelkit.Void(newJOptParser))
	m.Add(jopt+"OptionParser", "accepts acceptsAll nonOptions posixlyCorrect recognizeAlternativeLongOptions parse", callJOptParser)
	m.Add(modelkit.In(jopt, "OptionSpecBuilder AbstractOptionSpec ArgumentAcceptingOptionSpec NonOptionArgumentSpec"), `withRequiredArg
		withOptionalArg ofType withValuesConvertedBy withValuesSeparatedBy defaultsTo required describedAs forHelp requiredIf requiredUnless
		availableIf availableUnless value values`, callJOptSpec)
	m.Add(jopt+"OptionSet", "has hasArgument hasOptions valueOf valuesOf nonOptionArguments", queryJOptSet)
}

// joptObject makes an object whose other methods run the library's code on unknown fields.
func joptObject(c *call, name string, native any) value {
	class, _ := c.VM().Load(c.Method.Class.Loader, jopt+name)
	if class == nil {
		return interp.NonNull
	}
	o := c.SomeObject(class)
	o.Native = native
	return o.Value()
}

// newJOptParser may be given short options as getopt spells them: "ab:c::".
func newJOptParser(c *call) {
	o := c.Arg(0).Object()
	letters, known := c.Arg(1).Text()
	if o == nil || c.ArgType(1) == stringType && (!known || strings.ContainsAny(letters, ";*")) {
		c.Proceed()
		modelkit.SetNative(c, nil) // the constructor that it calls has made one
		return
	}
	p := &joptParser{grammar: grammar{dashless: true, joins: true}, specs: map[*option]*joptSpec{}, operands: &joptSpec{}}
	letters, p.stops = strings.CutPrefix(letters, "+")
	for letters != "" {
		spec, rest := p.declare(), strings.TrimLeft(letters[1:], ":")
		spec.names = []string{letters[:1]}
		if colons := len(letters) - len(rest) - 1; colons > 0 {
			spec.takes(2-min(colons, 2), 1)
		}
		letters = rest
	}
	o.Native = p
	o.ForgetFields()
}

func (p *joptParser) declare() *joptSpec {
	spec := &joptSpec{}
	p.specs[&spec.option] = spec
	p.options = slices.Insert(p.options, 0, &spec.option) // a later one replaces its namesake
	return spec
}

func callJOptParser(c *call) value {
	p, known := interp.NativeOf[*joptParser](c.Arg(0))
	if !known {
		return c.Proceed()
	}
	switch c.Method.Name {
	case "accepts", "acceptsAll":
		names, known := c.Args[1:2], true
		if c.Method.Name == "acceptsAll" {
			names, known = c.Elements(c.CallMethod(c.Arg(1), "toArray", "()["+objectType))
		}
		spec := p.declare()
		for _, name := range names {
			text, isText := name.Text()
			spec.names, known = append(spec.names, text), known && isText
		}
		p.unclear = p.unclear || !known
		return joptObject(c, "OptionSpecBuilder", spec)
	case "nonOptions":
		return joptObject(c, "NonOptionArgumentSpec", p.operands)
	case "posixlyCorrect":
		p.stops = c.Arg(1) != interp.Bool(false)
	case "parse":
		l := p.read(c, c.Arg(1))
		if l == nil {
			c.MayFail()
		}
		return joptObject(c, "OptionSet", joptSet{p, l})
	}
	return interp.Unknown
}

func callJOptSpec(c *call) value {
	spec, known := interp.NativeOf[*joptSpec](c.Arg(0))
	if !known {
		return c.Proceed()
	}
	switch c.Method.Name {
	case "withRequiredArg":
		spec.takes(1, 1)
		return joptObject(c, "RequiredArgumentOptionSpec", spec)
	case "withOptionalArg":
		spec.takes(0, 1)
		return joptObject(c, "OptionalArgumentOptionSpec", spec)
	case "ofType":
		spec.class = new(c.Arg(1))
		spec.unclear = spec.unclear || spec.least < spec.most // an optional value is taken only if it converts
	case "withValuesConvertedBy":
		spec.converter = new(c.Arg(1))
		spec.unclear = spec.unclear || spec.least < spec.most
	case "withValuesSeparatedBy":
		spec.separator, known = nameIn(c, 1)
		spec.unclear = spec.unclear || !known
	case "defaultsTo":
		more, listed := c.Elements(modelkit.LastArg(c))
		spec.defaults = slices.Concat(spec.defaults, c.Args[1:len(c.Args)-1], more)
		spec.unclear = spec.unclear || !listed
	case "required":
		spec.required = true
	case "value", "values":
		set, _ := interp.NativeOf[joptSet](c.Arg(1))
		return set.answer(c, spec, c.Method.Name == "values")
	}
	return c.Arg(0)
}

func queryJOptSet(c *call) value {
	set, known := interp.NativeOf[joptSet](c.Arg(0))
	if !known {
		return c.Proceed()
	}
	spec, known := interp.NativeOf[*joptSpec](c.Arg(1))
	switch {
	case c.Method.Name == "nonOptionArguments":
		return set.answer(c, set.joptParser.operands, true)
	case c.Method.Name == "hasOptions" && set.line != nil && len(set.words) > 0:
		return interp.Bool(true)
	case !known && c.ArgType(1) == stringType:
		var opt *option
		if opt, known = set.lookUp(c, 1); opt != nil {
			spec = set.specs[opt]
		} else {
			spec = &joptSpec{}
		}
	}
	switch {
	case !known:
	case strings.HasPrefix(c.Method.Name, "value"):
		return set.answer(c, spec, c.Method.Name == "valuesOf")
	case set.line != nil:
		return interp.Bool(set.has(&spec.option) && (c.Method.Name == "has" || len(set.words[&spec.option]) > 0))
	}
	return interp.Unknown
}

// answer gives the value of an option, or the list of its values.
func (set joptSet) answer(c *call, spec *joptSpec, asList bool) value {
	var words []value
	known := set.line != nil && !spec.unclear
	if known && spec == set.joptParser.operands {
		words = set.line.operands
	} else if known {
		words, known = set.values(c, &spec.option)
	}
	if !known {
		c.Maybe(0.5, func() { c.Escape(spec.convert(c, interp.NonNull)) })
		return interp.Unknown
	}
	values := spec.defaults
	if len(words) > 0 {
		values = nil
	}
	for _, word := range words {
		values = append(values, spec.convert(c, word))
	}
	switch {
	case asList:
		return jdkmodel.NewList(c, values...)
	case len(values) == 0:
		return interp.Null
	default:
		return values[0]
	}
}

// convert makes a value of a word. A class of the program's does that in its valueOf method, or else its constructor.
func (spec *joptSpec) convert(c *call, word value) value {
	switch {
	case spec.converter != nil:
		return c.CallMethod(*spec.converter, "convert", "("+stringType+")"+objectType, word)
	case spec.class == nil:
		return word
	}
	class, known := interp.NativeOf[*link.Class](*spec.class)
	if !known {
		return interp.NonNull
	}
	descriptor := "L" + class.Name + ";"
	if class.Entry != nil && !class.Flags.Has(classfile.Enum) {
		if valueOf := class.DeclaredMethod("valueOf", "("+stringType+")"+descriptor); valueOf != nil {
			return c.Invoke(valueOf, word)
		}
		if constructor := class.DeclaredMethod("<init>", "("+stringType+")V"); constructor != nil {
			return c.Construct(constructor, word)
		}
	}
	return convert(c, word, class.Loader, descriptor)
}
