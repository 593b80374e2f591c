package interp

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// An origin marks a value with what it was worked out from, which says how likely a branch on it is.
// It passes from an instruction's operands to its result.
type origin = int64

const (
	// assumed marks an uncertain value that the machine has made up.
	assumed origin = uncertain << (iota + 1)
	// fromFile marks an unknown value that the program has read from a file or a stream.
	fromFile
	// fromRecord marks an unknown value that a platform has handed over as data.
	fromRecord

	input = fromFile | fromRecord
)

// Assumed marks a value as made up. It is uncertain, and code that runs because of it is only likely to.
func (v Value) Assumed() Value { return v.Uncertain().withOrigin(assumed) }

// FileInput marks a value as read from a file, a stream or a folder, or as otherwise expected to have elements.
func (v Value) FileInput() Value { return v.asInput(fromFile) }

// Record marks a value as data that a platform hands to the program.
func (v Value) Record() Value { return v.asInput(fromRecord) }

func (v Value) asInput(marks origin) Value {
	for _, o := range v.Objects() {
		o.hold(marks)
	}
	return v.withOrigin(marks)
}

// ReadFrom gives an unknown value the origin of those that it comes from.
func (v Value) ReadFrom(sources ...Value) Value { return v.withOrigin(originOf(sources...)) }

// IsUnknown reports whether nothing is known of the value, but perhaps its origin.
func (v Value) IsUnknown() bool { return v.IsOpen() && v.MayBeNull() && len(v.Objects()) == 0 }

func originOf(values ...Value) (marks origin) {
	for _, v := range values {
		marks |= v.flags()
		for _, o := range v.Objects() {
			marks |= origin(o.input)
		}
	}
	return marks & (assumed | input)
}

// withOrigin gives a value those of the marks that can apply to it.
func (v Value) withOrigin(marks origin) Value {
	switch {
	case marks == 0:
	case v.object == uncertainNumberTag && marks&assumed != 0:
		v.object = assumedNumberTag
	case v.object == nil && marks&input != 0:
		v = Value{noObjectTag, orNull | orOther | marks&input}
	case v.object == nil || v.object.kind == tag && v.object != noObjectTag:
	default:
		if v.IsOpen() || len(v.Objects()) > 1 {
			v.bits |= marks & input
		}
		if v.isUncertain() {
			v.bits |= marks & assumed
		}
	}
	return v
}

// keepsAllInput reports whether a method's result is empty only if its input is. What any other gives,
// such as a filter or a lookup, may well be empty.
func keepsAllInput(method *link.Method) bool {
	if strings.HasPrefix(method.Name, "collect") {
		return !strings.HasPrefix(method.Class.Name, "scala/") // there it filters
	}
	return texts.HasAnyPrefix(method.Name, passesInputOn...)
}

// These start the names of the methods that give their input in another form, that add it to their
// receiver, and that take it out again.
var (
	passesInputOn = strings.Fields(`apply as boxed distinct entrySet getLines glob has iterator keySet length lines
		list map new next parallel read size sorted split stream to values zip`)
	storesInput  = strings.Fields("<init> $plus add append compute merge offer push put")
	removesInput = strings.Fields("$minus clear drain poll pop remove retain")
)

// applyMarked is [Call.apply] for operands that have an origin.
func (c *Call) applyMarked(r *ref, operands []Value, marks origin) Value {
	start := c.m.clock
	var receiver *Object
	if r.method != nil && r.op != classfile.Invokestatic {
		receiver = operands[0].Object()
	}
	result := c.apply(r, operands)
	// What code that is not followed makes of the input, or keeps it in, stands for that input.
	if receiver != nil && c.IsOpaque(r.method.Class) {
		if c.IsExpected() && texts.HasAnyPrefix(r.method.Name, storesInput...) {
			receiver.hold(marks)
		} else {
			receiver.hold(marks &^ fromFile)
		}
	}
	if r.field != nil || r.method != nil && !keepsAllInput(r.method) {
		marks &^= fromFile
		if r.method != nil && c.IsOpaque(r.method.Class) && result.flags()&fromFile != 0 {
			result.bits &^= fromFile
		}
	}
	if made := result.Object(); made != nil && made.born > start && c.IsOpaque(made.Class) {
		made.hold(marks)
	}
	return result.withOrigin(marks)
}

// mayEmpty reports whether a call takes elements out of a collection.
func (c *Call) mayEmpty(r *ref) bool {
	return r.method != nil && r.op != classfile.Invokestatic && c.IsOpaque(r.method.Class) && texts.HasAnyPrefix(r.method.Name, removesInput...)
}

// forgetInput says that a collection no longer stands for the input.
func (p *path) forgetInput(collection Value) {
	for _, o := range collection.Objects() {
		o.input &^= uint8(fromFile)
	}
	for i, v := range p.slots {
		if v == collection && v.flags()&fromFile != 0 {
			p.slots[i].bits &^= fromFile
		}
	}
}

func (o *Object) hold(marks origin) {
	if !isConstant(o.Value()) {
		o.input |= uint8(marks & input)
	}
}

// origin is that of a value which differs between the sides of the condition.
func (c *Condition) origin() origin {
	if c != nil && c.Kind == OnRecord {
		return fromRecord
	}
	return 0
}
