package jdkmodel

import (
	"jarscan/resolve/internal/interp"
)

const builders = "java/lang/StringBuilder java/lang/StringBuffer java/lang/AbstractStringBuilder"

// builder is the Native of a StringBuilder or StringBuffer. Its first slot holds the string so far.
type builder struct{}

func addBuilders(t table) {
	t.add(builders, "<init>", func(c *call) value {
		if o := c.Arg(0).Object(); o != nil {
			o.Native = builder{}
			c.Store(o, 0, c.String(""))
			if len(c.ArgType(1)) > 1 {
				c.Store(o, 0, formatArgument(c, 1))
			}
		}
		return interp.Unknown
	})
	t.add(builders, "append", func(c *call) value {
		piece := formatArgument(c, 1)
		if o := c.Arg(0).Object(); o != nil {
			c.Store(o, 0, c.Concat(c.Load(o, 0), piece))
		}
		return c.Arg(0)
	})
	t.add(builders, "toString", on(func(c *call, o *interp.Object, _ builder) value { return c.Load(o, 0).NotNull() }))
	t.add(builders, "setLength", spliceModel(func(s textCall) (from, to int) { return s.numberOr(0, 0), charCount(s.text) }))
	t.add(builders, "deleteCharAt setCharAt", spliceModel(func(s textCall) (from, to int) { return s.numberOr(0, 0), s.numberOr(0, 0) + 1 }))
	t.add(builders, "delete replace", spliceModel(func(s textCall) (from, to int) {
		return s.numberOr(0, 0), min(s.numberOr(1, 0), charCount(s.text))
	}))
	insert := spliceModel(func(s textCall) (from, to int) { return s.numberOr(0, 0), s.numberOr(0, 0) })
	t.add(builders, "insert", func(c *call) value {
		if len(c.Args) == 3 && (c.ArgType(2) == stringType || c.ArgType(2) == "C") {
			return insert(c)
		}
		c.Proceed()
		return c.Arg(0)
	})
}

// spliceModel makes the model of a method that puts its string or char, if it takes one, in place of a range.
func spliceModel(span func(s textCall) (from, to int)) interp.Model {
	return on(func(c *call, o *interp.Object, _ builder) value {
		content := c.Load(o, 0)
		spliced := interp.NonNull
		if s, known := newTextCall(c, content); known {
			if from, to := span(s); from <= to { // setLength may also pad
				if before, _, after, ok := s.cut(from, to); ok {
					spliced = newText(c, before+append(s.words, "")[0]+after)
				}
			}
		}
		c.Store(o, 0, spliced.UncertainLike(content).UncertainLike(c.Arg(1)))
		return c.Arg(0)
	})
}
