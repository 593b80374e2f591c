package classfile

// Frame is one entry of a StackMapTable (JVMS 4.7.4): the types on arrival at an instruction.
//
// A type is a class's internal name or an array's descriptor, and an object that is not yet
// constructed has the type of its class. Primitives, null and unusable slots are empty.
// A long or double takes two slots.
type Frame struct {
	Instruction   int32
	Locals, Stack []string
}

// The ranges of a frame's first byte.
const (
	frameOneItem         = 64
	frameReserved        = 128
	frameOneItemExtended = 247
	frameSameExtended    = 251 // below it, locals are chopped; above it, appended
	frameFull            = 255
)

// The kinds of verification_type_info.
const (
	itemDouble            = 3
	itemLong              = 4
	itemUninitializedThis = 6
	itemObject            = 7
	itemUninitialized     = 8
)

// maxFrameSlots bounds the slots of all of a method's frames together. Frames are stored as
// differences, so a small table can stand for billions; real methods stay under a million.
const maxFrameSlots = 1 << 23

// StackMap decodes the frames of methods. Its zero value is ready to use, and it reuses its
// memory from one method to the next.
type StackMap struct {
	// Entry holds the receiver and parameters, in the form of [Frame.Locals].
	Entry []string
	// Frames are in the order of their instructions.
	Frames []Frame

	code   *Code
	slots  []string // backs every frame
	locals []string
	starts []int // the slot at which each local starts
}

// Decode replaces the map's content with that of a method. On an error, Entry is still set.
func (s *StackMap) Decode(method *Member, code *Code) error {
	s.code = code
	s.Frames = s.Frames[:0]
	s.slots = s.slots[:0]
	s.locals = s.locals[:0]
	s.starts = s.starts[:0]
	s.declareParameters(method)
	s.Entry = s.keep(s.locals)

	r, found := code.class.attribute(code.attributes, "StackMapTable")
	if !found {
		return nil
	}
	offset := -1
	locals := s.Entry
	for range r.count(1) {
		delta, stackSize, changed := s.readLocals(&r)
		if changed {
			locals = s.keep(s.locals)
		}
		start := len(s.slots)
		for range stackSize {
			s.slots = s.readType(&r, s.slots)
		}
		offset += delta + 1
		s.Frames = append(s.Frames, Frame{Instruction: code.target(&r, offset), Locals: locals, Stack: s.slots[start:]})
		if len(s.slots) > maxFrameSlots {
			r.fail(TooLarge, nil)
		}
		if r.err != nil {
			break
		}
	}
	if r.err != nil {
		return r.err
	}
	return nil
}

func (s *StackMap) declareParameters(method *Member) {
	if !method.Flags.Has(Static) {
		s.starts, s.locals = append(s.starts, 0), append(s.locals, s.code.class.Name)
	}
	var buffer [16]string
	parameters, _ := SplitMethod(method.Descriptor, buffer[:0])
	for _, parameter := range parameters {
		s.starts, s.locals = append(s.starts, len(s.locals)), append(s.locals, ReferenceType(parameter))
		if Slots(parameter) == 2 {
			s.locals = append(s.locals, "")
		}
	}
}

func (s *StackMap) keep(types []string) []string {
	start := len(s.slots)
	s.slots = append(s.slots, types...)
	return s.slots[start:]
}

// readLocals reads a frame up to its stack, and applies it to the running list of locals.
func (s *StackMap) readLocals(r *reader) (delta, stackSize int, changed bool) {
	kind := int(r.u8())
	switch {
	case kind < frameReserved:
		return kind % frameOneItem, kind / frameOneItem, false
	case kind < frameOneItemExtended:
		r.fail("unknown kind of stack map frame", kind)
		return 0, 0, false
	}
	delta = int(r.u16())
	switch {
	case kind == frameOneItemExtended:
		return delta, 1, false
	case kind == frameFull:
		s.locals = s.locals[:0]
		s.starts = s.starts[:0]
		s.appendLocals(r, r.count(1))
		stackSize = r.count(1)
	case kind >= frameSameExtended:
		s.appendLocals(r, kind-frameSameExtended)
	case frameSameExtended-kind > len(s.starts):
		r.fail("stack map frame drops more locals than there are", nil)
	default:
		left := len(s.starts) - (frameSameExtended - kind)
		s.locals = s.locals[:s.starts[left]]
		s.starts = s.starts[:left]
	}
	return delta, stackSize, kind != frameSameExtended
}

func (s *StackMap) appendLocals(r *reader, count int) {
	for range count {
		s.starts = append(s.starts, len(s.locals))
		s.locals = s.readType(r, s.locals)
	}
}

func (s *StackMap) readType(r *reader, types []string) []string {
	class := s.code.class
	switch kind := r.u8(); {
	case kind == itemLong || kind == itemDouble:
		return append(types, "", "")
	case kind == itemUninitializedThis:
		return append(types, class.Name)
	case kind == itemObject:
		return append(types, class.Pool.ClassName(int(r.u16())))
	case kind == itemUninitialized:
		creation := s.code.Instructions[s.code.target(r, int(r.u16()))]
		return append(types, class.Pool.ClassName(int(creation.A)))
	case kind > itemUninitialized:
		r.fail("unknown type in a stack map frame", kind)
	}
	return append(types, "")
}
