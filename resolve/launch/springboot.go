package launch

import (
	"bytes"
	"path"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/ownership"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const bootPackage = "org/springframework/boot/loader/"

// A Program is what a main class comes to run. That is the class itself, unless it is Spring Boot's
// launcher, which runs Start-Class from jars inside its own.
type Program struct {
	Loader *link.Loader
	// Class is a binary name.
	Class string
	// Findings name no process.
	Findings []engine.Draft

	// holder is the entry that has Class; nil if none has.
	holder *jarscan.Source
	// launcher is the binary name of Spring Boot's launcher, or empty.
	launcher string
	// takesShortMain says that the launcher falls back on a main method with no parameter.
	takesShortMain bool
}

// ProgramOf looks behind a main class, given its binary name. Unpacked says that the class is
// loaded from a folder into which its jar was unpacked, as under hadoop jar.
func ProgramOf(loader *link.Loader, mainClass string, release int, unpacked bool) *Program {
	name := classfile.InternalName(mainClass)
	jar := holder(loader, mainClass, release)
	p := &Program{Loader: loader, Class: mainClass, holder: jar}
	if jar == nil || !strings.HasPrefix(name, bootPackage) {
		return p
	}
	layout, known := bootLayouts[path.Base(name)]
	manifest, err := jar.ManifestOn(release)
	// Before 1.4, Spring Boot laid jars out otherwise.
	if !known || err != nil || ClassIn(manifest, "Start-Class") == "" ||
		texts.HasAnyPrefix(manifest.Get("Spring-Boot-Version"), "1.0.", "1.1.", "1.2.", "1.3.") {
		p.Findings = []engine.Draft{NotFollowed(mainClass)}
		return p
	}
	archive := &bootArchive{bootLayout: layout, jar: jar}
	if unpacked || jar.IsFolder() {
		archive.addUnpacked(manifest)
	} else {
		archive.addPacked(holder(systemLoader(loader), mainClass, release) != nil)
	}
	p.Loader = &link.Loader{Name: "Spring Boot", Parent: loader, Entries: archive.Entries}
	p.Class = ClassIn(manifest, "Start-Class")
	p.Findings = archive.Findings
	p.holder = holder(p.Loader, p.Class, release)
	p.launcher = mainClass
	p.takesShortMain = takesShortMain(jar)
	return p
}

// OwnCode tells the user's classes: those in the packages of --own or, with none, those that lie with the program's class.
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

// systemLoader is the one among a loader and its parents that holds the JVM's class path.
func systemLoader(loader *link.Loader) *link.Loader {
	for loader.Parent != nil && !loader.Parent.Bootstrap && !loader.Parent.Extension {
		loader = loader.Parent
	}
	return loader
}

func takesShortMain(jar *jarscan.Source) bool {
	data, _ := jar.Read(bootPackage + "launch/Launcher.class") // older releases lack it
	return bytes.Contains(data, []byte("getParameterCount"))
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

// declaredMain finds main as Spring Boot does: with any access, but never inherited.
func (p *Program) declaredMain(class *link.Class) (*link.Method, *link.Failure) {
	const descriptor = "([Ljava/lang/String;)V"
	if failure := class.Reflect(link.DeclaredMethods); failure != nil {
		return nil, failure
	}
	main := class.DeclaredMethod("main", descriptor)
	if main == nil && p.takesShortMain {
		main = class.DeclaredMethod("main", "()V")
	}
	switch {
	case main == nil:
		return nil, class.MemberFailure(link.MissingMain, "java/lang/NoSuchMethodException", "main", descriptor,
			"Spring Boot takes only a main method that the class itself declares")
	case !main.Flags.Has(classfile.Static):
		return nil, class.MemberFailure(link.MissingMain, "java/lang/NullPointerException", "main", descriptor, "it is not static")
	}
	return main, nil
}
