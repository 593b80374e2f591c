// Package textmodel turns the interpreter's values into the text of settings and back, and models
// the classes that are no more than their text: Path, File and URI.
package textmodel

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/link"
)

type (
	call   = interp.Call
	value  = interp.Value
	object = interp.Object
)

// Texts reads values as text for one JVM. It numbers the holes, so that each keeps its identity.
type Texts struct{ holes int }

// Native is the Native of an object that is no more than its text: a Path, URI, File or enum constant.
type Native job.Text

// ArgChoices lists what an argument may be, as Hadoop would spell it in a configuration.
func (t *Texts) ArgChoices(c *call, i int) []job.Text {
	v := c.Arg(i)
	if descriptor := c.ArgType(i); len(descriptor) == 1 || descriptor == "Ljava/lang/Enum;" {
		v = c.Format(v, descriptor)
	}
	return t.Choices(v)
}

// Choices lists the texts that a value may have. A hole stands for any that is not known.
func (t *Texts) Choices(v value) []job.Text {
	var texts []job.Text
	open := v.IsOpen() || len(v.Objects()) == 0
	for _, o := range v.Objects() {
		text, known := Spelling(o)
		open = open || !known
		if known && !slices.Contains(texts, text) {
			texts = append(texts, text)
		}
	}
	if open {
		texts = append(texts, t.NewHole())
	}
	return texts
}

// Spelling is the text of a string, a class or a [Native].
func Spelling(o *object) (job.Text, bool) {
	switch native := o.Native.(type) {
	case Native:
		return job.Text(native), true
	case *link.Class:
		return job.Text(native.String()), true
	}
	text, known := o.Spelling()
	return job.Text(text), known
}

// Arg is an argument's one text, or a hole if it may have several.
func (t *Texts) Arg(c *call, i int) job.Text { return t.only(t.ArgChoices(c, i)) }

// Of is a value's one text, or a hole if it may have several.
func (t *Texts) Of(v value) job.Text { return t.only(t.Choices(v)) }

func (t *Texts) only(texts []job.Text) job.Text {
	if len(texts) > 1 {
		return t.NewHole()
	}
	return texts[0]
}

// List joins the elements of an array with commas.
func (t *Texts) List(c *call, array value) job.Text {
	items, known := t.Words(c, array)
	if !known {
		return t.NewHole()
	}
	return Join(items, ",")
}

// String makes a String, which may be known only in part.
func String(c *interp.Call, text job.Text) interp.Value {
	if text.Known() {
		return c.String(string(text))
	}
	return c.PartialString(string(text))
}

// Strings makes a String[].
func Strings(c *interp.Call, texts []job.Text) interp.Value {
	elements := make([]value, len(texts))
	for i, text := range texts {
		elements[i] = String(c, text)
	}
	return c.Array(c.VM().JDK(names.ArgumentsType), elements...)
}

// NewHole is an unknown text that differs from all others.
func (t *Texts) NewHole() job.Text {
	t.holes++
	return job.Computed(t.holes)
}

// Join is [strings.Join] for texts.
func Join(items []job.Text, separator string) job.Text {
	words := make([]string, len(items))
	for i, item := range items {
		words[i] = string(item)
	}
	return job.Text(strings.Join(words, separator))
}

// Words gives the text of each of an array's elements.
func (t *Texts) Words(c *call, args value) (words []job.Text, known bool) {
	elements, known := c.Elements(args)
	for _, element := range elements {
		words = append(words, t.Of(element))
	}
	return words, known
}
