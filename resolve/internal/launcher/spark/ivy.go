package spark

import (
	"cmp"
	"errors"
	"io/fs"
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/maven"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
)

const (
	repositoriesKey = "spark.jars.repositories"
	ivySettingsKey  = "spark.jars.ivySettings"
	// repositoryVariable replaces both Maven Central and spark-packages.
	repositoryVariable = "DEFAULT_ARTIFACT_REPOSITORY"
	sparkPackages      = "https://repos.spark-packages.org/"
)

// ivy is Ivy as spark-submit sets it up.
type ivy struct {
	maven.Resolver
	// named are the repositories that are no mere caches.
	named []maven.Repository
	// doubt says why a package that none of them has may not stop the launch, or is empty.
	doubt string
}

func (i *ivy) add(repositories ...maven.Repository) {
	i.Repositories, i.named = append(i.Repositories, repositories...), append(i.named, repositories...)
}

func (i *ivy) names() string {
	var names []string
	for _, r := range i.named {
		names = texts.AppendNew(names, r.Name())
	}
	return cmp.Or(texts.And(names), "no server")
}

func (l *command) home() string { return l.request.Path(l.request.Getenv("HOME")) }

func (l *command) mavenHome() string { return filepath.Join(l.home(), ".m2", "repository") }

// ivyHomes has two, since Spark 4's Ivy cannot share a folder with older releases. Either serves as a cache.
func (l *command) ivyHomes() []string {
	return []string{filepath.Join(l.home(), ".ivy2"), filepath.Join(l.home(), ".ivy2.5.2")}
}

// packageCaches are the folders in which a jar's POM may be found.
func (l *command) packageCaches() []string {
	return slices.Concat([]string{l.mavenHome()}, l.ivyHomes(), maven.Downloaded(l.request.PackageCache()))
}

// setUpIvy gives nil after it has reported that spark-submit stops.
func (b *builder) setUpIvy(s settings, more []string) *ivy {
	i := &ivy{Resolver: maven.Resolver{Cache: b.request.PackageCache(), Fetch: b.request.Fetch, Java: b.release()}}
	if jar := b.spark.holder("org/apache/ivy/Ivy.class"); jar != nil {
		i.Ivy = maven.IvyVersion(jar.Coordinates().Version)
	} else {
		i.Ivy = b.spark.usualIvy()
	}
	homes := b.ivyHomes()
	if folder := s.get(ivyKey); folder != "" {
		homes = []string{b.request.Path(folder)}
	}
	for _, home := range homes {
		i.Repositories = append(i.Repositories, maven.IvyHome(home)...)
	}
	switch {
	case b.spark.isSnapshot || b.host != nil:
		i.doubt = "the machine that submits may have settings that name others"
	case s.isStandalone() && s.isClusterMode():
		i.doubt = "a worker resolves the packages, and may have them in its caches"
	}

	var urls []string
	custom := &maven.Settings{}
	if file := s.get(ivySettingsKey); file != "" {
		if custom = b.readIvySettings(file, homes[0]); custom == nil {
			return nil
		}
		i.addSettings(custom, b.request.Path)
	} else {
		i.Repositories = append(i.Repositories, maven.InFolder(b.mavenHome()))
		urls = b.defaultRepositories()
	}
	listed, isGiven := b.submission.last("--repositories")
	if !isGiven {
		listed = s.get(repositoriesKey)
	}
	for _, root := range slices.Concat(urls, texts.Items(listed, ",", strings.TrimSpace), more) {
		if r, err := maven.AtURL(root); b.isUnresolved(root) {
			i.doubt = "a repository's address is not known here"
		} else if err != nil {
			i.doubt = err.Error()
		} else {
			i.add(custom.Authorize(r))
		}
	}
	if s.get(ivySettingsKey) != "" && !i.Fetch {
		i.Repositories = append(i.Repositories, maven.InFolder(b.mavenHome())) // it stands in for the servers
	}
	return i
}

// usualIvy is for a Spark whose jars are not all at hand.
func (s *installation) usualIvy() maven.IvyVersion {
	switch {
	case s.atLeast(4, 0):
		return "2.5.2"
	case s.atLeast(3, 2):
		return "2.5.1"
	}
	return "2.4.0"
}

func (b *builder) defaultRepositories() []string {
	if internal := b.getenv(repositoryVariable); internal != "" && b.spark.atLeast(3, 1) {
		return []string{internal}
	}
	if !b.spark.atLeast(2, 4, 8) {
		return []string{maven.Central} // its address for spark-packages has been shut down
	}
	return []string{maven.Central, sparkPackages}
}

func (i *ivy) addSettings(custom *maven.Settings, path func(string) string) {
	if custom.Cache != "" {
		i.Repositories = append(i.Repositories, maven.IvyCache(path(custom.Cache)))
	}
	i.add(custom.Repositories...)
	if custom.Unfollowed != nil {
		i.doubt = custom.Unfollowed.Error()
	}
}

// readIvySettings gives nil after it has reported that spark-submit stops.
func (b *builder) readIvySettings(name, ivyHome string) *maven.Settings {
	path := name
	if u, err := url.Parse(name); err == nil && u.Scheme == "file" && b.spark.atLeast(3, 2) {
		path = u.Path
	}
	folder, _ := filepath.Abs(b.request.Path(""))
	home, _ := filepath.Abs(b.home())
	path, _ = filepath.Abs(b.request.Path(path))
	properties := map[string]string{"user.home": home, "user.dir": folder, "ivy.basedir": folder, "ivy.default.ivy.user.dir": ivyHome}
	custom, err := maven.ReadSettings(path, properties, b.getenv)
	_, isMalformed := errors.AsType[*maven.MalformedError](err)
	// Under a host or a snapshot, the file may be on the machine that submits.
	isHere := b.host == nil && !b.isUnresolved(name) && (!b.spark.isSnapshot || !errors.Is(err, fs.ErrNotExist))
	switch {
	case err == nil:
		return custom
	case isHere && (isMalformed || errors.Is(err, fs.ErrNotExist) || errors.Is(err, smallfile.ErrIrregular)):
		b.refuse(name, "it is the "+ivySettingsKey+", and cannot be loaded: "+err.Error(), "correct the path or the file")
		return nil
	}
	return &maven.Settings{Unfollowed: errors.New(ivySettingsKey + " was not read: " + err.Error())}
}
