// Package capture makes a snapshot of this machine's cluster, to check against elsewhere.
//
// [Prepare] asks the packages for Hadoop and Spark what their installations hold, and encodes that as one
// file. An Oozie server's own jars and settings are not captured, only its shared libraries.
package capture

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/hadoop/remote"
	"jarscan/resolve/request"
	"jarscan/resolve/spark"
)

// Snapshot is an encoded snapshot, and its description.
type Snapshot struct {
	finding.Snapshot
	data []byte
}

// Save writes the snapshot to its file. If ctx ends first, nothing is left of it.
func (result *Snapshot) Save(ctx context.Context) error {
	return snapshot.SaveContext(ctx, result.File, result.data)
}

// Prepare captures the Hadoop and Spark that options name, or that the environment points to, for
// the file at path. It writes nothing.
func Prepare(path string, options request.Options) (*Snapshot, error) {
	if err := snapshot.CheckReplaceable(path); err != nil {
		return nil, err
	}
	options.Target = "."
	r, err := request.New(options)
	if err != nil {
		return nil, err
	}
	defer r.Opener.Close()
	result := &Snapshot{Snapshot: finding.Snapshot{File: path}}
	sparkSnapshot, description, err := spark.Capture(r, r.Java)
	if err != nil {
		return nil, err
	}
	var snapshots []*snapshot.Snapshot
	if sparkSnapshot != nil {
		snapshots = append(snapshots, sparkSnapshot)
		result.Platforms = []string{description}
		result.Java = sparkSnapshot.Java
	}
	p, err := findHadoop(r, sparkSnapshot != nil)
	switch {
	case err != nil:
		return nil, err
	case p.Guessed && sparkSnapshot == nil:
		return nil, errors.New("found no installation to capture: set HADOOP_HOME or SPARK_HOME, or give --platform or --platform-cp")
	case p.Guessed && r.Sharelib != "":
		return nil, errors.New("--sharelib needs a Hadoop installation: set HADOOP_HOME")
	case p.Guessed:
		return result, result.encode(snapshots...)
	}
	files, err := reach(r, p)
	if err != nil {
		return nil, err
	}
	defer files.Close() // a sharelib on HDFS is read while the snapshot is encoded
	hadoop, err := result.captureHadoop(r, p, files)
	if err != nil {
		return nil, err
	}
	return result, result.encode(append(snapshots, hadoop)...)
}

// findHadoop leaves Hadoop to the environment if --platform names Spark, and then to spark-env.sh.
func findHadoop(r *request.Request, hasSpark bool) (*platform.Platform, error) {
	p, err := platform.Resolve(r, platform.Options{})
	if hasSpark && errors.Is(err, platform.ErrNotHadoop) {
		p, err = platform.Resolve(r.WithPlatform(""), platform.Options{})
	}
	if hasSpark && err == nil && p.Guessed {
		return platform.Resolve(spark.ForHadoop(r).WithPlatform(""), platform.Options{})
	}
	return p, err
}

func (result *Snapshot) captureHadoop(r *request.Request, p *platform.Platform, files *remote.Files) (*snapshot.Snapshot, error) {
	sharelibs, err := openSharelibs(r, files)
	if err != nil {
		return nil, fmt.Errorf("--sharelib: %w", err)
	}
	detected, _ := jdk.Detect(r.Getenv)
	result.Java = cmp.Or(r.Java, p.Java, detected, p.UsualJava())
	result.Platforms = append(result.Platforms, p.String())
	result.Sharelibs = slices.Sorted(maps.Keys(sharelibs))
	if p.Unsure != "" {
		result.Gaps = append(result.Gaps, p.Unsure)
	}
	return p.Capture(result.Java, sharelibs)
}

// reach gives access to the file systems that the platform's configuration or --sharelib names.
func reach(r *request.Request, p *platform.Platform) (*remote.Files, error) {
	c, err := p.Conf()
	site := func() *conf.Configuration { return c }
	return remote.New(remote.Options{Conf: site, Named: []string{r.Sharelib}, Getenv: r.Getenv, Dir: r.Dir}), err
}

func openSharelibs(r *request.Request, files *remote.Files) (map[string][]platform.Entry, error) {
	if r.Sharelib == "" {
		return nil, nil
	}
	folders, err := platform.Sharelibs(files.LocateLocal(r.Sharelib, ""))
	libraries := map[string][]platform.Entry{}
	for _, name := range slices.Sorted(maps.Keys(folders)) {
		if libraries[name], err = platform.OpenSharelib(folders[name], r.Opener); err != nil {
			break
		}
	}
	return libraries, err
}

func (result *Snapshot) encode(snapshots ...*snapshot.Snapshot) error {
	if _, err := jdk.Open(result.Java); err != nil {
		return err
	}
	entries := map[string]snapshot.Entry{}
	for _, s := range snapshots {
		for _, classPath := range s.ClassPaths {
			for _, entry := range classPath {
				entries[entry.Path] = entry
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if entry := entries[name]; entry.Source != nil {
			result.Sources++
		} else if entry.Problem != "" {
			result.Gaps = append(result.Gaps, name+": "+entry.Problem)
		}
	}
	missed := map[*jarscan.Source]bool{}
	data, err := snapshot.Encode(snapshot.Options{Missed: func(source *jarscan.Source, err error) {
		if !missed[source] { // the first of each jar stands for the rest
			missed[source] = true
			result.Gaps = append(result.Gaps, err.Error())
		}
	}}, snapshots...)
	result.data = data
	result.Size = len(data)
	return err
}
