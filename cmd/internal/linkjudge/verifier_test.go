//go:build conformance

package linkjudge

import (
	"flag"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/resolvetest/artifacts"
)

var classesPerJar = flag.Int("classes", 80, "how many classes of each library to link")

// Each class path starts with the jar under test. Between them they have class files of Java 1.1
// to 8, from javac and scalac, with subroutines and without.
var libraries = [][]string{
	{"antlr-2.7.7"}, {"xercesImpl-2.9.1"}, {"log4j-1.2.17"}, {"commons-collections-3.2.2"}, {"jetty-6.1.26", "jetty-util-6.1.26"},
	{"guava-14.0.1"}, {"ivy-2.4.0"}, {"scala-library-2.11.12"}, {"netty-all-4.1.47.Final"},
	{"jackson-databind-2.6.7.3", "jackson-core-2.6.7"}, {"spark-core_2.11-2.4.6", "scala-library-2.11.12"},
}

func TestVerifierLoadsWhatHotSpotDoes(t *testing.T) {
	j, folder := newJudge(t), artifacts.Must(artifacts.SparkJars(2))
	var opener jarscan.Opener
	defer opener.Close()
	for _, release := range []int{8, 21} {
		var questions, predictions []string
		java := api(release)
		for _, jars := range libraries {
			loader, paths := &link.Loader{Name: "library", Parent: &link.Loader{}}, ""
			for _, jar := range jars {
				source := artifacts.Must(opener.Open(filepath.Join(folder, jar+".jar")))
				loader.Entries, paths = append(loader.Entries, link.Entry{Source: source}), paths+"\t"+source.Path
			}
			names := loader.Entries[0].Source.ClassNames(release)
			for i := 0; i < len(names); i += len(names) / *classesPerJar + 1 {
				questions = append(questions, "link\t"+classfile.BinaryName(names[i])+paths)
				predictions = append(predictions, loadedByLinking(link.NewVM(link.Options{Java: java}), loader, names[i]))
			}
		}
		for i, real := range j.ask(t, release, questions) {
			// HotSpot verifies methods in the order of their names' addresses, so which of several
			// absent classes it meets first is down to chance.
			bothMiss := strings.HasPrefix(real, "NoClassDefFoundError") && strings.HasPrefix(predictions[i], "NoClassDefFoundError")
			if real != predictions[i] && !bothMiss {
				t.Errorf("Java %d, %s: only predicted %v; only real %v", release, strings.Fields(questions[i])[1],
					wordsOnlyIn(predictions[i], real), wordsOnlyIn(real, predictions[i]))
			}
		}
		t.Logf("Java %d: %d classes", release, len(questions))
	}
}

func loadedByLinking(vm *link.VM, loader *link.Loader, name string) string {
	class, failure := vm.Load(loader, name)
	if failure == nil {
		failure = class.Reflect(link.PublicConstructors)
	}
	if failure != nil {
		return linktest.Outcome(failure)
	}
	var names []string
	for _, loaded := range vm.Classes {
		if loaded.Entry != nil {
			names = append(names, loaded.String())
		}
	}
	slices.Sort(names)
	return "loaded " + strings.Join(names, " ")
}

func wordsOnlyIn(text, other string) []string {
	others := strings.Fields(other)
	return slices.DeleteFunc(strings.Fields(text), func(word string) bool { return slices.Contains(others, word) })
}
