package engine

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/link"
)

// Locate decodes the method of a use, and finds its instruction. The code is nil if it is damaged.
func Locate(file *classfile.Class, method *classfile.Member, use classfile.Use) (code *classfile.Code, at int32) {
	code, _ = file.Code(method)
	if code == nil {
		return nil, 0
	}
	i, _ := slices.BinarySearchFunc(code.Instructions, use.Offset, func(in classfile.Instruction, offset uint16) int {
		return int(in.Offset) - int(offset)
	})
	return code, int32(i)
}

// IsGuarded reports whether the first handler to catch a use's error goes on, rather than throws.
// Nothing guards a catch type, which the verifier loads.
func IsGuarded(vm *link.VM, file *classfile.Class, method *classfile.Member, use classfile.Use, throws string) bool {
	code, at := Locate(file, method, use)
	if code == nil || use.Op == classfile.Athrow {
		return false
	}
	thrown := vm.JDK(throws)
	for _, h := range code.Handlers {
		if h.Start <= at && at < h.End && h.Catches != "" && thrown.Extends(h.Catches) {
			rest := code.Instructions[h.Target:]
			last := slices.IndexFunc(rest, func(in classfile.Instruction) bool { return !in.Op.FallsThrough() })
			return rest[last].Op != classfile.Athrow
		}
	}
	return false
}
