package model

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/link"
)

// spelt is the Native of an object that is no more than its text: a Path, URI, File or enum constant.
type spelt job.Text

// textsOf lists what an argument may be, as Hadoop would spell it in a configuration.
func (j *JVM) textsOf(c *call, i int) []job.Text {
	v := c.Arg(i)
	if descriptor := c.ArgType(i); len(descriptor) == 1 || descriptor == "Ljava/lang/Enum;" {
		v = c.Format(v, descriptor)
	}
	return j.texts(v)
}

func (j *JVM) texts(v value) []job.Text {
	var texts []job.Text
	open := v.IsOpen() || len(v.Objects()) == 0
	for _, o := range v.Objects() {
		text, known := spelling(o)
		open = open || !known
		if known && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if open {
		texts = append(texts, j.newHole())
	}
	return texts
}

func spelling(o *object) (job.Text, bool) {
	switch native := o.Native.(type) {
	case spelt:
		return job.Text(native), true
	case *link.Class:
		return job.Text(native.String()), true
	}
	text, known := o.Spelling()
	return job.Text(text), known
}

// textOf is an argument's one text, or a hole if it may have several.
func (j *JVM) textOf(c *call, i int) job.Text { return j.only(j.textsOf(c, i)) }

func (j *JVM) text(v value) job.Text { return j.only(j.texts(v)) }

func (j *JVM) only(texts []job.Text) job.Text {
	if len(texts) > 1 {
		return j.newHole()
	}
	return texts[0]
}

// listOf joins the elements of an array with commas.
func (j *JVM) listOf(c *call, array value) job.Text {
	elements, known := c.Elements(array)
	if !known {
		return j.newHole()
	}
	items := make([]job.Text, len(elements))
	for i, element := range elements {
		items[i] = j.text(element)
	}
	return join(items, ",")
}

func stringOf(c *call, text job.Text) value {
	if text.Known() {
		return c.String(string(text))
	}
	return c.PartialString(string(text))
}

func stringsOf(c *call, texts []job.Text) value {
	elements := make([]value, len(texts))
	for i, text := range texts {
		elements[i] = stringOf(c, text)
	}
	return c.Array(c.VM().JDK(argumentsType), elements...)
}

// NameUnknown serves as the process's, so that a path which the driver computes keeps its identity.
func (j *JVM) NameUnknown() string { return string(j.newHole()) }

func (j *JVM) newHole() job.Text {
	j.holes++
	return job.Hole(fmt.Sprint("unknown ", j.holes))
}

func join(items []job.Text, separator string) job.Text {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return job.Text(strings.Join(words, separator))
}

func (j *JVM) words(c *call, args value) (words []job.Text, known bool) {
	elements, known := c.Elements(args)
	for _, element := range elements {
		words = append(words, j.text(element))
	}
	return words, known
}
