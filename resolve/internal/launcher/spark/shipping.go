package spark

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// A shipment is a jar that the submission names.
type shipment struct {
	link.Entry
	// link is its name in the working folder of a JVM on the cluster.
	link string
	// file is the name by which Spark tells it from the others; see [fileNameOf].
	file string
	// containersOnly is set if the driver of client mode does not get it.
	containersOnly bool
}

const (
	globCharacters = "*?[{"
	// localScheme starts the name of a file that each node has already.
	localScheme = "local:"
	// noApplication stands in the place of the application jar when there is none.
	noApplication = "spark-internal"
)

func isPlainPath(name string) bool { return !strings.Contains(name, ":/") }

// splitLink takes the #name off a file that is shipped.
func splitLink(name string) (file, link string) {
	file, link, _ = strings.Cut(name, "#")
	return file, cmp.Or(link, path.Base(file))
}

// fileNameOf is empty for a local: file, which is not shipped.
func fileNameOf(name string) string {
	if file, _ := splitLink(name); !strings.HasPrefix(file, localScheme) {
		return path.Base(file)
	}
	return ""
}

func (b *builder) openJars() {
	// Before 3.0 any --jars or --packages replaces YARN's own list.
	if b.settings.isOnYARN() && (b.spark.atLeast(3, 0) || len(b.settings.list(jarsKey, packagesKey)) == 0) {
		b.jars = b.openList(yarnJarsKey)
		for i := range b.jars {
			b.jars[i].containersOnly = true
		}
	}
	b.jars = slices.Concat(b.jars, b.openList(jarsKey), b.openPackages())
}

func (b *builder) openList(key string) (jars []shipment) {
	origin := b.settings.origin(key)
	isSubmitted := b.request.Target == "" && b.host == nil
	if b.request.Target != "" && b.host == nil {
		origin = link.Origin{Why: "in --lib"}
	}
	for _, name := range b.expand(b.settings.list(key), jarscan.IsArchiveName) {
		switch jar := b.openShipped(name, origin, b.settings.isOnYARN() && !strings.HasPrefix(name, localScheme)); {
		case jar == nil:
		case jar.Source.IsFolder() && isSubmitted && jar.file != "":
			b.report(absent(name, "is "+origin.Why+", but is a folder"))
		default:
			jars = append(jars, *jar)
		}
	}
	return jars
}

func anyFile(string) bool { return true }

// expand replaces each glob with those of its matches that are wanted. One that cannot be listed
// stays, to fail when it is opened.
func (b *builder) expand(names []string, wanted func(name string) bool) (expanded []string) {
	for _, name := range names {
		if b.files == nil || !strings.ContainsAny(name, globCharacters) || texts.HasAnyPrefix(name, localScheme, "http:", "https:", "ftp:") {
			expanded = append(expanded, name)
			continue
		}
		matches, err := b.locate(name).Glob()
		if err != nil {
			expanded = append(expanded, name)
		} else if len(matches) == 0 {
			b.report(absent(name, "matches no file"))
		}
		for _, match := range slices.DeleteFunc(matches, func(match remote.File) bool { return !wanted(match.Base()) }) {
			if isPlainPath(name) {
				expanded = append(expanded, match.Path())
			} else {
				expanded = append(expanded, match.String())
			}
		}
	}
	return expanded
}

func absent(name, fault string) engine.Draft {
	return engine.Draft{
		Rule: launch.AbsentEntry, Certainty: engine.Possible, Subject: name, Statement: name + " " + fault,
		Detail: "spark-submit goes on without it",
	}
}

// openShipped returns nil after reporting why a jar gives nothing. Uploaded says that spark-submit
// stops if the jar is absent.
func (b *builder) openShipped(name string, origin link.Origin, uploaded bool) *shipment {
	file, linkName := splitLink(name)
	file, onNodes := strings.CutPrefix(file, localScheme)
	if onNodes {
		file = path.Clean(file)
	}
	// A standalone cluster's driver finds each file on its own node.
	onNodes = onNodes || isPlainPath(file) && b.settings.isClusterMode() && b.settings.isStandalone()
	opened, isMapped := file, false
	if onNodes && b.files != nil {
		if _, isMapped = b.locateOnNodes(file); isMapped {
			opened = localScheme + file
		}
	}
	source, err := b.open(opened)
	unreachable, isUnreachable := errors.AsType[*remote.UnreachableError](err)
	switch {
	case err == nil:
		return &shipment{Entry: link.Entry{Source: source, Origin: origin}, link: linkName, file: fileNameOf(name)}
	case isUnreachable:
		draft := launch.Unreadable(name, origin, err)
		draft.Fixes = []finding.Fix{{Action: unreachable.Fix()}}
		b.report(draft)
	case !errors.Is(err, fs.ErrNotExist):
		b.report(launch.Unreadable(name, origin, err))
	case onNodes && !isMapped && !b.settings.isLocal():
		draft := unchecked(name, name+" is "+origin.Why+", and is not on this machine", "it is not shipped, but must be on each node")
		draft.Fixes = []finding.Fix{{Action: "stand a copy in for it: --map " + nodeAddress(file) + "=COPY"}}
		b.report(draft)
	case uploaded || !isPlainPath(file) && !onNodes && !strings.HasPrefix(file, "file:"):
		b.refuse(name, "it is "+origin.Why+", and does not exist", "correct the path")
	default:
		b.report(absent(name, "is "+origin.Why+", but does not exist"))
	}
	return nil
}

// nodeAddress spells a path on the nodes for --map.
func nodeAddress(file string) string { return localScheme + "//" + path.Join("/", file) }

func (b *builder) openApplication(mainClass string) {
	origin := link.Origin{Why: "the application jar"}
	name := b.submission.resource
	if name == noApplication {
		return
	}
	// Without its jar an application still runs, if its main class is elsewhere.
	needed := b.settings.isClusterMode() || !b.isAmongJars(mainClass)
	if b.application = b.openShipped(name, origin, needed); b.application != nil || !needed || b.refused {
		return
	}
	if _, err := b.open(name); errors.Is(err, jarscan.ErrNotJar) {
		b.refuse(name, err.Error(), "build the jar again")
	}
}
