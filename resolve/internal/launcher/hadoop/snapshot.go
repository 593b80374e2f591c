package hadoop

import (
	"cmp"
	"errors"
	"fmt"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/request"
	"maps"
	"slices"
)

// captureInstallation takes a snapshot of Hadoop, with the Oozie libraries of --sharelib. An Oozie
// server's own jars and settings are not captured.
func captureInstallation(r *request.Request, previous *launch.Captured) (*launch.Captured, error) {
	p, err := findInstallation(r, previous)
	switch {
	case err != nil:
		return nil, err
	case p.Guessed && previous != nil && r.Sharelib != "":
		return nil, errors.New("--sharelib needs a Hadoop installation: set HADOOP_HOME")
	case p.Guessed:
		return nil, nil
	}
	c, err := p.Conf()
	if err != nil {
		return nil, err
	}
	site := func() *conf.Configuration { return c }
	files := remote.New(remote.Options{Conf: site, Named: []string{r.Sharelib}, Getenv: r.Getenv, Dir: r.Dir})
	captured, err := captureWith(r, p, files)
	if err != nil {
		files.Close()
		return nil, err
	}
	captured.Close = func() { files.Close() } // a sharelib on HDFS is read while the snapshot is encoded
	return captured, nil
}

// findInstallation leaves Hadoop to the environment if --platform names the previous installation,
// and then to that installation's scripts.
func findInstallation(r *request.Request, previous *launch.Captured) (*platform.Platform, error) {
	p, err := platform.Resolve(r, platform.Options{})
	if previous == nil {
		return p, err
	}
	if errors.Is(err, platform.ErrNotHadoop) {
		p, err = platform.Resolve(r.WithPlatform(""), platform.Options{})
	}
	if err == nil && p.Guessed && previous.AfterScripts != nil {
		return platform.Resolve(previous.AfterScripts(r).WithPlatform(""), platform.Options{})
	}
	return p, err
}

func captureWith(r *request.Request, p *platform.Platform, files *remote.Files) (*launch.Captured, error) {
	sharelibs, err := openSharelibs(r, files)
	if err != nil {
		return nil, fmt.Errorf("--sharelib: %w", err)
	}
	captured := &launch.Captured{Description: p.String(), Sharelibs: slices.Sorted(maps.Keys(sharelibs))}
	if p.Unsure.Reason != "" {
		captured.Gaps = []string{p.Unsure.Reason}
	}
	detected, _ := jdk.Detect(r.Getenv)
	captured.Snapshot, err = p.Capture(cmp.Or(r.Java, p.Java, detected, p.UsualJava()), sharelibs)
	return captured, err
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
