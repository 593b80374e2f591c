package preflight

import (
	"errors"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/spark"
	"jarscan/resolve/request"
)

// Platform supplies the classes of a Hadoop or a Spark to package search. It is safe for concurrent use.
type Platform struct {
	opener  *jarscan.Opener
	resolve func() (*platformJars, error)
}

type platformJars struct {
	name    string
	sources []*jarscan.Source
	// release picks among the classes of a multi-release jar.
	release int
}

// OpenPlatform gives the Hadoop or Spark that options name; else the Hadoop that the environment points to, or
// a built-in one. The options need no Target or Command. A named one is opened at once, to refuse a
// wrong name, and any other only when a class is asked for.
func OpenPlatform(options request.Options) (*Platform, error) {
	options.Target = "."
	r, err := request.New(options)
	if err != nil {
		return nil, err
	}
	p := &Platform{opener: r.Opener, resolve: sync.OnceValues(func() (*platformJars, error) { return findPlatformJars(r) })}
	if options.Platform != "" || options.PlatformClassPath != "" {
		if _, err := p.resolve(); err != nil {
			p.Close()
			return nil, err
		}
	}
	return p, nil
}

func findPlatformJars(r *request.Request) (*platformJars, error) {
	hadoop, err := platform.Resolve(r, platform.Options{})
	if err == nil {
		return &platformJars{hadoop.String(), hadoop.Sources(), hadoop.UsualJava()}, nil
	}
	named, _ := spark.Named(r)
	if named == nil {
		return nil, err
	}
	jars := &platformJars{name: named.Name, release: launch.UsualRelease}
	for _, entry := range named.Entries {
		jars.sources = append(jars.sources, entry.Source)
	}
	return jars, nil
}

// Class finds a class by its internal name. If there is none, the error is [jarscan.ErrNoClass].
func (p *Platform) Class(name string) (*classfile.Class, error) {
	jars, err := p.resolve()
	if err != nil {
		return nil, err
	}
	for _, source := range jars.sources {
		if class, err := source.Class(name, jars.release); !errors.Is(err, jarscan.ErrNoClass) {
			return class, err
		}
	}
	return nil, jarscan.ErrNoClass
}

func (p *Platform) String() string {
	jars, err := p.resolve()
	if err != nil {
		return "an unreadable platform"
	}
	return jars.name
}

// Close releases the platform's files.
func (p *Platform) Close() { p.opener.Close() }
