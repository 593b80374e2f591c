package oozie

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

const (
	useSystemLibPath = "oozie.use.system.libpath"
	sharelibFor      = "oozie.action.sharelib.for."
	// commonSharelib is the one that every action gets.
	commonSharelib = "oozie"
)

// sharelib holds Oozie's shared libraries, each opened when it is first asked for.
type sharelib struct {
	name      string
	libraries map[string]func() []platform.Entry
	// err says why the one that was named is out of reach.
	err error
}

func openSharelib(r *request.Request, cluster *hadoop.Cluster) (*sharelib, error) {
	s := &sharelib{name: "the snapshot's sharelib", libraries: map[string]func() []platform.Entry{}}
	if r.Sharelib == "" {
		for name, entries := range cluster.Platform.Sharelib {
			s.libraries[name] = func() []platform.Entry { return entries }
		}
		return s, nil
	}
	root := cluster.Files.LocateLocal(r.Sharelib, cluster.Site.Trimmed(job.DefaultFS))
	if _, err := root.Stat(); errors.Is(err, fs.ErrNotExist) {
		root = cluster.Files.Locate(r.Sharelib, cluster.Site.Trimmed(job.DefaultFS))
	}
	s.name = "the sharelib " + root.String()
	folders, err := platform.Sharelibs(root)
	if _, isUnreachable := errors.AsType[*remote.UnreachableError](err); isUnreachable {
		s.err = err
	} else if err != nil {
		return nil, fmt.Errorf("--sharelib: %w", err)
	}
	for name, folder := range folders {
		s.libraries[name] = sync.OnceValue(func() []platform.Entry {
			entries, err := platform.OpenSharelib(folder, r.Opener)
			if err != nil {
				entries = append(entries, platform.Entry{Path: folder.String(), Err: err})
			}
			return entries
		})
	}
	return s, nil
}

func (s *sharelib) isKnown() bool { return len(s.libraries) > 0 }

func (s *sharelib) open(name string) []platform.Entry {
	if open := s.libraries[name]; open != nil {
		return open()
	}
	return nil
}

// sharelibAt tells a path to the usual place of the sharelib, and gives the library that it names, if any.
func sharelibAt(name string) (library string, found bool) {
	match := regexp.MustCompile(`/share/lib(?:/lib_\d+)?(?:/([^/]+))?/?$`).FindStringSubmatch(name)
	if match == nil {
		return "", false
	}
	return match[1], true
}

const fromSharelib link.OriginKind = "sharelib"

func sharelibOrigin(library string) link.Origin {
	return link.Origin{Kind: fromSharelib, Why: "in the sharelib " + library}
}

// linksOf ships the jars of a shared library that could be read.
func linksOf(library string, entries ...platform.Entry) (links []hadoop.Link) {
	for _, e := range entries {
		if e.Source != nil {
			links = append(links, hadoop.Link{Name: path.Base(e.Path), Source: e.Source, Origin: sharelibOrigin(library)})
		}
	}
	return links
}

// settingOrProperty reads a key from the action under a prefix, and else from the job's properties.
func (s *shippedAction) settingOrProperty(prefix, key string) string {
	return cmp.Or(s.Setting(prefix+key).Value, s.Workflow.Properties.Trimmed(key))
}

// usesSharelib reports whether the JVM with this prefix of keys gets the action's shared libraries.
func (s *shippedAction) usesSharelib(prefix string) bool {
	value := s.settingOrProperty(prefix, useSystemLibPath)
	return strings.EqualFold(value, "true") || !el.Known(value) || value == "" && s.Workflow.Partial || s.edits.systemLibPath
}

// sharelibNames lists the action's shared libraries. A list that is set replaces the usual one.
func (s *shippedAction) sharelibNames() []string {
	const byLauncher = launcherPrefix + "sharelib"
	byType := sharelibFor + s.Body.Name
	properties := s.Workflow.Properties
	list := cmp.Or(s.Setting(byLauncher).Value, s.Setting(byType).Value,
		properties.Trimmed(byLauncher), properties.Trimmed(byType), tools[s.kind()].sharelib)
	return strings.FieldsFunc(list, func(r rune) bool { return r == ',' }) // Oozie does not trim them
}

// hasUnknownSharelib reports whether the action names a library of the server's own, which may hold anything.
func (s *shippedAction) hasUnknownSharelib() bool {
	return !s.sharelib.isKnown() && slices.ContainsFunc(s.sharelibNames(), func(name string) bool {
		return tools[name].sharelib == "" && name != "hcatalog"
	})
}

func (s *shippedAction) addSharelibs() {
	s.launcherShared = s.shared(launcherPrefix)
	s.childShared = s.shared("")
	switch {
	case s.sharelib.err != nil:
		s.report(app.Unavailable("the sharelib", s.request.Sharelib, app.Place{}, s.at(), s.sharelib.err))
	case s.sharelib.isKnown() && s.sharelib.libraries[commonSharelib] == nil:
		s.report(app.NewPrediction(missingSharelib, engine.Possible, commonSharelib, s.at(), "Oozie", "start no launcher (EJ001)",
			s.sharelib.name+" has no folder oozie", "give the whole sharelib with --sharelib"))
	}
}

func (s *shippedAction) shared(prefix string) []hadoop.Link {
	names := []string{commonSharelib}
	if s.usesSharelib(prefix) {
		names = append(s.sharelibNames(), names...)
	}
	excluded := s.exclusion(prefix)
	var links []hadoop.Link
	for _, name := range names {
		if s.sharelib.libraries[name] == nil && name != commonSharelib {
			s.reportAbsentSharelib(name)
		}
		for _, e := range s.sharelib.open(name) {
			relative := e.Path[max(0, strings.LastIndex(e.Path, "/"+name+"/")+1):]
			if e.Err != nil {
				s.report(launch.Unreadable(e.Path, sharelibOrigin(name), e.Err))
			} else if excluded == nil || !excluded.MatchString(relative) {
				links = append(links, linksOf(name, e)...)
			}
		}
	}
	return links
}

// exclusion matches the shared jars that are left out. It is nil if none is, as in Oozie 4.
func (s *shippedAction) exclusion(prefix string) *regexp.Regexp {
	pattern := s.settingOrProperty(prefix, sharelibFor+s.Body.Name+".exclude")
	if pattern == "" || s.isSurelyOozie4() {
		return nil
	}
	excluded, _ := regexp.Compile("^(?:" + pattern + ")$") // one that only Java can read excludes nothing here
	return excluded
}

func (s *shippedAction) reportAbsentSharelib(name string) {
	switch {
	case strings.TrimSpace(name) != name:
		s.report(app.NewDraft(missingSharelib, engine.Possible, name, s.at(), "Oozie skips the sharelib "+strconv.Quote(name),
			"it takes the blanks beside a comma for a part of the name", "take them out"))
	case s.sharelib.isKnown():
		s.report(app.NewDraft(missingSharelib, engine.Possible, name, s.at(), "Oozie skips the sharelib "+name,
			s.sharelib.name+" has none of that name", app.Suggestion(name, slices.Sorted(maps.Keys(s.sharelib.libraries)), "have it installed")))
	case s.kind() == mapReduce || s.kind() == javaMain || s.kind() == streamingJob && name != tools[streamingJob].sharelib:
		s.report(app.NewDraft(unknownSharelib, engine.Noteworthy, name, s.at(), "the jars of the sharelib "+name+" are not known",
			"no sharelib was given", ""))
	}
}

// linkJars lays the containers out. Most actions ship what the previous one did, and share its lists.
func (s *shippedAction) linkJars(previous *shippedAction) {
	if slices.Equal(s.jars, previous.jars) && slices.Equal(s.launcherShared, previous.launcherShared) && slices.Equal(s.childShared, previous.childShared) {
		s.launcherJars = previous.launcherJars
		s.childJars = previous.childJars
		return
	}
	s.launcherJars = s.linked(s.launcherShared)
	s.childJars = s.linked(s.childShared)
	s.checkVersions()
}

// checkVersions reports the libraries of which the launcher gets two versions, one of them the user's.
func (s *shippedAction) checkVersions() {
	type library struct{ group, artifact string }
	first := map[library]hadoop.Link{}
	for _, jar := range s.launcherJars {
		c := jar.Source.Coordinates()
		earlier, seen := first[library{c.Group, c.Artifact}]
		switch {
		case c.Version == "":
		case !seen && jar.Kind != fromSharelib:
			first[library{c.Group, c.Artifact}] = jar
		case seen && earlier.Source.Coordinates().Version != c.Version:
			s.report(app.NewDraft(duplicateLibrary, engine.Possible, c.Artifact, finding.Step{Where: "the class path", File: s.Body.Origin.File, Line: s.Body.Origin.Line},
				"two versions of "+c.Artifact+" are shipped: "+earlier.Name+" and "+jar.Name,
				fmt.Sprintf("%s is %s and %s is %s, and the JVM reads them in no set order", earlier.Name, earlier.Why, jar.Name, jar.Why), ""))
		}
	}
}

// linked lists the jars of a container: the application's, then shared ones. Of two with one name, the first stays.
func (s *shippedAction) linked(shared []hadoop.Link) []hadoop.Link {
	taken := map[string]bool{}
	return slices.DeleteFunc(slices.Concat(s.jars, shared), func(jar hadoop.Link) bool {
		isRepeat := taken[jar.Name]
		taken[jar.Name] = true
		return isRepeat
	})
}
