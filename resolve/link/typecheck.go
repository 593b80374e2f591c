package link

import (
	"cmp"
	"errors"
	"slices"
	"sync"

	"jarscan/classfile"
)

var typeCheckers = sync.Pool{New: func() any {
	t := &typeChecker{}
	t.emit = func(r requirement) { t.log.add(r) }
	return t
}}

// A typeChecker lists the requirements that HotSpot's type checker (JVMS 4.10.1) makes of a class, each
// once and in its order. It keeps its memory from class to class.
type typeChecker struct {
	frame
	log requirementLog
}

// requirementsOf depends on the file alone, so any goroutine may work it out.
func requirementsOf(file *classfile.Class) []requirement {
	requirements, known := checkedRequirements.get(file)
	if !known {
		t := typeCheckers.Get().(*typeChecker)
		defer typeCheckers.Put(t)
		t.file = file
		for i := range file.Methods {
			t.checkMethod(&file.Methods[i])
		}
		requirements = t.log.take()
		checkedRequirements.put(file, requirements)
	}
	return requirements
}

func (c *Class) verifyByChecking() *Failure {
	for _, r := range requirementsOf(c.File) {
		if failure := c.meet(r, c.assignable); failure != nil {
			return failure
		}
	}
	return nil
}

func (t *typeChecker) checkMethod(method *classfile.Member) {
	code, err := t.file.CodeInto(method, &t.decoded)
	t.method = method
	t.code = code
	t.work = 0
	if code != nil {
		err = t.stackMap.Decode(method, code)
	}
	if damage, ok := errors.AsType[*classfile.FormatError](err); ok && damage.Complaint == classfile.TooLarge {
		t.emit(requirement{kind: excessive, method: method})
	} else if err != nil {
		t.reject(err.Error())
	}
	if code == nil || err != nil {
		return
	}
	for _, h := range code.Handlers {
		t.require(h.Catches, javaThrowable)
	}
	t.enter(classfile.Frame{Locals: t.stackMap.Entry})
	frames := t.stackMap.Frames
	fallsThrough := true
	changed := true
	for i, in := range code.Instructions {
		switch {
		case t.exceeds(maxCheckingWork):
			return
		case len(frames) > 0 && int(frames[0].Instruction) == i:
			if fallsThrough {
				t.match(&frames[0], t.stack)
			}
			t.enter(frames[0])
			frames = frames[1:]
			changed = true
		case !fallsThrough:
			t.reject(lacksFrame)
			return
		}
		t.matchHandlers(int32(i), changed)
		t.execute(in)
		jumps(code, in, func(target int32) { t.match(t.frameAt(target), t.stack) })
		fallsThrough = in.Op.FallsThrough()
		changed = isStore(in.Op)
	}
}

const lacksFrame = "a jump has no stack map frame; a tool may have rewritten the class"

func (t *typeChecker) enter(declared classfile.Frame) {
	t.locals = append(t.locals[:0], declared.Locals...)
	t.stack = append(t.stack[:0], declared.Stack...)
}

func (t *typeChecker) frameAt(instruction int32) *classfile.Frame {
	frames := t.stackMap.Frames
	i, found := slices.BinarySearchFunc(frames, instruction, func(f classfile.Frame, at int32) int { return int(f.Instruction - at) })
	if !found {
		return nil
	}
	return &frames[i]
}

// matchHandlers checks the handlers that cover an instruction. Only their first instruction, or
// one at which the locals have changed, can require something new.
func (t *typeChecker) matchHandlers(instruction int32, changed bool) {
	t.work += len(t.code.Handlers)
	for _, h := range t.code.Handlers {
		if h.Start == instruction || changed && h.Start < instruction && instruction < h.End {
			t.match(t.frameAt(h.Target), []string{cmp.Or(h.Catches, javaThrowable)})
		}
	}
}

// match requires the current locals, and a stack, to fit a declared frame.
func (t *typeChecker) match(declared *classfile.Frame, stack []string) {
	switch {
	case declared == nil:
		t.reject(lacksFrame)
	case len(declared.Stack) != len(stack):
		t.reject("the stack does not match its stack map frame")
	default:
		t.work += len(declared.Locals) + len(stack)
		for i := range min(len(t.locals), len(declared.Locals)) {
			t.require(t.locals[i], declared.Locals[i])
		}
		for i := range stack {
			t.require(stack[i], declared.Stack[i])
		}
	}
}
