package spark

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/link"
)

// treeNode is the supertype of expressions and plans. Spark's analyser rebuilds each one, which calls all that it must implement.
const treeNode = sparkPackage + "sql/catalyst/trees/TreeNode"

// checkImplementations looks at the objects that the job hands to Spark. One whose class was compiled against another
// release may lack a method that this release has added.
func checkImplementations(c *call) {
	if !c.InOwnCode() || !strings.HasPrefix(c.Method.Class.Name, sparkPackage) {
		return
	}
	for i, arg := range c.Args {
		o := arg.Object()
		if o == nil || c.ArgType(i) == "" || c.IsOpaque(o.Class) || !strings.HasPrefix(classfile.ClassOf(c.ArgType(i)), sparkPackage) {
			continue
		}
		var share float32 = 0.5
		if o.Class.Extends(treeNode) {
			share = interp.Likely
		}
		if failure := unimplemented(c, o); failure != nil {
			c.Step("hands "+o.Class.String()+" to Spark", func() { c.Maybe(share, func() { c.Fail(failure) }) })
		}
	}
}

// unimplemented is what the call of an abstract method of Spark's throws, if an object lacks one.
func unimplemented(c *call, o *interp.Object) *link.Failure {
	if o.Class.Flags.Has(classfile.Abstract) {
		return nil
	}
	for _, supertype := range o.Class.Lineage() {
		if !c.IsOpaque(supertype) || !strings.HasPrefix(supertype.Name, sparkPackage) {
			continue
		}
		for i := range supertype.Methods {
			if method := &supertype.Methods[i]; method.Flags.Has(classfile.Abstract) {
				if _, failure := o.Class.Select(method); failure != nil {
					return failure
				}
			}
		}
	}
	return nil
}
