package interp

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// maxParcel bounds the objects in one parcel. Further ones travel as unknown values.
const maxParcel = 200

// Parcel is a value on its way to another machine, as serialisation sends it: by the names of its
// classes, which may mean other classes there, or none.
type Parcel struct {
	plain Value // a number, null or unknown; used unless one of the next three is set
	text  *string
	// class is that of an object whose code is followed, or a lambda's interface.
	class  string
	lambda *packedLambda

	fields []packedField
	// contents are a lambda's captures, or the objects that an unknown value may be or hold.
	contents []*Parcel
}

type packedLambda struct {
	name                      string
	descriptors, markers      []string
	op                        classfile.Opcode
	class, method, descriptor string
}

type packedField struct {
	class, name string
	value       *Parcel
}

// Pack copies a value and what it refers to, as they are now, without transient fields.
func (c *Call) Pack(v Value) *Parcel { return packer{c, map[*Object]*Parcel{}}.pack(v) }

type packer struct {
	*Call
	packed map[*Object]*Parcel
}

func (k packer) pack(v Value) *Parcel {
	if n, known := v.Number(); known {
		return &Parcel{plain: Number(n)}
	}
	if v.IsNull() {
		return &Parcel{plain: Null}
	}
	if o := v.Object(); o != nil && !v.MayBeNull() {
		return k.packObject(o)
	}
	unknown := &Parcel{}
	for _, o := range v.Objects() {
		unknown.contents = append(unknown.contents, k.packObject(o))
	}
	return unknown
}

func (k packer) packObject(o *Object) *Parcel {
	if p := k.packed[o]; p != nil {
		return p
	}
	p := &Parcel{plain: NonNull}
	if len(k.packed) == maxParcel {
		return p
	}
	k.packed[o] = p
	switch native := o.Native.(type) {
	case string:
		p.text = &native
	case *lambda:
		p.class = o.Class.Name
		p.lambda = packLambda(native)
	}
	for i := range o.slots {
		p.contents = append(p.contents, k.pack(k.Peek(o, i)))
	}
	if p.lambda == nil && !k.IsOpaque(o.Class) {
		p.class, p.fields = o.Class.Name, k.packFields(o)
	}
	return p
}

func packLambda(l *lambda) *packedLambda {
	packed := &packedLambda{
		name: l.name, descriptors: l.descriptors,
		op: l.target.op, class: l.target.class.Name, method: l.target.method.Name, descriptor: l.target.method.Descriptor,
	}
	for _, marker := range l.markers {
		packed.markers = append(packed.markers, marker.Name)
	}
	return packed
}

func (k packer) packFields(o *Object) (fields []packedField) {
	for class := o.Class; class != nil && !k.IsOpaque(class); class = class.Super {
		for i := range class.Fields {
			if field := &class.Fields[i]; !field.Flags.Has(classfile.Static | classfile.Transient) {
				fields = append(fields, packedField{class.Name, field.Name, k.pack(k.Field(o.Value(), field))})
			}
		}
	}
	return fields
}

// Unpack makes a parcel's value anew, from the classes of a loader. It fails as deserialisation does.
func (c *Call) Unpack(p *Parcel, loader *link.Loader) Value {
	return unpacker{c, loader, map[*Parcel]Value{}}.unpack(p)
}

type unpacker struct {
	*Call
	loader   *link.Loader
	unpacked map[*Parcel]Value
}

func (u unpacker) unpack(p *Parcel) Value {
	if v, done := u.unpacked[p]; done {
		return v
	}
	u.unpacked[p] = p.plain
	switch {
	case p.text != nil:
		u.unpacked[p] = u.String(*p.text)
	case p.lambda != nil:
		u.unpackLambda(p)
	case p.class != "":
		u.unpackObject(p)
	default:
		// It is only a guess that these are sent, so those that cannot arrive are passed over.
		for _, held := range p.contents {
			u.Guess(func() { u.Escape(u.unpack(held)) })
		}
	}
	return u.unpacked[p]
}

func (u unpacker) load(name string) *link.Class {
	class, failure := u.VM().Load(u.loader, name)
	if failure != nil && failure.Kind == link.MissingClass && len(failure.Via) == 0 {
		failure = failure.Throwing(link.ClassNotFoundException)
	}
	if failure != nil {
		u.Fail(failure)
	}
	return class
}

func (u unpacker) unpackLambda(p *Parcel) {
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
	u.unpacked[p] = o.Value()
	for i, capture := range p.contents {
		u.Store(o, i, u.unpack(capture))
	}
}

func (u unpacker) unpackObject(p *Parcel) {
	class := u.load(p.class)
	if class == nil {
		return
	}
	u.Initialize(class)
	object, lineage := u.SomeObject(class).Value(), class.Lineage()
	u.unpacked[p] = object
	for _, packed := range p.fields {
		if i := slices.IndexFunc(lineage, func(c *link.Class) bool { return c.Name == packed.class }); i >= 0 {
			if field := lineage[i].FindField(packed.name, ""); field != nil && !field.Flags.Has(classfile.Static) {
				u.SetField(object, field, u.unpack(packed.value))
			}
		}
	}
}
