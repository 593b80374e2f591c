package link

import (
	"cmp"
	"slices"
	"sync"

	"jarscan/classfile"
)

// An inferrer is HotSpot's old verifier (JVMS 4.10.2). With no stack map to go by, it merges the
// types that flow into each instruction, and loads both classes to find their common superclass.
type inferrer struct {
	frame
	class   *Class
	states  []state
	arena   []string
	log     requirementLog
	failure *Failure
}

// A state is the types on arrival at an instruction. States share slices, and never change them.
type state struct {
	locals, stack    []string
	reached, pending bool
}

var inferrers = sync.Pool{New: func() any {
	v := &inferrer{}
	v.emit = func(r requirement) {
		if v.failure == nil && v.log.add(r) {
			v.failure = v.class.meet(r, v.fits)
		}
	}
	return v
}}

// verifyByInference depends on the hierarchy only through its requirements. If those of an earlier,
// successful run all hold here, a new run would be the same.
func (c *Class) verifyByInference() *Failure {
	v := inferrers.Get().(*inferrer)
	defer inferrers.Put(v)
	v.class = c
	v.file = c.File
	v.failure = nil
	if earlier, known := inferredRequirements.get(c.File); known && !slices.ContainsFunc(earlier, v.isUnmet) {
		return nil
	}
	for i := 0; i < len(c.File.Methods) && v.failure == nil; i++ {
		v.inferMethod(&c.File.Methods[i])
	}
	if requirements := v.log.take(); v.failure == nil {
		inferredRequirements.put(c.File, requirements)
	}
	return v.failure
}

func (v *inferrer) isUnmet(r requirement) bool {
	if r.kind != mergeTypes && r.kind != mergeToAssign {
		return v.class.meet(r, v.fits) != nil
	}
	merged, failure := v.merge(r.from, r.to, r.kind == mergeToAssign)
	return failure != nil || merged != r.merged
}

// keep copies types into memory that lasts until the next method.
func (v *inferrer) keep(types []string) []string {
	start := len(v.arena)
	v.arena = append(v.arena, types...)
	return slices.Clip(v.arena[start:])
}

func (v *inferrer) inferMethod(method *classfile.Member) {
	code, err := v.file.CodeInto(method, &v.decoded)
	v.method = method
	v.code = code
	v.work = 0
	v.arena = v.arena[:0]
	if err != nil {
		v.reject(err.Error())
	}
	if code == nil {
		return
	}
	for _, h := range code.Handlers {
		v.require(h.Catches, javaThrowable)
	}
	v.states = append(v.states[:0], make([]state, len(code.Instructions))...)
	_ = v.stackMap.Decode(method, code) // only the entry's types are used, and those are always set
	v.flow(0, v.stackMap.Entry, nil)
	for again := true; again; {
		again = false
		for i := range v.states {
			if v.exceeds(maxInferenceWork) || v.failure != nil {
				return
			}
			if v.states[i].pending {
				v.step(int32(i))
				again = true
			}
		}
	}
}

func (v *inferrer) step(at int32) {
	v.states[at].pending = false
	before := v.states[at]
	in := v.code.Instructions[at]
	v.locals = before.locals
	v.stack = append(v.stack[:0], before.stack...)
	if isStore(in.Op) {
		v.locals = v.keep(v.locals)
	}
	v.execute(in)
	v.work += len(v.locals) + len(v.stack) + len(v.code.Handlers) + 1
	for _, h := range v.code.Handlers {
		if h.Start <= at && at < h.End {
			v.flow(h.Target, before.locals, v.keep([]string{cmp.Or(h.Catches, javaThrowable)}))
		}
	}
	stack := v.keep(v.stack)
	switch {
	case in.Op == classfile.Jsr && int(at)+1 < len(v.states):
		// A subroutine is a finally block: it hands back the caller's locals as they were.
		v.flow(at+1, before.locals, before.stack)
	case in.Op.FallsThrough():
		v.flow(at+1, v.locals, stack)
	}
	jumps(v.code, in, func(target int32) { v.flow(target, v.locals, stack) })
}

// flow merges types into those of an instruction.
func (v *inferrer) flow(target int32, locals, stack []string) {
	s := &v.states[target]
	if !s.reached {
		*s = state{locals: locals, stack: stack, reached: true, pending: true}
		return
	}
	if len(stack) != len(s.stack) {
		v.reject("two paths arrive with stacks of different sizes")
		return
	}
	v.work += len(locals) + len(stack)
	if merged, changed := v.mergeAll(locals, s.locals); changed {
		s.locals = merged
		s.pending = true
	}
	if merged, changed := v.mergeAll(stack, s.stack); changed {
		s.stack = merged
		s.pending = true
	}
}

// mergeAll widens known so that it admits arriving, if it does not already.
func (v *inferrer) mergeAll(arriving, known []string) (merged []string, changed bool) {
	if len(arriving) < len(known) {
		known = known[:len(arriving)]
		changed = true
	}
	for first, t := range known {
		if v.mergeAndLog(arriving[first], t, true) != t {
			merged = v.keep(known)
			for i := first; i < len(known); i++ {
				merged[i] = v.mergeAndLog(arriving[i], known[i], false)
			}
			return merged, true
		}
	}
	return known, changed
}

// mergeAndLog is merge, logged. A failure to load ends the verification.
func (v *inferrer) mergeAndLog(value, target string, assigning bool) string {
	if value == target || v.failure != nil {
		return target
	}
	merged, failure := v.merge(value, target, assigning)
	v.failure = v.class.verificationFailure(v.method, failure)
	if isClassType(value) && isClassType(target) {
		r := requirement{kind: mergeTypes, from: value, to: target, merged: merged}
		if assigning {
			r.kind = mergeToAssign
		}
		v.log.add(r)
	}
	return merged
}

func (v *inferrer) fits(from, to string) (bool, *Failure) {
	merged, failure := v.merge(from, to, true)
	return failure == nil && merged == to, failure
}

// merge finds a type that admits both. When assigning, an interface as target admits any class.
func (v *inferrer) merge(value, target string, assigning bool) (string, *Failure) {
	switch {
	case value == "" || target == "":
		return "", nil
	case value == target || value == nullType || target == javaObject:
		return target, nil
	case target == nullType || value == javaObject && (!assigning || isArray(target)):
		return value, nil
	case isArray(value) || isArray(target):
		return v.mergeArrays(value, target, assigning)
	}
	vm := v.class.vm
	loader := v.class.Loader
	common, failure := vm.Load(loader, target)
	switch {
	case failure != nil:
		return "", failure
	case common.IsInterface() && assigning:
		return target, nil
	case common.IsInterface():
		return javaObject, nil
	}
	other, failure := vm.Load(loader, value)
	if failure != nil {
		return "", failure
	}
	for !other.IsSubtypeOf(common) {
		common = common.Super
	}
	return common.Name, nil
}

func (v *inferrer) mergeArrays(value, target string, assigning bool) (string, *Failure) {
	for _, t := range [...]string{target, value} {
		if t == "java/lang/Cloneable" || t == "java/io/Serializable" {
			return t, nil
		}
	}
	if !isArray(value) || !isArray(target) || componentOf(value) == "" || componentOf(target) == "" {
		return javaObject, nil
	}
	component, failure := v.merge(componentOf(value), componentOf(target), assigning)
	return arrayOf(component), failure
}
