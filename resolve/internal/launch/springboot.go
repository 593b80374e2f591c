package launch

import (
	"bytes"
	"path"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const bootPackage = "org/springframework/boot/loader/"

// followSpringBoot turns a program whose class is Spring Boot's launcher into the one that it starts.
func (p *Program) followSpringBoot(release int, unpacked bool) {
	jar := p.holder
	layout, known := bootLayouts[path.Base(classfile.InternalName(p.Class))]
	manifest, err := jar.ManifestOn(release)
	// Before 1.4, Spring Boot laid jars out otherwise.
	if !known || err != nil || ClassIn(manifest, "Start-Class") == "" ||
		texts.HasAnyPrefix(manifest.Get("Spring-Boot-Version"), "1.0.", "1.1.", "1.2.", "1.3.") {
		p.Drafts = []engine.Draft{NotFollowed(p.Class)}
		return
	}
	archive := &bootArchive{bootLayout: layout, jar: jar}
	if unpacked || jar.IsFolder() {
		archive.addUnpacked(manifest)
	} else {
		archive.addPacked(holder(systemLoader(p.Loader), p.Class, release) != nil)
	}
	p.launcher = p.Class
	p.Loader = &link.Loader{Name: "Spring Boot", Parent: p.Loader, Entries: archive.Entries}
	p.Class = ClassIn(manifest, "Start-Class")
	p.Drafts = archive.Drafts
	p.holder = holder(p.Loader, p.Class, release)
	p.takesShortMain = takesShortMain(jar)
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
