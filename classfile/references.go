package classfile

import "slices"

// References lists the other classes that this one names in its constants and in the descriptors of
// its members, each once and sorted. Annotations and generic signatures, which need no class at run
// time, are left out.
func (c *Class) References() []string {
	var names []string
	for i := range c.Pool.Len() {
		switch c.Pool.Tag(i) {
		case TagClass:
			if name := c.Pool.ClassName(i); name != "" && name[0] == '[' {
				names = slices.AppendSeq(names, ClassesIn(name))
			} else {
				names = append(names, name)
			}
		case TagNameAndType:
			_, descriptor := c.Pool.nameAndType(i)
			names = slices.AppendSeq(names, ClassesIn(descriptor))
		case TagMethodType:
			names = slices.AppendSeq(names, ClassesIn(c.Pool.Text(i)))
		}
	}
	for _, member := range slices.Concat(c.Fields, c.Methods) {
		names = slices.AppendSeq(names, ClassesIn(member.Descriptor))
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || name == c.Name })
}
