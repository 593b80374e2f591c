package optionmodel

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// A target is an annotated field or setter of a bean.
type target struct {
	option
	bean       *interp.Object
	class      *link.Class
	member     *classfile.Member
	field      *link.Field
	setter     *link.Method
	descriptor string // of the field, or of the setter's parameter

	// A positional target takes the operands with the indexes from and to, and those between.
	isPositional bool
	from, to     int
	// A delegate holds another bean.
	isDelegate bool
	// converter is a class of the program's whose convert method makes each value.
	converter string
	// preset has the word that stands in if none is given.
	preset []string
	// isAlwaysSet says that the parser may store something unknown, though the line does not name the target.
	isAlwaysSet bool
}

func (t *target) isBoolean() bool {
	return t.descriptor == "Z" || t.descriptor == "Ljava/lang/Boolean;"
}

func (t *target) isArray() bool { return t.descriptor[0] == '[' }

func (t *target) isList() bool {
	return t.descriptor == "Ljava/util/List;" || t.descriptor == "Ljava/util/Collection;" || t.descriptor == "Ljava/util/ArrayList;"
}

// holdsSeveral reports whether each value is added to the others.
func (t *target) holdsSeveral() bool {
	return t.isArray() || t.isList() || strings.HasPrefix(t.descriptor, "Ljava/util/") && strings.HasSuffix(t.descriptor, "Set;")
}

// named makes the target an option that takes one word, or none if it is a switch.
func (t *target) named(names []string) {
	t.names = names
	if !t.isBoolean() {
		t.takes(1, 1)
	}
}

// at makes the target take one operand, or all from that one on.
func (t *target) at(index int, andLater bool) {
	t.isPositional, t.from, t.to = true, index, index
	if andLater {
		t.to = unlimited
	}
}

// initial is what the field holds before the parser runs.
func (t *target) initial(c *call) value {
	if t.field == nil {
		return interp.Null
	}
	return c.StoredField(t.bean, t.field)
}

// fill stores what a line says of the target.
func (t *target) fill(c *call, l *line) {
	if !l.has(&t.option) && len(t.preset) > 0 {
		l.words[&t.option] = []value{c.String(t.preset[0])}
	}
	switch {
	case t.isAlwaysSet || t.unclear && l.has(&t.option):
		t.store(c, c.Join(t.initial(c), interp.Unknown))
	case l.has(&t.option):
		t.store(c, t.valueIn(c, l))
	}
}

func (t *target) store(c *call, v value) {
	switch isStatic := t.member.Flags.Has(classfile.Static); {
	case t.field != nil && isStatic:
		c.SetStatic(t.field, v)
	case t.field != nil:
		c.SetField(t.bean.Value(), t.field, v)
	case isStatic:
		c.Invoke(t.setter, v)
	default:
		c.InvokeVirtual(t.setter, t.bean.Value(), v)
	}
}

func (t *target) valueIn(c *call, l *line) value {
	words, known := l.values(c, &t.option)
	switch initial := t.initial(c); {
	case !known:
		t.convert(c, interp.NonNull, objectType)
	case t.holdsSeveral():
		return t.collect(c, words)
	case len(words) > 0:
		return t.convert(c, words[len(words)-1], t.descriptor)
	case t.isBoolean() && (initial.IsNull() || initial == interp.Bool(false)): // some releases turn off a switch that starts as on
		return interp.Bool(true)
	}
	return interp.NonNull
}

func (t *target) collect(c *call, words []value) value {
	values := make([]value, len(words))
	for i, word := range words {
		values[i] = t.convert(c, word, t.elementType())
	}
	initial := t.initial(c)
	isEmpty := initial.IsNull() || interp.Length(initial) == interp.Number(0) || c.CallMethod(initial, "isEmpty", "()Z") == interp.Bool(true)
	switch {
	case !isEmpty: // some releases keep what it starts with
	case t.isArray():
		class, _ := c.VM().LoadType(t.class.Loader, t.descriptor)
		return c.Array(class, values...)
	case t.isList():
		return jdkmodel.NewList(c, values...)
	}
	c.Escape(values...)
	return interp.NonNull
}

// elementType is the descriptor of what an array or a collection holds; empty if that is not known.
func (t *target) elementType() string {
	if t.isArray() {
		return t.descriptor[1:]
	}
	_, argument, isGeneric := strings.Cut(t.class.File.MemberSignature(t.member), "<")
	if !isGeneric {
		return stringType
	}
	if end := strings.IndexAny(argument, "<;"); end > 0 && argument[0] == 'L' {
		return argument[:end] + ";"
	}
	return ""
}

func (t *target) convert(c *call, word value, descriptor string) value {
	if t.converter == "" && descriptor != "" {
		return convert(c, word, t.class.Loader, descriptor)
	}
	if class, _ := c.VM().Load(t.class.Loader, t.converter); class != nil {
		return c.CallMethod(instanceOf(c, c.Mirror(class)), "convert", "("+stringType+")"+objectType, word)
	}
	return interp.NonNull
}
