package launch

import (
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/ownership"
	"jarscan/resolve/link"
)

// A Program is what a main class comes to run. That is the class itself, unless it is Spring Boot's
// launcher, which runs Start-Class from jars inside its own.
type Program struct {
	Loader *link.Loader
	// Class is a binary name.
	Class string
	// Drafts name no process.
	Drafts []engine.Draft

	// holder is the entry that has Class; nil if none has.
	holder *jarscan.Source
	// launcher is the binary name of Spring Boot's launcher, or empty.
	launcher string
	// takesShortMain says that the launcher falls back on a main method with no parameter.
	takesShortMain bool
}

// ProgramOf finds the program behind a main class, given its binary name. Unpacked says that the class
// is loaded from a folder into which its jar was unpacked, as under hadoop jar.
func ProgramOf(loader *link.Loader, mainClass string, release int, unpacked bool) *Program {
	p := &Program{Loader: loader, Class: mainClass, holder: holder(loader, mainClass, release)}
	if p.holder != nil && strings.HasPrefix(classfile.InternalName(mainClass), bootPackage) {
		p.followSpringBoot(release, unpacked)
	}
	return p
}

// HasLauncher reports whether something other than the JVM or the platform calls the main method.
func (p *Program) HasLauncher() bool { return p.launcher != "" }

// Start loads the class and runs its main method. Nil args are unknown.
func (p *Program) Start(c *interp.Call, args []string) {
	engine.StartWith(c, p.Class, args, p.RunMain)
}

// RunMain calls the main method of the program's class, which is loaded.
func (p *Program) RunMain(c *interp.Call, class *link.Class, args interp.Value) {
	if !p.HasLauncher() {
		engine.RunMain(c, class, args)
		return
	}
	if engine.Require(c, p.Loader.Parent, p.launcher) == nil {
		return
	}
	main, failure := p.declaredMain(class)
	if failure != nil {
		c.Fail(failure)
		return
	}
	c.Initialize(class)
	c.Invoke(main, args)
}

// OwnCode tells the user's classes: those in the packages of --own or, with none, those of the program's jar.
func (p *Program) OwnCode(packages []string) func(*link.Class) bool {
	return ownership.Code(packages, ownership.EntryClass{Source: p.holder, Name: p.Class})
}

// ClassIn is the binary name that a header of a manifest gives, or empty.
func ClassIn(manifest *jarscan.Manifest, header string) string {
	return classfile.BinaryName(strings.TrimSpace(manifest.Get(header)))
}

// holder returns the entry from which a loader takes a class, given its binary name, or nil.
func holder(loader *link.Loader, class string, release int) *jarscan.Source {
	copies := loader.Copies(classfile.InternalName(class), release)
	if len(copies) == 0 {
		return nil
	}
	return copies[0].Source
}
