package generate

import (
	"fmt"
	"os"
	"path"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/link"
)

// A library is a jar that lib/ may get.
type library struct {
	*jarscan.Source
	read   func() ([]byte, error)
	needed bool
	// provided says that the job uses a class of it which the platform has too.
	provided bool
}

func (g *generator) openLibraries() ([]*library, error) {
	paths, errs := jarscan.Discover(g.Libs)
	if len(errs) > 0 {
		return nil, errs[0]
	}
	var libraries []*library
	for i, file := range append([]string{g.Target}, paths...) {
		source, err := g.request.Opener.Open(file)
		if err != nil {
			return nil, err
		}
		if source.IsFolder() {
			return nil, fmt.Errorf("%s is a folder of classes, and Oozie ships jars: pack it first", file)
		}
		libraries = append(libraries, &library{Source: source, needed: i == 0, read: func() ([]byte, error) { return os.ReadFile(file) }})
		if i == 0 {
			if libraries, err = appendNested(libraries, source); err != nil {
				return nil, err
			}
		}
	}
	return libraries, nil
}

func appendNested(libraries []*library, jar *jarscan.Source) ([]*library, error) {
	for _, file := range jar.Files() {
		if path.Dir(file) == "lib" && jarscan.IsArchiveName(file) {
			source, err := jar.Nested(file)
			if err != nil {
				return nil, err
			}
			libraries = append(libraries, &library{Source: source, read: func() ([]byte, error) { return jar.Read(file) }})
		}
	}
	return libraries, nil
}

// closure marks the libraries that some classes can lead to: by reference, by a string that is a
// class's name, or as the provider of a service. It errs towards a jar too many, which costs little.
type closure struct {
	jobJar    *jarscan.Source
	libraries map[*jarscan.Source]*library
	// shipped has the libraries, and platform the cluster's jars.
	shipped, platform *link.Loader
	release           int
	seen              map[string]bool
	queue             []string
}

func (g *generator) newClosure(libraries []*library) *closure {
	c := &closure{
		jobJar: libraries[0].Source, libraries: map[*jarscan.Source]*library{}, shipped: &link.Loader{}, platform: &link.Loader{},
		release: g.cluster.Runtime.API.Release, seen: map[string]bool{},
	}
	for _, l := range libraries {
		if c.libraries[l.Source] == nil {
			c.libraries[l.Source] = l
			c.shipped.Entries = append(c.shipped.Entries, link.Entry{Source: l.Source})
		}
	}
	for _, source := range g.cluster.Platform.Sources() {
		c.platform.Entries = append(c.platform.Entries, link.Entry{Source: source})
	}
	return c
}

func (g *generator) markNeeded(libraries []*library) {
	c := g.newClosure(libraries)
	if g.Action == finding.JavaAction {
		c.addNamed(g.program.Class)
	}
	for _, j := range g.program.Jobs {
		c.addSettings(g.settingsOf(j))
		if j.Has(job.JDBCDriver) {
			c.add("java/sql/DriverManager")
		}
	}
	for ; len(c.queue) > 0; c.queue = c.queue[1:] {
		c.visit(c.queue[0])
	}
	for _, l := range libraries[1:] {
		if l.provided && !l.needed && !strings.HasPrefix(path.Base(l.Path), "hadoop-") {
			g.gather(finding.Step{}, false, "lib/ leaves out %s, whose classes the platform provides", path.Base(l.Path))
		}
	}
}

func (c *closure) addSettings(settings []job.Setting) {
	for _, s := range settings {
		for _, value := range s.Values() {
			c.addNamed(strings.FieldsFunc(string(value), func(r rune) bool { return strings.ContainsRune(",; \n", r) })...)
		}
		if s.Link != nil {
			c.addSettings(s.Link.Settings)
		}
	}
}

func (c *closure) add(classes ...string) {
	for _, class := range classes {
		if !c.seen[class] {
			c.seen[class] = true
			c.queue = append(c.queue, class)
		}
	}
}

func (c *closure) addNamed(binaryNames ...string) {
	for _, name := range binaryNames {
		c.add(classfile.InternalName(name))
	}
}

func (c *closure) visit(name string) {
	if name == "java/sql/DriverManager" {
		c.add("java/sql/Driver")
	}
	service := classfile.BinaryName(name)
	for _, at := range c.shipped.Resources(jarscan.ServicesFolder+service, c.release) {
		providers, _ := at.Source.Providers(service) // the check of the result reports what is damaged
		c.addNamed(providers...)
	}
	copies := c.shipped.Copies(name, c.release)
	if len(copies) == 0 {
		return
	}
	holder := c.libraries[copies[0].Source]
	if holder.Source != c.jobJar && len(c.platform.Copies(name, c.release)) > 0 {
		holder.provided = true
		return
	}
	holder.needed = true
	if class, err := holder.Class(name, c.release); err == nil {
		c.addUses(class)
	}
}

func (c *closure) addUses(class *classfile.Class) {
	// A nested class names the one around it, which is often the driver, without needing it.
	unused := map[string]bool{}
	for _, inner := range class.InnerClasses() {
		unused[inner.Outer] = inner.Name == class.Name || unused[inner.Outer]
	}
	class.EachUse(func(_ *classfile.Member, use classfile.Use) {
		delete(unused, class.Pool.ClassName(int(use.Index)))
		delete(unused, class.Pool.Ref(int(use.Index)).Class)
	})
	c.add(slices.DeleteFunc(class.References(), func(name string) bool {
		return unused[name] && name != class.Super && !slices.Contains(class.Interfaces, name)
	})...)
	for i := range class.Pool.Len() {
		if class.Pool.Tag(i) == classfile.TagString && strings.Contains(class.Pool.Text(i), ".") {
			c.addNamed(class.Pool.Text(i))
		}
	}
}
