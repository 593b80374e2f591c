package spark

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/request"
)

const (
	sparkPackage = "org/apache/spark/"
	// maxSampled bounds the classes that are read to tell whether a jar uses Spark.
	maxSampled = 300
	// anyRelease sees every class of a multi-release jar.
	anyRelease = 1000
)

// isSparkJob reports whether the target's own code refers to Spark.
func isSparkJob(r *request.Request) bool {
	jar, err := r.Opener.Open(r.Path(r.Target))
	if err != nil || strings.EqualFold(r.Platform, "none") {
		return false
	}
	entry := classfile.InternalName(namedMain(r, jar))
	names := ownClasses(jar, entry)
	return slices.ContainsFunc(names[:min(len(names), maxSampled)], func(name string) bool {
		data, _ := jar.Read(jar.ClassFile(name, anyRelease))
		return bytes.Contains(data, []byte(sparkPackage))
	})
}

func namedMain(r *request.Request, jar *jarscan.Source) string {
	if r.Main != "" {
		return r.Main
	}
	return manifestMain(jar)
}

func manifestMain(jar *jarscan.Source) string {
	manifest, err := jar.Manifest()
	if err != nil {
		return ""
	}
	return strings.TrimSpace(manifest.Get("Main-Class"))
}

// ownClasses lists the classes in the entry class's package tree, itself first. With no entry
// class it lists all but those of the platform's own libraries.
func ownClasses(jar *jarscan.Source, entry string) []string {
	var first, rest []string
	for _, name := range jar.ClassNames(anyRelease) {
		switch {
		case entry == "" && hasAnyPrefix(name, "scala/", "org/apache/hadoop/"):
		case strings.HasPrefix(name, entry):
			first = append(first, name)
		case strings.HasPrefix(name, classfile.PackageOf(entry)):
			rest = append(rest, name)
		}
	}
	return append(first, rest...)
}

func hasAnyPrefix(text string, prefixes ...string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(text, prefix) })
}

// submissionOf submits a job jar in local mode, where its libraries reach all of its code.
func submissionOf(r *request.Request) (submission, error) {
	jar, err := r.Opener.Open(r.Path(r.Target))
	if err != nil {
		return submission{}, err
	}
	s := submission{resource: r.Target, mainClasses: []string{namedMain(r, jar)}, options: []option{{"--master", "local"}}}
	if s.mainClasses[0] == "" {
		if s.mainClasses = sparkMains(jar); len(s.mainClasses) == 0 {
			return s, fmt.Errorf("%s has no main class that uses Spark: name one with --main", r.Target)
		}
	}
	var libs []string
	for _, lib := range r.Libs {
		if _, err := os.Stat(r.Path(lib)); err != nil {
			return s, fmt.Errorf("--lib: %w", err)
		}
		jars := jarscan.ExpandWildcard(filepath.Join(r.Path(lib), "*"))
		if len(jars) == 0 {
			jars = []string{lib}
		}
		libs = append(libs, jars...)
	}
	s.options = append(s.options, option{"--jars", strings.Join(libs, ",")})
	return s, nil
}

// sparkMains lists the classes with a main method whose packages use Spark.
func sparkMains(jar *jarscan.Source) []string {
	var mains []string
	usesSpark := map[string]bool{}
	for _, name := range ownClasses(jar, "") {
		data, _ := jar.Read(jar.ClassFile(name, anyRelease))
		if bytes.Contains(data, []byte(sparkPackage)) {
			usesSpark[classfile.PackageOf(name)] = true
		}
		if class, err := classfile.Parse(data); err == nil && slices.ContainsFunc(class.Methods, isMain) {
			mains = append(mains, classfile.BinaryName(name))
		}
	}
	return slices.DeleteFunc(mains, func(name string) bool { return !usesSpark[classfile.PackageOf(classfile.InternalName(name))] })
}

func isMain(m classfile.Member) bool {
	return m.Name == "main" && m.Descriptor == "([Ljava/lang/String;)V" && m.Flags.Has(classfile.Static)
}
