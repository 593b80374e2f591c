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
				names = appendClasses(names, name)
			} else {
				names = append(names, name)
			}
		case TagNameAndType:
			_, descriptor := c.Pool.NameAndType(i)
			names = appendClasses(names, descriptor)
		case TagMethodType:
			names = appendClasses(names, c.Pool.Text(i))
		}
	}
	for _, member := range slices.Concat(c.Fields, c.Methods) {
		names = appendClasses(names, member.Descriptor)
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool { return name == "" || name == c.Name })
}

// appendClasses adds the classes in a field or method descriptor, and "" for each primitive type.
func appendClasses(names []string, descriptor string) []string {
	parameters, result := SplitMethod(descriptor, nil)
	for _, part := range append(parameters, result, descriptor) {
		names = append(names, ClassOf(part))
	}
	return names
}
