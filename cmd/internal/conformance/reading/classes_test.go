//go:build conformance

package reading

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
	"testing"

	jvmgo "github.com/zxh0/jvm.go/classfile"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
	"jarscan/resolve/resolvetest/artifacts"
)

// eachClass calls check, in parallel, for each class under a path, and counts them.
func eachClass(t *testing.T, path string, check func(jarscan.Copy, *classfile.Class) error) int {
	t.Helper()
	var opener jarscan.Opener
	defer opener.Close()
	catalog := opener.OpenCatalog([]string{path})
	all := catalog.Select(jarscan.Pattern{}.Matches)
	failures := parallel.Collect(all, func(at jarscan.Copy) (error, bool) {
		class, err := at.Source.ClassUncached(at.Name, math.MaxInt, nil)
		if err == nil {
			err = check(at, class)
		}
		if err == nil {
			return nil, false
		}
		return fmt.Errorf("%s: %w", at.Source.PathOf(at.Name), err), true
	})
	if failures = append(failures, catalog.Problems...); len(failures) > 0 {
		t.Errorf("%d failures; the first are:\n%v", len(failures), errors.Join(failures[:min(len(failures), 10)]...))
	}
	return len(all)
}

func TestAllOfSparkDecodes(t *testing.T) {
	var releases sync.Map
	for _, major := range []int{2, 3, 4} {
		count := eachClass(t, artifacts.Must(artifacts.SparkJars(major)), func(_ jarscan.Copy, class *classfile.Class) error {
			releases.LoadOrStore(class.Release(), true)
			return decodeAll(class)
		})
		if count < 100_000 {
			t.Errorf("Spark %d has only %d classes", major, count)
		}
	}
	for release := 1; release <= 8; release++ { // TestAgreesWithJavap has the later ones
		if _, seen := releases.Load(release); !seen {
			t.Errorf("no class of Java 1.%d was among them", release)
		}
	}
}

func decodeAll(class *classfile.Class) error {
	for i := range class.Methods {
		method := &class.Methods[i]
		if _, result := classfile.SplitMethod(method.Descriptor, nil); result == "" {
			return fmt.Errorf("the descriptor %s is refused", method.Descriptor)
		}
		if _, err := class.Code(method); err != nil {
			return err
		}
	}
	if text := class.Signature(); text != "" {
		if _, err := classfile.ParseClassSignature(text); err != nil {
			return fmt.Errorf("%s: %w", text, err)
		}
	}
	return nil
}

func TestAgreesWithJvmGo(t *testing.T) {
	count := eachClass(t, artifacts.Must(artifacts.HadoopHome("2.7.3")), func(at jarscan.Copy, class *classfile.Class) error {
		other, err := jvmgo.Parse(artifacts.Must(at.Source.Read(at.Source.ClassFile(at.Name, math.MaxInt))))
		if err != nil {
			return err
		}
		header, err := at.Source.ClassHeader(at.Name, math.MaxInt)
		if err != nil {
			return err
		}
		return firstDifference(ourFacts(header, class), theirFacts(other))
	})
	if count < 20_000 {
		t.Errorf("only %d classes were compared", count)
	}
}

func firstDifference(ours, theirs []string) error {
	for i := range min(len(ours), len(theirs)) {
		if ours[i] != theirs[i] {
			return fmt.Errorf("we read %q, they %q", ours[i], theirs[i])
		}
	}
	if len(ours) != len(theirs) {
		return fmt.Errorf("we read %d facts, they %d", len(ours), len(theirs))
	}
	return nil
}

func ourFacts(header, c *classfile.Class) []string {
	facts := []string{fmt.Sprintln(header.Major, header.Flags, header.Name, header.Super, header.Interfaces, c.SourceFile(), c.Signature())}
	for _, m := range slices.Concat(c.Fields, c.Methods) {
		facts = append(facts, fmt.Sprintln(m.Flags, m.Name, m.Descriptor, c.MemberSignature(&m), c.ConstantValue(&m), c.Throws(&m)))
		if code := artifacts.Must(c.Code(&m)); code != nil {
			facts = append(facts, fmt.Sprintln(code.MaxStack, code.MaxLocals))
			for _, h := range code.Handlers {
				facts = append(facts, fmt.Sprintln(code.Instructions[h.Start].Offset, code.Instructions[h.Target].Offset, h.Catches))
			}
		}
	}
	for i := range c.Pool.Len() {
		if ref := c.Pool.Ref(i); ref.Tag == classfile.TagMethodref {
			facts = append(facts, fmt.Sprintln(i, ref.Class, ref.Name, ref.Descriptor))
		} else if c.Pool.Tag(i) == classfile.TagString {
			facts = append(facts, fmt.Sprintln(i, c.Pool.Text(i)))
		}
	}
	return facts
}

func theirFacts(c *jvmgo.ClassFile) []string {
	facts := []string{fmt.Sprintln(c.MajorVersion, c.AccessFlags, c.GetThisClassName(), c.GetSuperClassName(),
		c.GetInterfaceNames(), c.GetUTF8(c.GetSourceFileIndex()), c.GetUTF8(c.GetSignatureIndex()))}
	for _, m := range slices.Concat(c.Fields, c.Methods) {
		facts = append(facts, fmt.Sprintln(m.AccessFlags, c.GetUTF8(m.NameIndex), c.GetUTF8(m.DescriptorIndex),
			c.GetUTF8(m.GetSignatureIndex()), m.GetConstantValueIndex(), c.GetClassNames(m.GetExceptionIndexTable())))
		if code, found := m.GetCodeAttribute(); found {
			facts = append(facts, fmt.Sprintln(code.MaxStack, code.MaxLocals))
			for _, h := range code.ExceptionTable {
				facts = append(facts, fmt.Sprintln(h.StartPc, h.HandlerPc, c.GetClassName(h.CatchType)))
			}
		}
	}
	for i, constant := range c.ConstantPool {
		switch constant := constant.(type) {
		case jvmgo.ConstantMethodRefInfo:
			name, descriptor := c.GetNameAndType(constant.NameAndTypeIndex)
			facts = append(facts, fmt.Sprintln(i, c.GetClassName(constant.ClassIndex), name, descriptor))
		case jvmgo.ConstantStringInfo:
			facts = append(facts, fmt.Sprintln(i, c.GetUTF8(constant.StringIndex)))
		}
	}
	return facts
}
