package link

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/texts"
)

// maxOverloads is how many other signatures the detail of a missing method lists.
const maxOverloads = 3

// jdkPrefixes are where the JDK keeps its classes. Other names are not worth opening more releases for.
var jdkPrefixes = []string{"java/", "javax/", "jdk/", "sun/", "com/sun/", "org/omg/", "org/w3c/", "org/xml/"}

func (vm *VM) missingClass(loader *Loader, name string) *Failure {
	failure := namedFailure(MissingClass, NoClassDefFoundError, loader, name, "")
	switch {
	case !texts.HasAnyPrefix(name, jdkPrefixes...):
	case vm.Java.HasClass(name):
		if module := vm.Java.Module(classfile.PackageOf(name)); module != nil {
			failure.Detail = "it is in the JDK, and takes --add-modules " + module.Name
		}
	default:
		vm.noteNearestRelease(failure, func(api *jdk.API) bool { return api.HasClass(name) })
	}
	return failure
}

// noteNearestRelease names the nearest Java release that has what this one lacks, if there is one.
func (vm *VM) noteNearestRelease(failure *Failure, has func(*jdk.API) bool) {
	running := vm.Java.Release
	for _, api := range slices.SortedStableFunc(slices.Values(allReleases()), func(a, b *jdk.API) int {
		return max(a.Release-running, running-a.Release) - max(b.Release-running, running-b.Release)
	}) {
		if api.Release != vm.Java.Basis && has(api) {
			failure.Java = api.Release
			failure.Detail = fmt.Sprintf("Java %d has it, and Java %d does not", api.Release, running)
			return
		}
	}
}

var allReleases = sync.OnceValue(func() (apis []*jdk.API) {
	for _, release := range jdk.Releases() {
		if api, err := jdk.Open(release); err == nil {
			apis = append(apis, api)
		}
	}
	return apis
})

func (c *Class) missingMethod(ref classfile.Ref) *Failure {
	failure := c.MemberFailure(MissingMethod, NoSuchMethodError, ref.Name, ref.Descriptor, "")
	c.noteNearestJDK(failure, func(other *Class) bool { return other.FindMethod(ref.Name, ref.Descriptor) != nil })
	failure.Detail = texts.Clauses(c.otherSignatures(ref), failure.Detail)
	return failure
}

func (c *Class) missingField(ref classfile.Ref) *Failure {
	failure := c.MemberFailure(MissingField, NoSuchFieldError, ref.Name, ref.Descriptor, "")
	c.noteNearestJDK(failure, func(other *Class) bool { return other.FindField(ref.Name, ref.Descriptor) != nil })
	if field := c.FindField(ref.Name, ""); field != nil {
		changed := "its type is now " + classfile.TypeName(field.Descriptor) + ", not " + classfile.TypeName(ref.Descriptor)
		failure.Detail = texts.Clauses(changed, failure.Detail)
	}
	return failure
}

// noteNearestJDK is [VM.noteNearestRelease] for a member, if the class is the JDK's.
func (c *Class) noteNearestJDK(failure *Failure, has func(*Class) bool) {
	if c.Loader != nil {
		return
	}
	c.vm.noteNearestRelease(failure, func(api *jdk.API) bool {
		other := NewVM(Options{Java: api}).JDK(c.Name)
		return other != nil && has(other)
	})
}

// otherSignatures describes the methods that the class has under a missing one's name.
func (c *Class) otherSignatures(ref classfile.Ref) string {
	wanted := classfile.ParameterList(ref.Descriptor)
	var overloads []string
	for _, class := range c.Lineage() {
		for _, m := range class.File.Methods {
			if m.Name != ref.Name || m.Flags.Has(classfile.Synthetic) || class != c && m.Name == constructor {
				continue
			}
			parameters := classfile.ParameterList(m.Descriptor)
			if parameters == wanted {
				return "it returns " + resultName(m.Descriptor) + " here, not " + resultName(ref.Descriptor)
			}
			overloads = texts.AppendNew(overloads, parameters)
		}
	}
	switch {
	case len(overloads) == 0:
		return ""
	case len(overloads) > maxOverloads:
		overloads = append(overloads[:maxOverloads], "others")
	}
	return "here it takes " + strings.Join(overloads, " or ")
}

func resultName(descriptor string) string {
	_, result := classfile.SplitMethod(descriptor, nil)
	return classfile.TypeName(result)
}
