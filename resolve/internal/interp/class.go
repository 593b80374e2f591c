package interp

import (
	"jarscan/classfile"
	"jarscan/resolve/link"
)

// classInfo is what the machine knows of a class, beyond what the linker does.
type classInfo struct {
	*link.Class
	own, opaque bool
	// madeUnseen says that code which is not followed makes instances, as Scala's collections make Options.
	// Those that have escaped then say nothing about an unknown one.
	madeUnseen bool
	refs       []*ref // by index in the pool
	bootstraps []classfile.Bootstrap
	mirror     *Object
	statics    *Object
	initialization

	handOvers []HandOver
	// filled and unfilled say that a model could, and could not, fill the annotated fields of an instance.
	filled, unfilled bool
	hasRun           bool
	inPlugin         bool // a plug-in has run its code
	escaped          bool
	instances        []*Object  // one summary object for each escaped subtype
	openCalls        []openCall // calls on an unknown instance of this type
	callbacks        []*link.Method
	listed           bool // callbacks is filled in
	isMade           bool // see noteMade
}

func (m *Machine) class(class *link.Class) *classInfo {
	slot := at(&m.classes, class.ID)
	if *slot == nil {
		info := &classInfo{Class: class, opaque: class.Entry == nil || class.Entry.Platform && !m.FollowPlatform}
		info.opaque = info.opaque || m.Opaque != nil && m.Opaque(class)
		info.madeUnseen = info.opaque || class.Entry.Platform && m.Opaque != nil
		info.own = !info.opaque && m.Own != nil && m.Own(class)
		*slot = info
	}
	return *slot
}

// IsOwn reports whether a class is the user's own.
func (m *Machine) IsOwn(class *link.Class) bool { return m.class(class).own }

// IsInUse reports whether the program has initialised a class, or had its Class object in hand.
func (m *Machine) IsInUse(class *link.Class) bool {
	info := m.class(class)
	return info.stage != fresh || info.mirror != nil
}
