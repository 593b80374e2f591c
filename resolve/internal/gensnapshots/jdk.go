package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/resolvetest/artifacts"
)

// java8Jars are the boot class path and the extensions that every OpenJDK 8 has.
const java8Jars = `resources rt jsse jce charsets jfr ext/cldrdata ext/dnsns ext/jaccess ext/localedata
	ext/nashorn ext/sunec ext/sunjce_provider ext/sunpkcs11 ext/zipfs`

func encodeJDKs() ([]byte, error) {
	var opener jarscan.Opener
	var snapshots []*snapshot.Snapshot
	inherited := map[string]bool{}
	for _, release := range jdk.Releases() {
		s, err := describeJDK(&opener, release)
		if err == nil {
			err = addPublicAncestors(inherited, s)
		}
		if err != nil {
			return nil, fmt.Errorf("release %d: %w", release, err)
		}
		snapshots = append(snapshots, s)
	}
	// No other code can be in one of the JDK's packages, so it reaches the members of a
	// package-private class only through a public subclass.
	keep := func(c *classfile.Class, m *classfile.Member) bool {
		return inherited[c.Name] && isNameable(m) && !texts.HasAnyPrefix(c.Name, toolInternals...) &&
			(m.Flags.Has(visible) || m.Name == "<init>" || texts.HasAnyPrefix(c.Name, reflectedOn...))
	}
	return snapshot.Encode(snapshot.Options{
		KeepMember: keep, OmitChecksums: true, AlsoKeep: []string{jdk.Java8Packages},
		BlockSize: smallBlocksFor(32<<10, "java/io", "java/lang", "java/math", "java/net", "java/nio", "java/security",
			"java/sql", "java/text", "java/time", "java/util", "javax/management", "javax/security", "sun/misc"),
	}, snapshots...)
}

var (
	// reflectedOn are the packages whose hidden members libraries reach for.
	reflectedOn = []string{"java/", "sun/misc/", "sun/nio/ch/", "jdk/internal/misc/"}
	// toolInternals are large packages that no release opens to a class path.
	toolInternals = []string{
		"org/graalvm/", "jdk/vm/", "sun/jvm/hotspot/", "jdk/javadoc/internal/", "jdk/internal/classfile/",
		"jdk/internal/jshell/", "jdk/internal/org/jline/", "jdk/tools/", "jdk/jpackage/",
	}
)

func describeJDK(opener *jarscan.Opener, release int) (*snapshot.Snapshot, error) {
	home, err := artifacts.JDK(release)
	if err != nil {
		return nil, err
	}
	s := &snapshot.Snapshot{
		Name: strconv.Itoa(release), Kind: "jdk", Java: release, ClassPaths: map[string][]snapshot.Entry{},
	}
	list := listModules
	if release == 8 {
		list = listJars
	}
	parts, err := list(home, release)
	if err != nil {
		return nil, err
	}
	for _, p := range parts {
		source, err := opener.Open(p.location)
		if err != nil {
			return nil, err
		}
		s.ClassPaths[p.group] = append(s.ClassPaths[p.group], snapshot.Entry{Path: p.name, Source: source})
	}
	return s, nil
}

// jdkPart is a module or a jar, and the class path that it belongs to.
type jdkPart struct{ name, location, group string }

func listJars(home string, _ int) ([]jdkPart, error) {
	var parts []jdkPart
	for name := range strings.FieldsSeq(java8Jars) {
		parts = append(parts, jdkPart{name + ".jar", filepath.Join(home, "jre", "lib", name+".jar"), jdk.DefaultModules})
	}
	return parts, nil
}

// listModules unpacks the run-time image, and asks the JVM itself which modules it resolves.
func listModules(home string, release int) ([]jdkPart, error) {
	image, err := artifacts.Cached(fmt.Sprintf("jdk%d-classes", release), home, func(dir string) error {
		return exec.Command(filepath.Join(home, "bin", "jimage"),
			"extract", "--dir", dir, filepath.Join(home, "lib", "modules")).Run()
	})
	if err != nil {
		return nil, err
	}
	resolution, err := exec.Command(filepath.Join(home, "bin", "java"), "--show-module-resolution", "-version").Output()
	if err != nil {
		return nil, err
	}
	modules, err := os.ReadDir(image)
	var parts []jdkPart
	for _, module := range modules {
		group := jdk.OptionalModules
		if strings.Contains(string(resolution), " jrt:/"+module.Name()+"\n") {
			group = jdk.DefaultModules
		}
		if module.IsDir() {
			parts = append(parts, jdkPart{module.Name(), filepath.Join(image, module.Name()), group})
		}
	}
	return parts, err
}

// addPublicAncestors marks the public classes and all their supertypes.
func addPublicAncestors(marked map[string]bool, s *snapshot.Snapshot) error {
	headers := map[string]*classfile.Class{}
	for _, entries := range s.ClassPaths {
		for _, entry := range entries {
			for _, name := range entry.Source.ClassNames(s.Java) {
				header, err := entry.Source.ClassHeader(name, s.Java)
				if err != nil {
					return err
				}
				headers[name] = header
			}
		}
	}
	var mark func(name string)
	mark = func(name string) {
		if header := headers[name]; header != nil {
			marked[name] = true
			for _, super := range append(header.Interfaces, header.Super) {
				mark(super)
			}
		}
	}
	for name, header := range headers {
		if header.Flags.Has(classfile.Public) {
			mark(name)
		}
	}
	return nil
}
