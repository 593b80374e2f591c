package preflight

import (
	"errors"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

// Platform supplies a Hadoop's classes to package search. It is safe for concurrent use.
type Platform struct {
	opener  *jarscan.Opener
	resolve func() (*platform.Platform, error)
}

// OpenPlatform gives the Hadoop that options name; else the one that the environment points to, or
// a built-in one. The options need no Target or Command. A named one is opened at once, to refuse a
// wrong name, and any other only when a class is asked for.
func OpenPlatform(options request.Options) (*Platform, error) {
	options.Target = "."
	r, err := request.New(options)
	if err != nil {
		return nil, err
	}
	p := &Platform{opener: r.Opener}
	p.resolve = sync.OnceValues(func() (*platform.Platform, error) { return platform.Resolve(r, platform.Options{}) })
	if options.Platform != "" || options.PlatformClassPath != "" {
		if _, err := p.resolve(); err != nil {
			p.Close()
			return nil, err
		}
	}
	return p, nil
}

// Class finds a class by its internal name. If there is none, the error is [jarscan.ErrNoClass].
func (p *Platform) Class(name string) (*classfile.Class, error) {
	hadoop, err := p.resolve()
	if err != nil {
		return nil, err
	}
	for _, source := range hadoop.Sources() {
		if class, err := source.Class(name, hadoop.UsualJava()); !errors.Is(err, jarscan.ErrNoClass) {
			return class, err
		}
	}
	return nil, jarscan.ErrNoClass
}

func (p *Platform) String() string {
	hadoop, err := p.resolve()
	if err != nil {
		return "an unreadable platform"
	}
	return hadoop.String()
}

// Close releases the platform's files.
func (p *Platform) Close() { p.opener.Close() }
