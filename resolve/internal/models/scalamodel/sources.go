package scalamodel

import (
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
)

// sourceText is the Native of a Source that reads a resource. Its slot is no longer known once something has read from it.
type sourceText string

func addSources(m interp.Models) {
	const companion = "scala/io/Source$"
	m.Add(companion, "fromResource$default$2", (*call).ContextLoader)
	m.Add(companion, "fromResource", func(c *call) value {
		return newSource(c, c.CallMethod(c.Arg(2), "getResourceAsStream", "(Ljava/lang/String;)Ljava/io/InputStream;", c.Arg(1)))
	})
	m.Add(companion, "fromInputStream fromURL", func(c *call) value { return newSource(c, c.Arg(1)) })
}

func newSource(c *call, stream value) value {
	unknown := CallOpaque(c)
	file, isFile := interp.NativeOf[jdkmodel.File](stream)
	if !isFile || !c.InOwnCode() {
		return unknown
	}
	text, known := file.Text()
	if !known {
		return unknown
	}
	o := modelkit.Instance(c, "scala/io/BufferedSource", sourceText(text))
	c.Store(o, 0, interp.NonNull)
	return o.Value()
}

func callSource(c *call) (answer value, known bool) {
	text, isSource := interp.NativeOf[sourceText](c.Arg(0))
	if !isSource || len(c.Args) > 1 || c.Load(c.Arg(0).Object(), 0) != interp.NonNull {
		return interp.Unknown, false
	}
	switch c.Method.Name {
	case "mkString":
		answer = c.String(string(text))
	case "getLines":
		var lines []value
		for line := range strings.Lines(string(text)) {
			lines = append(lines, c.String(strings.TrimRight(line, "\r\n")))
		}
		answer = sequenceOf(c, iterator, lines)
	default:
		return interp.Unknown, false
	}
	c.InvalidateSlots(c.Arg(0))
	return answer, true
}
