package link

import (
	"errors"
	"fmt"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
)

// read makes the checks of the loader's Java code, and those of JVMS 5.3.5 that need no other class.
func (vm *VM) read(at Location, name string) (*Class, *Failure) {
	if failure := vm.checkPackaging(at, name); failure != nil {
		return nil, failure
	}
	file, err := at.Source.Class(name, vm.Java.Release)
	var damage *classfile.FormatError
	switch {
	case strings.HasPrefix(name, "java/") && !at.Loader.Bootstrap:
		return nil, namedFailure(SplitPackage, SecurityException, at.Loader, name, "only the JDK may define classes under java.*")
	case errors.As(err, &damage):
		return nil, namedFailure(DamagedClass, ClassFormatError, at.Loader, name, err.Error())
	case err != nil:
		failure := namedFailure(DamagedClass, NoClassDefFoundError, at.Loader, name, err.Error())
		failure.Unread = !errors.Is(err, jarscan.ErrDamaged)
		return nil, failure
	}
	if problem := vm.versionProblem(file); problem != "" {
		failure := namedFailure(NewerClass, UnsupportedClassVersionError, at.Loader, name, problem)
		failure.Java = file.Release()
		return nil, failure
	}
	switch {
	case file.Name != name:
		return nil, namedFailure(MisnamedClass, NoClassDefFoundError, at.Loader, name, "its file holds "+classfile.BinaryName(file.Name))
	case file.Super == "":
		return nil, namedFailure(DamagedClass, ClassFormatError, at.Loader, name, "it has no superclass")
	}
	class, failure := vm.define(at, file)
	if failure == nil && at.Source.FailedChecksum(name, vm.Java.Release) {
		vm.Mismatched = append(vm.Mismatched, class)
	}
	return class, failure
}

func (vm *VM) versionProblem(file *classfile.Class) string {
	built, running := file.Release(), vm.Java.Release
	switch {
	case built > running:
		return fmt.Sprintf("it was compiled for Java %d, and this is Java %d", built, running)
	case file.Preview() && built != running:
		return fmt.Sprintf("it uses preview features of Java %d, and this is Java %d", built, running)
	case file.Preview() && !vm.Preview:
		return "it uses preview features, which need --enable-preview"
	case built < 1 || file.Minor != 0 && !vm.takesMinorVersion(file):
		return fmt.Sprintf("Java %d does not know its class-file version, %d.%d", running, file.Major, file.Minor)
	}
	return ""
}

// takesMinorVersion applies JVMS 4.1 to a minor version other than zero.
func (vm *VM) takesMinorVersion(file *classfile.Class) bool {
	if vm.Java.Release == 11 { // stricter than the releases before and after it
		return file.Release() == 1 || vm.Preview && file.Minor == 0xFFFF
	}
	return file.Preview() || file.Release() < min(vm.Java.Release, 12)
}
