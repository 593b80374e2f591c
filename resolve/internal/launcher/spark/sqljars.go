package spark

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const addedLoaderName = "ADD JAR"

// addSQLJars does as ADD JAR, which serves the executors, and a loader below the user loader in the driver.
// Where spark-submit is not the launcher the jars are not opened, and a class that is then missing is only a warning.
func (s *session) addSQLJars(c *call, names []string) {
	if s.builder == nil {
		if len(names) > 0 {
			c.ExtendClassPath()
		}
		return
	}
	earlier := len(s.queries.jars)
	for _, name := range names {
		if !strings.HasPrefix(name, "ivy:") {
			c.Step("adds a jar", func() { s.openPath(c, name) })
		}
		for _, jar := range s.openAdded(c, name) {
			if !slices.ContainsFunc(s.queries.jars, func(other shipment) bool { return other.Source == jar.Source }) {
				s.queries.jars = append(s.queries.jars, jar)
			}
		}
	}
	if len(s.queries.jars) == earlier {
		return
	}
	// Spark appends to one loader. Ours cannot change, so a new one with all the jars takes its place.
	added := &link.Loader{Name: addedLoaderName, Parent: c.StartLoader(), Entries: s.builder.userEntries(driverName, s.queries.jars)}
	if s == s.first {
		s.process.Loaders = append(slices.DeleteFunc(s.process.Loaders, func(l *link.Loader) bool { return l == s.queries.loader }), added)
	}
	s.queries.loader = added
	c.SetContextLoader(c.LoaderValue(added))
}

// openAdded opens the jars of one name in ADD JAR, or reports why there are none.
func (s *session) openAdded(c *call, name string) []shipment {
	b, origin := s.builder, link.Origin{Why: "added by the SQL at " + placeOf(c)}
	if !texts.IsKnown(name) {
		s.reportSQL(c, unseen(placeOf(c), "a jar that is "+origin.Why+" is not known", "its name is computed, or comes from a variable that has no value"))
		return nil
	}
	if strings.HasPrefix(name, "ivy:") {
		return b.packageAt(name, s.settings, origin)
	}
	isOnNode := isPlainPath(name) && b.settings.isClusterMode()
	if isOnNode && !path.IsAbs(name) {
		name = b.fileLinkedAs(path.Clean(name))
	}
	switch _, err := b.open(name); {
	case !errors.Is(err, fs.ErrNotExist):
		if jar := b.openShipped(name, origin, false); jar != nil {
			return []shipment{*jar}
		}
	case isOnNode:
		s.reportSQL(c, unseen(name, name+" is "+origin.Why+", and is not on this machine", "the driver looks for it on its own node"))
	default:
		draft := absent(name, "is "+origin.Why+", but does not exist")
		draft.Detail = "Spark goes on without it"
		s.reportSQL(c, draft)
	}
	return nil
}

// fileLinkedAs gives the file that has a name in the working folder of a JVM on the cluster, or else the name.
func (b *builder) fileLinkedAs(name string) string {
	for _, shipped := range b.settings.list(filesKey, jarsKey, yarnFilesKey, yarnJarsKey) {
		if file, link := splitLink(shipped); link == name {
			return file
		}
	}
	return name
}

// explainLateJar corrects the cause where the loader would see a jar, had it been added by then.
func explainLateJar(d *engine.Draft) {
	for i, cause := range d.Causes {
		other, isHidden := cause.(engine.InOtherLoader)
		if isHidden && other.Copy.Loader.Name == addedLoaderName && (other.Asked.Name == addedLoaderName || !d.Need.Trace.IsCode() && len(d.Need.Via) == 0) {
			d.Causes[i] = engine.Text(other.Copy.Source.Path + " has the class, but is " + other.Copy.Why + ", which comes too late")
		}
	}
}

// loadSQLClass loads and initialises a class that SQL names. It gives nil if that fails, or the name is empty or computed.
func (s *session) loadSQLClass(c *call, name string) *link.Class {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain {
		loader = s.queries.loader // the jars that only some runs add count too
	}
	if name == "" || s.isComputed(c, "class", name) || loader == nil {
		return nil
	}
	class := engine.Require(c, loader, name)
	if class != nil {
		c.Initialize(class)
	}
	return class
}

// reportSQL reports a draft about the running statement.
func (s *session) reportSQL(c *call, draft engine.Draft) {
	if s.analysis != nil && !c.Stopped() {
		s.analysis.Report(draft)
	}
}

// placeOf says where the running statement is written.
func placeOf(c *call) string {
	at := engine.CallSite(c)
	if at.File == "" || at.Line == 0 {
		return at.Where
	}
	return fmt.Sprint(at.File, ":", at.Line)
}
