package hadoop

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/remote"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
)

// The ways into the distributed cache.
var (
	inCache    = link.Origin{Kind: "distributed-cache", Why: "in the distributed cache"}
	inLibJars  = link.Origin{Kind: "libjars", Why: "in -libjars"}
	inFiles    = link.Origin{Why: "in -files"}
	inArchives = link.Origin{Why: "in -archives"}
)

// An item is one entry of the distributed cache.
type item struct {
	// written is the entry as the user wrote it, without a fragment.
	written job.Text
	file    remote.File
	// name is that of its link in a container's folder; empty if that is not known.
	name   string
	origin link.Origin
	// setAt is the line that puts it in the cache, if one is known.
	setAt       finding.Step
	onClassPath bool
	unsure      bool
	// unpacked is set for an archive, whose link is a folder.
	unpacked bool
	// source is set for an item that is open already.
	source *jarscan.Source
}

// mayHoldClasses tells the items whose content can matter.
func (it item) mayHoldClasses() bool {
	return it.onClassPath || it.name == "" || jarscan.IsJarName(it.name)
}

// identity is the same for two spellings of one path.
func (it item) identity() string {
	if it.written.Known() {
		return it.file.Path()
	}
	return string(it.written)
}

func (it item) chain() []finding.Step {
	if it.setAt.Line == 0 {
		return nil
	}
	it.setAt.Action = "puts it " + it.origin.Why
	return []finding.Step{it.setAt}
}

// A locator finds a name on the default file system, or on this machine: the cache API and the options differ.
type locator func(name, defaultFS string) remote.File

func (c *cache) newItem(uri job.Text, origin link.Origin, locate locator) item {
	written, fragment, _ := strings.Cut(string(uri), "#")
	it := item{written: job.Text(written), origin: origin}
	if decoded, err := url.PathUnescape(written); err == nil {
		written = decoded
	}
	if it.written.Known() {
		it.file = locate(written, c.defaultFS())
	}
	if name := cmp.Or(fragment, path.Base(written)); job.Text(name).Known() {
		it.name = name
	}
	return it
}

// items are the entries of the list under a key.
func (c *cache) items(key string, origin link.Origin, locate locator) []item {
	setting, _ := c.job.Lookup(key)
	var items []item
	for _, uri := range setting.Value.Split(",") {
		for _, it := range c.standingFor(uri, origin, locate) {
			it.setAt = setting.Origin
			it.unsure = setting.Unsure
			it.unpacked = key == job.Archives || key == job.CacheArchives
			items = append(items, it)
		}
	}
	return items
}

// exists reports whether an item is known to be there, and notes why not.
func (c *cache) exists(it item) bool {
	if it.source != nil {
		return true
	}
	// A -D that was lost may end up here. That is reported as such, and its value may be a secret.
	if slices.ContainsFunc(job.FindOptions(c.Args), func(o job.Option) bool { return o.Name == "D" && slices.Contains(o.Words, it.written) }) {
		return false
	}
	if !it.written.Known() || c.isMadeEarlier(it) {
		if it.onClassPath || jarscan.IsJarName(it.name) || it.name == "" && !it.written.Known() {
			c.findings = append(c.findings, engine.Draft{
				Rule: unknownClassPathRule, Certainty: engine.Possible, Incomplete: true, Subject: it.written.String(), Chain: it.chain(),
				Statement: "a file " + it.origin.Why + " could not be worked out: " + it.written.String(), Detail: "it is known only when the driver runs",
			})
		}
		return false
	}
	_, err := it.file.Stat()
	switch {
	case err == nil:
	case errors.Is(err, fs.ErrNotExist):
		c.findings = append(c.findings, c.absent(it))
	case it.mayHoldClasses():
		c.findings = append(c.findings, unreadable(it, err))
	default:
		c.unseen = append(c.unseen, it)
	}
	return err == nil
}

func (c *cache) absent(it item) engine.Draft {
	name := string(it.written)
	f := engine.Draft{
		Rule: absentFileRule, Certainty: engine.Certain, Subject: name, Throws: "java.io.FileNotFoundException", Chain: it.chain(),
		Who: "the driver", Outcome: "throw FileNotFoundException: " + name,
		Detail: "it is " + it.origin.Why + ", but " + it.file.String() + " does not exist",
	}
	switch {
	case it.unsure:
		f.Doubts = append(f.Doubts, engine.Doubt{Kind: engine.Conditional})
	case strings.Contains(name, "*") && c.expandsWildcards():
		f.Detail += "; the only wildcard is a lone *, as in -libjars 'lib/*'"
	case strings.Contains(name, "*"):
		f.Detail += "; this Hadoop expands no wildcard there"
	case strings.Contains(name, ".jar:"):
		f.Detail += "; the list is separated by commas, not colons"
	case it.origin.Kind == inCache.Kind && it.written.Scheme() == "" && it.file.Scheme() != "file":
		f.Detail += "; the cache API uploads nothing, and takes a path with no scheme to be on " + job.DefaultFS
	}
	return f
}

func unreadable(it item, err error) engine.Draft {
	unreachable, isRemote := errors.AsType[*remote.UnreachableError](err)
	if !isRemote {
		return launch.Unreadable(string(it.written), it.origin.Why, err)
	}
	return engine.Draft{
		Rule: unreachableFileRule, Certainty: engine.Possible, Incomplete: true, Subject: string(it.written), Chain: it.chain(),
		Statement: it.file.String() + " is " + it.origin.Why + ", but could not be read", Detail: unreachable.Cause.Error(),
		Fixes: []finding.Fix{{Action: unreachable.Fix()}},
	}
}

func (c *cache) tryOpen(it item) (*jarscan.Source, error) {
	if it.source != nil {
		return it.source, nil
	}
	// A local file keeps the name under which the user knows it.
	named := c.request.Path(string(it.written))
	if local, isLocal := it.file.LocalPath(); isLocal {
		if absolute, err := filepath.Abs(named); err == nil && absolute == local {
			return c.request.Opener.Open(named)
		}
	}
	return it.file.Open(c.request.Opener)
}

// open gives the classes of an item that is on a class path, or nil after noting why not.
func (c *cache) open(it item) *jarscan.Source {
	source, err := c.tryOpen(it)
	switch {
	case err == nil:
	case isTarball(string(it.written)):
		c.findings = append(c.findings, unknownClassPath(string(it.written), string(it.written)+" is on the class path, and was not looked into", "it is a tar archive"))
	case jarscan.IsJarName(it.name) || !errors.Is(err, jarscan.ErrNotJar):
		c.findings = append(c.findings, unreadable(it, err))
	}
	return source
}
