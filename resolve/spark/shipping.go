package spark

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve"
	"jarscan/resolve/hadoop/remote"
	"jarscan/resolve/java"
	"jarscan/resolve/link"
)

// A shipment is a jar that the submission names.
type shipment struct {
	link.Entry
	// link is its name in the working folder of a JVM on the cluster.
	link string
}

const globCharacters = "*?[{"

func isPlainPath(name string) bool { return !strings.Contains(name, ":/") }

// splitLink takes the #name off a file that is shipped.
func splitLink(name string) (file, link string) {
	file, link, _ = strings.Cut(name, "#")
	return file, cmp.Or(link, path.Base(file))
}

func (b *builder) openJars() {
	keys := []string{jarsKey}
	if b.settings.isOnYARN() {
		keys = append(keys, "spark.yarn.dist.jars")
	}
	for _, key := range keys {
		why := b.settings.why(key)
		if b.request.Target != "" && b.host == nil {
			why = "in --lib"
		}
		for _, name := range b.expand(b.settings.list(key)) {
			if jar := b.openShipped(name, why, b.settings.isOnYARN()); jar != nil {
				b.jars = append(b.jars, *jar)
			}
		}
	}
	b.jars = append(b.jars, b.openPackages()...)
}

// expand replaces each glob with what it matches. One that cannot be listed stays, to fail when it is opened.
func (b *builder) expand(names []string) (expanded []string) {
	for _, name := range names {
		if b.files == nil || !strings.ContainsAny(name, globCharacters) || strings.HasPrefix(name, "local:") {
			expanded = append(expanded, name)
			continue
		}
		matches, err := b.locate(name).Glob()
		if err != nil {
			expanded = append(expanded, name)
		} else if len(matches) == 0 {
			b.report(absent(name, "matches no file"))
		}
		for _, match := range matches {
			if isPlainPath(name) {
				expanded = append(expanded, match.Path())
			} else {
				expanded = append(expanded, match.String())
			}
		}
	}
	return expanded
}

func absent(name, fault string) resolve.Finding {
	return resolve.Finding{
		Rule: java.AbsentEntry, Severity: resolve.Warning, Subject: name, Message: name + " " + fault,
		Cause: "spark-submit goes on without it",
	}
}

// openShipped returns nil after reporting why a jar gives nothing. Uploaded says that spark-submit
// stops if the jar is absent.
func (b *builder) openShipped(name, why string, uploaded bool) *shipment {
	file, linkName := splitLink(name)
	onNodes := strings.HasPrefix(file, "local:")
	if onNodes {
		file = path.Clean(strings.TrimPrefix(file, "local:"))
	}
	source, err := b.open(file)
	unreachable, isUnreachable := errors.AsType[*remote.UnreachableError](err)
	switch {
	case err == nil:
		return &shipment{link.Entry{Source: source, Why: why}, linkName}
	case isUnreachable:
		finding := java.Unreadable(name, why, err)
		finding.Fixes = []resolve.Fix{{Action: unreachable.Fix()}}
		b.report(finding)
	case !errors.Is(err, fs.ErrNotExist):
		b.report(java.Unreadable(name, why, err))
	case onNodes && !b.settings.isLocal():
		finding := unseen(name, name+" is "+why+", and is not on this machine", "a local: jar is not shipped, but must be on each node")
		finding.Severity, finding.Incomplete = resolve.Warning, true
		finding.Fixes = []resolve.Fix{{Action: "stand a copy in for it: --map " + file + "=COPY"}}
		b.report(finding)
	case uploaded || !isPlainPath(file) && !onNodes && !strings.HasPrefix(file, "file:"):
		b.refuse(name, "it is "+why+", and does not exist", "correct the path")
	default:
		b.report(absent(name, "is "+why+", but does not exist"))
	}
	return nil
}

func (b *builder) openApplication(mainClass string) {
	const why = "the application jar"
	name := b.submission.resource
	if name == "spark-internal" {
		return
	}
	// Without its jar an application still runs, if its main class is elsewhere.
	needed := b.settings.isClusterMode() || !b.isAmongJars(mainClass)
	if b.application = b.openShipped(name, why, needed); b.application != nil || !needed || b.refused {
		return
	}
	if _, err := b.open(name); errors.Is(err, jarscan.ErrNotJar) {
		b.refuse(name, err.Error(), "build the jar again")
	}
}

// checkFiles is for a driver that starts a SparkContext, which adds each of --files.
func (b *builder) checkFiles() {
	for _, name := range b.settings.list(filesKey) {
		file, _ := splitLink(name)
		if b.files == nil || !isPlainPath(file) || strings.ContainsAny(file, globCharacters) {
			continue
		}
		if _, err := b.locate(file).Stat(); errors.Is(err, fs.ErrNotExist) {
			b.refuse(name, "it is "+b.settings.why(filesKey)+", and does not exist", "correct the path")
		}
	}
}

// userJars lists the user loader's jars in order.
func (b *builder) userJars(process string, s settings) []shipment {
	jars := slices.Clone(b.jars)
	if s.isOnYARN() && (process == executorName || s.isClusterMode()) {
		jars = b.distinctLinks(jars)
	}
	switch {
	case b.application == nil:
		return jars
	case process == executorName && (!s.isOnYARN() || !s.isClusterMode()):
		return append(jars, *b.application) // executors fetch it from the driver, last
	}
	return append([]shipment{*b.application}, jars...)
}

// distinctLinks keeps the first jar of each file name, as YARN's client does.
func (b *builder) distinctLinks(jars []shipment) (kept []shipment) {
	for _, jar := range jars {
		at := slices.IndexFunc(kept, func(other shipment) bool { return other.link == jar.link })
		if at < 0 {
			kept = append(kept, jar)
		} else if first := kept[at].Source; first != jar.Source {
			b.report(resolve.Finding{
				Rule: LostSubmitOption, Severity: resolve.Warning, Subject: jar.Source.Path,
				Message: jar.Source.Path + " is not shipped, since " + first.Path + " has the same file name",
				Cause:   "on YARN all jars share one folder", Fixes: []resolve.Fix{{Action: "rename one of them"}},
			})
		}
	}
	return kept
}

// userEntries follows manifests only where the jars stay beside their neighbours.
func (b *builder) userEntries(process string, jars []shipment) []link.Entry {
	if process == executorName || b.settings.isClusterMode() || b.host != nil {
		return entriesOf(jars)
	}
	classPath := &java.ClassPath{Request: b.request, Release: b.runtime.API.Release}
	for _, jar := range jars {
		classPath.AddEntry(jar.Entry)
	}
	for _, finding := range classPath.Findings {
		b.report(finding, process)
	}
	return classPath.Entries
}

func entriesOf(jars []shipment) (entries []link.Entry) {
	for _, jar := range jars {
		entries = append(entries, jar.Entry)
	}
	return entries
}
