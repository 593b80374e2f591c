package spark

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/internal/unpack"
	"jarscan/resolve/link"
)

const (
	// yarnLibrariesKey lists the jars that YARN's containers get in place of the installation's.
	yarnLibrariesKey = "spark.yarn.jars"
	// uploadedLibraries is where a container finds them, but for the local: ones.
	uploadedLibraries = "__spark_libs__/*"
)

// A library is a jar that spark.yarn.jars or spark.yarn.archive brings.
type library struct {
	name string
	// wildcard is the element of a container's class path that finds it, unless that names it alone.
	wildcard string
	open     func() (*jarscan.Source, error)
}

// librariesKey names the setting that gives the containers Spark's jars. The archive overrides the list.
func librariesKey(s settings) string {
	if s.get(yarnArchiveKey) != "" {
		return yarnArchiveKey
	}
	return yarnLibrariesKey
}

// sparkLibraries gives Spark's jars as YARN's containers have them. If some cannot be seen, the
// installation's stand in.
func (b *builder) sparkLibraries(process string, s settings) []link.Entry {
	if s.isClusterMode() {
		s = b.settings // they were uploaded before the driver's code ran
	}
	key := librariesKey(s)
	if key == yarnArchiveKey && isOnNodes(s.get(key)) {
		b.refuse(key, "it is a local: path, and Spark must upload it", "put the archive on HDFS, or name the nodes' jars in "+yarnLibrariesKey)
	}
	if s.get(key) == "" || b.refused {
		return b.spark.jars
	}
	// What a site has set up is presumed to work, and is not worth a visit to its HDFS.
	isSites := s.get(key) == b.spark.defaults.get(key)
	var uploaded, onNodes []library
	var unseenWhy error
	for _, item := range s.list(key) {
		listed, err := b.listLibraries(key, item, isSites)
		if errors.Is(err, fs.ErrNotExist) && !isOnNodes(item) && !isSites {
			b.refuse(item, "it is in "+key+", and does not exist", "correct the path")
			return b.spark.jars
		}
		unseenWhy = cmp.Or(unseenWhy, err)
		if isOnNodes(item) {
			onNodes = append(onNodes, listed...)
		} else {
			uploaded = append(uploaded, listed...)
		}
	}
	entries, err := b.openLibraries(append(uploaded, onNodes...), s.origin(key))
	if err = cmp.Or(unseenWhy, err); err == nil {
		if !isSites {
			b.reportLeftOut(process, key, entries)
		}
		return entries
	}
	b.report(unseen(key, "Spark's jars on the cluster come from "+key, "they are taken to be those of the installation: "+err.Error()), process)
	return slices.Concat(b.spark.jars, slices.DeleteFunc(entries, func(entry link.Entry) bool { return slices.Contains(b.spark.jars, entry) }))
}

// reportLeftOut warns of a Spark that has been pruned, since its own code is presumed to work.
func (b *builder) reportLeftOut(process, key string, entries []link.Entry) {
	leftOut := slices.DeleteFunc(slices.Clone(b.spark.jars), func(own link.Entry) bool { return slices.Contains(entries, own) })
	if len(leftOut) == 0 || slices.ContainsFunc(leftOut, func(own link.Entry) bool { return isSparkCore(own.Source.Path) }) {
		return
	}
	draft := absent(key, fmt.Sprintf("leaves out %d of Spark's jars, such as %s", len(leftOut), filepath.Base(leftOut[0].Source.Path)))
	draft.Detail = "containers get no others, and whether Spark's own code needs them is not checked"
	b.report(draft, process)
}

// listLibraries lists the jars of one item of a setting.
func (b *builder) listLibraries(key, item string, isSites bool) ([]library, error) {
	if own := b.spark.jarsMatching(item); len(own) > 0 {
		return own, nil
	}
	if !b.isLiteral(item) || strings.Contains(item, "$") {
		return nil, errors.New("its value has a variable")
	}
	name, _ := splitLink(item)
	if isOnNodes(name) {
		return b.listOnNodes(path.Clean(strings.TrimPrefix(name, localScheme)))
	}
	file := b.locate(name)
	switch _, isHere := file.LocalPath(); {
	case isSites && !isHere:
		return nil, errors.New("what the defaults name is read only with --map")
	case key == yarnArchiveKey:
		return b.listArchive(file)
	case strings.ContainsAny(name, globCharacters):
		matches, err := file.Glob()
		if isSites && len(matches) == 0 { // a --map may stand for only a part of HDFS
			err = cmp.Or(err, fs.ErrNotExist)
		}
		return b.librariesAmong(matches, uploadedLibraries), err
	}
	if _, err := file.Stat(); err != nil {
		return nil, err
	}
	return b.librariesAmong([]remote.File{file}, uploadedLibraries), nil
}

// jarsMatching gives the installation's jars if an item is their wildcard, which vendors name to save the upload.
func (s *installation) jarsMatching(item string) (own []library) {
	wildcard, isLocal := strings.CutPrefix(item, localScheme)
	if !isLocal { // then it is a glob of Hadoop's, and not the JVM's wildcard
		wildcard = strings.TrimSuffix(wildcard, ".jar")
	}
	for _, entry := range s.jars {
		if entry.Wildcard == path.Clean(wildcard) {
			own = append(own, library{name: filepath.Base(entry.Source.Path)})
		}
	}
	return own
}

// listOnNodes reads a local: item as the JVM does, which knows no pattern but a final *.
func (b *builder) listOnNodes(element string) ([]library, error) {
	if jarscan.IsWildcard(element) {
		files, err := b.locate(localScheme + path.Dir(element)).List()
		return b.librariesAmong(files, element), err
	}
	if strings.Contains(element, "*") {
		return nil, nil
	}
	return []library{{name: path.Base(element), open: func() (*jarscan.Source, error) { return b.open(localScheme + element) }}}, nil
}

// listArchive gives the jars at the root of spark.yarn.archive.
func (b *builder) listArchive(file remote.File) (libraries []library, err error) {
	if _, err := file.Stat(); err != nil {
		return nil, err
	}
	if unpack.IsTar(file.Base()) {
		return nil, errors.New("a tar archive of that size takes too long to read")
	}
	archive, err := file.Open(b.request.Opener)
	if err != nil {
		return nil, err
	}
	for _, name := range archive.Files() {
		if jarscan.IsJarName(name) && !strings.Contains(name, "/") {
			libraries = append(libraries, library{name, uploadedLibraries, func() (*jarscan.Source, error) { return archive.Nested(name) }})
		}
	}
	return libraries, nil
}

func (b *builder) librariesAmong(files []remote.File, wildcard string) (libraries []library) {
	for _, file := range files {
		if jarscan.IsJarName(file.Base()) {
			libraries = append(libraries, library{file.Base(), wildcard, func() (*jarscan.Source, error) { return file.Open(b.request.Opener) }})
		}
	}
	return libraries
}

// openLibraries takes a jar with the name of one of the installation's for a copy of it, and reads
// only the others. Those are the user's additions, unless they make up another Spark.
func (b *builder) openLibraries(libraries []library, origin link.Origin) (entries []link.Entry, failure error) {
	own := map[string]link.Entry{}
	for _, entry := range b.spark.jars {
		own[filepath.Base(entry.Source.Path)] = entry
	}
	isAnotherSpark := slices.ContainsFunc(libraries, func(l library) bool { return isSparkCore(l.name) && own[l.name].Source == nil })
	for _, l := range libraries {
		if entry, isOwn := own[l.name]; isOwn {
			entries = append(entries, entry)
		} else if source, err := l.open(); err == nil {
			entries = append(entries, link.Entry{Source: source, Origin: origin, Platform: isAnotherSpark, Wildcard: l.wildcard})
		} else {
			failure = cmp.Or(failure, err)
		}
	}
	return entries, failure
}

// masterClass is the main class of the container that YARN starts first.
func masterClass(s settings) string {
	if s.isClusterMode() {
		return sparkPackage + "deploy/yarn/ApplicationMaster"
	}
	return sparkPackage + "deploy/yarn/ExecutorLauncher"
}

// lacksMaster reports whether a class path has lost the installation's application master.
func (b *builder) lacksMaster(entries []link.Entry, s settings) bool {
	has := func(entry link.Entry) bool { return entry.Source.HasClass(masterClass(s), b.release()) }
	return !slices.Equal(entries, b.spark.jars) && !slices.ContainsFunc(entries, has) && slices.ContainsFunc(b.spark.jars, has)
}

// reportMissingMaster ends the launch, since no other container is started.
func (b *builder) reportMissingMaster(process string, s settings) {
	key := librariesKey(s)
	detail := key + " takes the place of all of Spark's jars, and none of its own has that class"
	fix := "list Spark's jars there as hdfs:///FOLDER/*.jar or local:/FOLDER/*, and give your own to --jars"
	if key == yarnArchiveKey {
		detail = "containers take only the jars at the root of " + key + ", and none of those has that class"
		fix = "pack Spark's jars with no folder around them: jar cf0 spark-libs.jar -C $SPARK_HOME/jars ."
	}
	class := classfile.BinaryName(masterClass(s))
	b.refused = true
	b.report(engine.Draft{
		Rule: string(link.MissingClass), Certainty: engine.Certain, Subject: class, Throws: link.ClassNotFoundException,
		Who: "the " + yarnMasterName, Outcome: "not find its main class " + class, Detail: detail, Fixes: []finding.Fix{{Action: fix}},
	}, process)
}
