package platform

import (
	"cmp"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

const clientWhy = "hadoop classpath"

// givenConfDir is the folder of site files that the launch names, or empty.
func givenConfDir(r *request.Request, options Options) string {
	dir := cmp.Or(options.ConfDir, r.Getenv(confDirVariable))
	if dir == "" {
		return ""
	}
	return absolute(r, dir)
}

func absolute(r *request.Request, path string) string {
	if full, err := filepath.Abs(r.Path(path)); err == nil {
		return full
	}
	return path
}

func installed(r *request.Request, options Options, in installation) *Platform {
	p := &Platform{Installed: true, origin: in.origin, request: r, knowsScripts: true, scriptDir: cmp.Or(givenConfDir(r, options), in.defaultConfDir())}
	// Opening every jar at once keeps the processors busy; their order must wait for the version.
	p.Version = versionOf(p.locate("", in.clientJars(false)...))
	if in.strayHome != "" {
		p.refuse(in.strayHome, r.Getenv(in.strayHome)+" holds no Hadoop", "set "+in.strayHome+" to the installation's folder, or unset it")
	}
	root := in.homes[commonHome]
	followsLauncher := in.tarball && runsLauncher(r)
	if followsLauncher {
		p.takeCallersHomes(in)
	}
	p.layout = in.layout(p.scriptDir)
	p.sourceScripts(p.siteScript)
	in.moveHomes(p.getenv)
	if followsLauncher {
		p.takeScriptsHomes(in, root)
	}
	p.layout = in.layout(p.finalConfDir())

	p.Version = cmp.Or(versionOf(p.locate("", in.clientJars(false)...)), p.Version) // a script may have moved the jars
	jars := p.locate(clientWhy, in.clientJars(p.AtLeast(3, 0))...)
	if p.AtLeast(3, 0) {
		jars = append(jars, p.toolJars(in)...)
		p.doubtProfiles()
	}
	p.setClient(p.locate(clientWhy, p.confDir()), jars)
	p.loadConf(nil)
	return p
}

// fromClassPath knows no layout, so it presumes that containers get what the client has.
func fromClassPath(r *request.Request, options Options) (*Platform, error) {
	const why = "--platform-cp"
	var patterns []string
	for _, item := range filepath.SplitList(r.PlatformClassPath) {
		if item = strings.TrimSpace(item); item != "" {
			patterns = append(patterns, absolute(r, item))
		}
	}
	p := &Platform{origin: why, request: r, pathGiven: true, getenv: r.Getenv}
	p.Version = versionOf(p.locate(why, patterns...))
	folders := append(texts.NonEmpty(givenConfDir(r, options)), patterns...)
	if at := slices.IndexFunc(folders, func(dir string) bool { return isFolder(dir) && exists(filepath.Join(dir, hadoopScript)) }); at >= 0 {
		p.scriptDir = folders[at]
		p.knowsScripts = true
	}
	patterns = append(texts.NonEmpty(cmp.Or(p.yarnConfDir(), givenConfDir(r, options))), patterns...)
	p.layout.Standard = map[string][]string{YARNKey: patterns}
	p.Client = distinct(p.locate(why, patterns...))
	if len(p.Client) == 0 {
		return nil, fmt.Errorf("%s: %w: none of its entries exists", why, ErrNotHadoop)
	}
	p.sourceScripts(p.siteScript)
	p.loadConf(nil)
	return p, nil
}

// hadoopsOwn picks the folders and Hadoop's jars, where its resources are, which spares indexing
// the libraries. An installation whose jars have other names is searched whole.
func hadoopsOwn(entries []Entry) []*jarscan.Source {
	isHadoop := func(entry Entry) bool { return strings.HasPrefix(filepath.Base(entry.Path), "hadoop-") }
	named := slices.ContainsFunc(entries, isHadoop)
	var sources []*jarscan.Source
	for _, entry := range entries {
		if entry.Source != nil && (!named || isHadoop(entry) || entry.Source.IsFolder()) {
			sources = append(sources, entry.Source)
		}
	}
	return sources
}

// versionOf asks what Hadoop's own VersionInfo does, and then the name of the jar.
func versionOf(entries []Entry) string {
	for _, source := range hadoopsOwn(entries) {
		text, _ := source.Read("common-version-info.properties")
		if match := regexp.MustCompile(`(?m)^version=(\d\S*)`).FindSubmatch(text); match != nil {
			return string(match[1])
		}
		if name := filepath.Base(source.Path); strings.HasPrefix(name, "hadoop-common-") {
			return source.Coordinates().Version
		}
	}
	return ""
}
