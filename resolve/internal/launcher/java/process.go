package java

import (
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

// A builder makes the launch's one process, and gathers drafts of what is wrong.
type builder struct {
	*command
	options *launch.Options
	drafts  []engine.Draft
}

// process returns nil if the launcher would give up before it loads a class.
func (b *builder) process() *engine.Process {
	path := b.newClassPath()
	path.Without = b.line.without
	mainClass := b.line.program
	manifest := &jarscan.Manifest{}
	if b.line.runsJar {
		manifest = b.addMainJar(path)
		mainClass = launch.ClassIn(manifest, "Main-Class")
	} else {
		b.addClassPath(path)
	}
	roots := append(b.addAgents(path), b.launcherAgent(manifest)...)
	if mainClass == "" || slices.ContainsFunc(b.drafts, engine.Draft.IsError) {
		return nil
	}
	b.drafts = append(b.drafts, path.Drafts...)
	for _, entry := range b.bootEntries(b.options.PatchPath) {
		b.options.Patches = append(b.options.Patches, entry.Source)
	}
	loader := &link.Loader{Name: "application", Parent: b.systemLoaders(), Entries: path.Entries}
	program := launch.ProgramOf(loader, mainClass, b.runtime.API.Release, false)
	b.drafts = append(b.drafts, program.Drafts...)
	return &engine.Process{
		Name: engine.MainName, Title: engine.MainTitle,
		Options: b.options.Options, Properties: b.options.Properties, Getenv: b.request.Getenv, Locate: b.request.Path, Loader: program.Loader,
		Opener: b.request.Opener, Arguments: b.line.arguments,
		Own:   program.OwnCode(b.request.Own),
		Roots: append(roots, engine.Root{Run: func(c *interp.Call) { program.Start(c, b.line.arguments) }}),
	}
}

func (b *builder) addClassPath(path *launch.ClassPath) {
	var elements []string
	for _, element := range b.line.classPath {
		if b.line.origin.Kind == fromProperty.Kind && jarscan.IsWildcard(element) {
			path.Skip(element, fromProperty, "only -cp and CLASSPATH expand wildcards", engine.Possible)
		} else {
			elements = append(elements, element)
		}
	}
	path.Add(elements, b.line.origin)
}

func (b *builder) newClassPath() *launch.ClassPath {
	return &launch.ClassPath{Request: b.request, Release: b.runtime.API.Release, NoFramework: true}
}

// systemLoaders gives the loaders that options put between the JDK and the class path, or nil.
func (b *builder) systemLoaders() *link.Loader {
	var boot *link.Loader
	if entries := b.bootEntries(b.options.BootClassPath); entries != nil {
		boot = &link.Loader{Name: "bootstrap", Bootstrap: true, Entries: entries}
	}
	extensions := b.newClassPath()
	if folders := b.options.Properties["java.ext.dirs"]; folders != "" {
		for _, folder := range launch.SplitPath(folders) {
			extensions.Add([]string{folder + "/*"}, link.Origin{Why: "in java.ext.dirs"})
		}
	}
	b.drafts = append(b.drafts, extensions.Drafts...)
	if extensions.Entries == nil {
		return boot
	}
	return &link.Loader{Name: "extension", Extension: true, Parent: boot, Entries: extensions.Entries}
}

func (b *builder) bootEntries(elements []string) []link.Entry {
	path := b.newClassPath()
	for _, element := range elements {
		path.AddFile(element, link.Origin{Why: "on the boot class path"})
	}
	b.drafts = append(b.drafts, path.Drafts...)
	return path.Entries
}
