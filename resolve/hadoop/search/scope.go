package search

import (
	"cmp"
	"slices"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan/jdk"
)

// Scope says where to search, and where the classes come from that the searched jars only refer to.
type Scope struct {
	// Paths are jars, wars and folders. The default is the current folder.
	Paths []string
	// Platform is an installation's folder, a snapshot, a built-in name or "none". The default is the
	// Hadoop that the environment points to, else a built-in one.
	Platform string
	// Java is the JDK's release. The default is that of the environment's Java, else the newest known.
	Java int
	// Getenv reads the environment. If it is nil, the environment is empty.
	Getenv func(string) string
}

// supplier finds a class beyond the searched jars and says where it is from, or gives nil.
type supplier func(name string) (class *classfile.Class, from string)

func (w *world) surround(scope Scope) error {
	if scope.Getenv == nil {
		scope.Getenv = func(string) string { return "" }
	}
	openJDK := sync.OnceValues(func() (*jdk.API, error) {
		detected, _ := jdk.Detect(scope.Getenv)
		return jdk.Open(cmp.Or(scope.Java, detected, slices.Max(jdk.Releases())))
	})
	w.jdk = func(name string) (*classfile.Class, string) {
		api, err := openJDK()
		if err != nil {
			w.note(err)
			return nil, ""
		}
		class, _ := api.Class(name)
		return class, api.String()
	}
	w.platform = func(string) (*classfile.Class, string) { return nil, "" }
	return nil
}
