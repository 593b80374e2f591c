package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// maxSerialized bounds the objects in one serialized value. Further ones travel as unknown values.
const maxSerialized = 200

// Serialized is a value on its way to another machine, as serialisation sends it: by the names of its
// classes, which may mean other classes there, or none.
type Serialized struct {
	plain Value // a number, null or unknown; used unless one of the next three is set
	text  *string
	// class is that of an object whose code is followed, or a lambda's interface.
	class  string
	lambda *serializedLambda

	fields []serializedField
	// contents are a lambda's captures, or the objects that an unknown value may be or hold.
	contents []*Serialized
}

type serializedLambda struct {
	name                      string
	descriptors, markers      []string
	op                        classfile.Opcode
	class, method, descriptor string
}

type serializedField struct {
	class, name string
	value       *Serialized
}

// Serialize copies a value and what it refers to, as they are now, without transient fields.
func (c *Call) Serialize(v Value) *Serialized {
	return serializer{c, map[*Object]*Serialized{}}.serialize(v)
}

type serializer struct {
	*Call
	serialized map[*Object]*Serialized
}

func (k serializer) serialize(v Value) *Serialized {
	if n, known := v.Number(); known {
		return &Serialized{plain: Number(n)}
	}
	if x, known := v.Float(); known {
		return &Serialized{plain: Float(x)}
	}
	if v.IsNull() {
		return &Serialized{plain: Null}
	}
	if o := v.Object(); o != nil && !v.MayBeNull() {
		return k.serializeObject(o)
	}
	unknown := &Serialized{}
	for _, o := range v.Objects() {
		unknown.contents = append(unknown.contents, k.serializeObject(o))
	}
	return unknown
}

func (k serializer) serializeObject(o *Object) *Serialized {
	if p := k.serialized[o]; p != nil {
		return p
	}
	p := &Serialized{plain: NonNull}
	if len(k.serialized) == maxSerialized {
		return p
	}
	k.serialized[o] = p
	switch native := o.Native.(type) {
	case string:
		p.text = &native
	case *lambda:
		p.class = o.Class.Name
		p.lambda = serializeLambda(native)
	}
	for i := range o.slots {
		p.contents = append(p.contents, k.serialize(k.Peek(o, i)))
	}
	if p.lambda == nil && !k.IsOpaque(o.Class) {
		p.class, p.fields = o.Class.Name, k.serializeFields(o)
	}
	return p
}

func serializeLambda(l *lambda) *serializedLambda {
	serialized := &serializedLambda{
		name: l.name, descriptors: l.descriptors,
		op: l.target.op, class: l.target.class.Name, method: l.target.method.Name, descriptor: l.target.method.Descriptor,
	}
	for _, marker := range l.markers {
		serialized.markers = append(serialized.markers, marker.Name)
	}
	return serialized
}

func (k serializer) serializeFields(o *Object) (fields []serializedField) {
	for class := o.Class; class != nil && !k.IsOpaque(class); class = class.Super {
		for i := range class.Fields {
			if field := &class.Fields[i]; !field.Flags.Has(classfile.Static | classfile.Transient) {
				fields = append(fields, serializedField{class.Name, field.Name, k.serialize(k.Field(o.Value(), field))})
			}
		}
	}
	return fields
}

// Deserialize rebuilds a value from the classes of a loader. It fails as deserialisation does.
func (c *Call) Deserialize(p *Serialized, loader *link.Loader) Value {
	return deserializer{c, loader, map[*Serialized]Value{}}.deserialize(p)
}

type deserializer struct {
	*Call
	loader       *link.Loader
	deserialized map[*Serialized]Value
}

func (u deserializer) deserialize(p *Serialized) Value {
	if v, done := u.deserialized[p]; done {
		return v
	}
	u.deserialized[p] = p.plain
	switch {
	case p.text != nil:
		u.deserialized[p] = u.String(*p.text)
	case p.lambda != nil:
		u.deserializeLambda(p)
	case p.class != "":
		u.deserializeObject(p)
	default:
		// It is only a guess that these are sent, so those that cannot arrive are passed over.
		for _, held := range p.contents {
			u.Guess(func() { u.Escape(u.deserialize(held)) })
		}
	}
	return u.deserialized[p]
}

func (u deserializer) load(name string) *link.Class {
	class, failure := u.LoadByName(u.loader, name)
	if failure != nil {
		u.Fail(failure)
	}
	return class
}

func (u deserializer) deserializeLambda(p *Serialized) {
	functional, named := u.load(p.class), u.load(p.lambda.class)
	if functional == nil || named == nil {
		return
	}
	method := named.FindMethod(p.lambda.method, p.lambda.descriptor)
	if method == nil {
		u.Fail(named.MemberFailure(link.MissingMethod, link.NoSuchMethodError, p.lambda.method, p.lambda.descriptor, ""))
		return
	}
	target := &ref{op: p.lambda.op, class: named, method: method}
	l := &lambda{class: functional, name: p.lambda.name, descriptors: p.lambda.descriptors, target: target, captures: len(p.contents)}
	for _, name := range p.lambda.markers {
		if marker := u.load(name); marker != nil {
			l.markers = append(l.markers, marker)
		}
	}
	o := u.NewObject(functional, l)
	u.deserialized[p] = o.Value()
	for i, capture := range p.contents {
		u.Store(o, i, u.deserialize(capture))
	}
}

func (u deserializer) deserializeObject(p *Serialized) {
	class := u.load(p.class)
	if class == nil {
		return
	}
	u.Initialize(class)
	object := u.SomeObject(class).Value()
	lineage := class.Lineage()
	u.deserialized[p] = object
	for _, serialized := range p.fields {
		if i := slices.IndexFunc(lineage, func(c *link.Class) bool { return c.Name == serialized.class }); i >= 0 {
			if field := lineage[i].FindField(serialized.name, ""); field != nil && !field.Flags.Has(classfile.Static) {
				u.SetField(object, field, u.deserialize(serialized.value))
			}
		}
	}
}
