package search

import (
	"errors"
	"os"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/jarscan/parallel"
)

// Scope says where to search, and where the classes come from that the searched jars only refer to.
type Scope struct {
	// Paths are jars, wars and folders. The default is the current folder.
	Paths []string
	// Platform supplies further classes, such as Hadoop's. It may be nil.
	Platform Platform
	// Java is the JDK's release. The default is that of the environment's Java, else the newest known.
	Java int
}

// Platform is the classes that a cluster provides. It must be safe for concurrent use.
// preflight.OpenPlatform gives a Hadoop's.
type Platform interface {
	// Class finds a class by its internal name. If there is none, the error is [jarscan.ErrNoClass].
	Class(name string) (*classfile.Class, error)
	// String names the platform in results.
	String() string
}

// supplier finds a class beyond the searched jars and says where it is from, or gives nil.
type supplier func(name string) (class *classfile.Class, from string)

// setSuppliers leaves the JDK unopened until it is needed, unless a release is named and may be wrong.
func (s *searcher) setSuppliers(scope Scope) (err error) {
	openJDK := sync.OnceValues(func() (Platform, error) { return jdk.OpenLocal(scope.Java, os.Getenv) })
	s.jdk = s.newSupplier(openJDK)
	s.platform = s.newSupplier(func() (Platform, error) { return scope.Platform, nil })
	if scope.Java != 0 {
		_, err = openJDK()
	}
	return err
}

func (s *searcher) newSupplier(open func() (Platform, error)) supplier {
	var classes parallel.Memo[string, *classfile.Class]
	return func(name string) (*classfile.Class, string) {
		origin, err := open()
		var class *classfile.Class
		if err == nil && origin != nil {
			class, err = classes.Get(name, func() (*classfile.Class, error) { return origin.Class(name) })
		}
		if err != nil && !errors.Is(err, jarscan.ErrNoClass) {
			s.addProblem(err)
		}
		if class == nil {
			return nil, ""
		}
		return class, origin.String()
	}
}
