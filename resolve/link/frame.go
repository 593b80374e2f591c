package link

import (
	"slices"

	"jarscan/classfile"
)

// nullType is the type of null. No class can have this name.
const nullType = "."

// A frame runs instructions on types, for both verifiers. It follows only references, since the
// compiler has checked the rest and no change of class path can break it. Each instruction's
// requirements go to emit.
type frame struct {
	file          *classfile.Class
	method        *classfile.Member
	code          *classfile.Code
	decoded       classfile.Code // the memory behind code
	stackMap      classfile.StackMap
	locals, stack []string
	emit          func(requirement)
	work          int // the slots and handlers touched in this method
}

func isClassType(t string) bool { return t != "" && t != nullType }

func (f *frame) require(from, to string) {
	if isClassType(from) && to != "" && from != to && to != javaObject {
		f.emit(requirement{kind: assignment, method: f.method, from: from, to: to})
	}
}

func (f *frame) reject(problem string) {
	f.emit(requirement{kind: malformed, method: f.method, from: problem})
}

// exceeds reports whether the method has taken too much work, and gives up on the class if so.
func (f *frame) exceeds(limit int) bool {
	if f.work > limit {
		f.emit(requirement{kind: excessive, method: f.method})
	}
	return f.work > limit
}

func (f *frame) push(t string) { f.stack = append(f.stack, t) }

func (f *frame) pop() string {
	if len(f.stack) == 0 {
		f.reject("it takes more from the stack than there is")
		return ""
	}
	t := f.stack[len(f.stack)-1]
	f.stack = f.stack[:len(f.stack)-1]
	return t
}

func (f *frame) pushValue(descriptor string) {
	for range classfile.Slots(descriptor) {
		f.push(classfile.ReferenceType(descriptor))
	}
}

func (f *frame) popValue(descriptor string) {
	for range classfile.Slots(descriptor) {
		f.require(f.pop(), classfile.ReferenceType(descriptor))
	}
}

func (f *frame) local(index int32) string {
	if int(index) < len(f.locals) {
		return f.locals[index]
	}
	return ""
}

func (f *frame) setLocal(index int32, t string) {
	for int(index) >= len(f.locals) {
		if t == "" {
			return
		}
		f.locals = append(f.locals, "")
	}
	f.locals[index] = t
}

func isStore(op classfile.Opcode) bool { return op >= classfile.Istore && op <= classfile.Astore }

func (f *frame) execute(in classfile.Instruction) {
	pool := &f.file.Pool
	switch in.Op {
	case classfile.Aload:
		f.push(f.local(in.A))
	case classfile.Astore, classfile.Istore, classfile.Fstore:
		f.setLocal(in.A, f.pop())
	case classfile.Lstore, classfile.Dstore:
		f.setLocal(in.A+1, f.pop())
		f.setLocal(in.A, f.pop())
	case classfile.Getstatic, classfile.Putstatic, classfile.Getfield, classfile.Putfield:
		f.accessField(in)
	case classfile.Invokevirtual, classfile.Invokespecial, classfile.Invokestatic, classfile.Invokeinterface, classfile.Invokedynamic:
		f.invoke(in)
	case classfile.Dup, classfile.DupX1, classfile.DupX2:
		f.duplicate(1, int(in.Op-classfile.Dup))
	case classfile.Dup2, classfile.Dup2X1, classfile.Dup2X2:
		f.duplicate(2, int(in.Op-classfile.Dup2))
	case classfile.Swap:
		top, next := f.pop(), f.pop()
		f.stack = append(f.stack, top, next)
	case classfile.Areturn:
		var buffer [16]string
		_, result := classfile.SplitMethod(f.method.Descriptor, buffer[:0])
		f.require(f.pop(), classfile.ReferenceType(result))
	case classfile.Athrow:
		f.require(f.pop(), javaThrowable)
	case classfile.Aaload:
		f.pop()
		if array := f.pop(); isArray(array) {
			f.push(componentOf(array))
		} else {
			f.push(nullType)
		}
	case classfile.Multianewarray:
		for range in.B {
			f.pop()
		}
		f.push(pool.ClassName(int(in.A)))
	default:
		pops, pushes := in.Op.StackEffect()
		for range pops {
			f.pop()
		}
		for range pushes {
			f.push(f.resultType(in))
		}
	}
}

// resultType is the type that an instruction pushes, where its operands do not decide that.
func (f *frame) resultType(in classfile.Instruction) string {
	pool := &f.file.Pool
	switch in.Op {
	case classfile.AconstNull:
		return nullType
	case classfile.New, classfile.Checkcast:
		return pool.ClassName(int(in.A))
	case classfile.Anewarray:
		return arrayOf(pool.ClassName(int(in.A)))
	case classfile.Newarray:
		const arrays, firstType = "[Z[C[F[D[B[S[I[J", 4
		return arrays[(in.A-firstType)&7*2:][:2]
	case classfile.Ldc:
		return constantType(pool, int(in.A))
	default:
		return ""
	}
}

func constantType(pool *classfile.Pool, index int) string {
	switch pool.Tag(index) {
	case classfile.TagString:
		return "java/lang/String"
	case classfile.TagClass:
		return "java/lang/Class"
	case classfile.TagMethodType:
		return "java/lang/invoke/MethodType"
	case classfile.TagMethodHandle:
		return "java/lang/invoke/MethodHandle"
	default:
		_, _, descriptor := pool.Dynamic(index)
		return classfile.ReferenceType(descriptor)
	}
}

// duplicate copies the top slots of the stack to below the skip slots under them.
func (f *frame) duplicate(slots, skip int) {
	size := len(f.stack)
	if size < slots+skip {
		f.reject("it copies more of the stack than there is")
		return
	}
	var top [2]string
	copy(top[:], f.stack[size-slots:])
	f.stack = slices.Insert(f.stack, size-slots-skip, top[:slots]...)
}

func (f *frame) accessField(in classfile.Instruction) {
	ref := f.file.Pool.Ref(int(in.A))
	writes := in.Op == classfile.Putstatic || in.Op == classfile.Putfield
	if writes {
		f.popValue(ref.Descriptor)
	}
	if in.Op == classfile.Getfield || in.Op == classfile.Putfield {
		f.popReceiver(ref, in.A)
	}
	if !writes {
		f.pushValue(ref.Descriptor)
	}
}

func (f *frame) popReceiver(ref classfile.Ref, constant int32) {
	receiver := f.pop()
	f.require(receiver, ref.Class)
	f.useOn(receiver, ref, constant)
}

// useOn notes a use of a member that might be an inherited protected one.
func (f *frame) useOn(receiver string, ref classfile.Ref, constant int32) {
	mayBeInherited := ref.Class != f.file.Name && (f.file.Super != javaObject || ref.Class == javaObject)
	if mayBeInherited && isClassType(receiver) && receiver != f.file.Name {
		f.emit(requirement{kind: protectedUse, constant: uint16(constant), method: f.method, from: receiver, to: ref.Class})
	}
}

func (f *frame) invoke(in classfile.Instruction) {
	ref := f.file.Pool.Ref(int(in.A))
	if in.Op == classfile.Invokedynamic {
		_, _, ref.Descriptor = f.file.Pool.Dynamic(int(in.A))
	}
	special := in.Op == classfile.Invokespecial && ref.Name != constructor
	if special && ref.Class != f.file.Name && ref.Class != f.file.Super {
		f.emit(requirement{kind: superCall, method: f.method, to: ref.Class})
	}
	var buffer [16]string
	parameters, result := classfile.SplitMethod(ref.Descriptor, buffer[:0])
	for _, parameter := range slices.Backward(parameters) {
		f.popValue(parameter)
	}
	switch {
	case special:
		f.require(f.pop(), f.file.Name)
	case in.Op == classfile.Invokespecial:
		f.useOn(f.pop(), ref, in.A)
	case in.Op == classfile.Invokevirtual:
		f.popReceiver(ref, in.A)
	case in.Op == classfile.Invokeinterface:
		f.require(f.pop(), ref.Class)
	}
	f.pushValue(result)
}

// jumps calls visit with each instruction that in can jump to.
func jumps(code *classfile.Code, in classfile.Instruction, visit func(target int32)) {
	if in.Op.Jumps() || in.Op == classfile.Switch {
		visit(in.A)
	}
	if in.Op == classfile.Switch {
		for _, arm := range code.Switches[in.B] {
			visit(arm.Target)
		}
	}
}
