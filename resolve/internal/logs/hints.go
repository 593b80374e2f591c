package logs

import (
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// Hint is what a failure usually means, and what to look at, when there is only the log to go by.
type Hint struct {
	Kinds []link.Kind
	// Prefixes start the subject. None stands for any subject.
	Prefixes []string
	// Processes names the JVMs. None stands for any JVM.
	Processes     []string
	Cause, Advice string
	// Local, if set, takes this hint's place for a NoClassDefFoundError in local mode.
	Local *Hint
}

// The kinds of failure that say that a class is absent, and that it is of another version.
var (
	Absent     = []link.Kind{link.MissingClass}
	Mismatched = []link.Kind{
		link.MissingMethod, link.MissingField, link.IncompatibleChange, link.AbstractMethod, link.AbstractClass,
		link.IllegalAccess, link.UnverifiableClass,
	}
)

// generalHints hold on any platform.
var generalHints = []Hint{{
	Kinds: append(Absent, Mismatched...), Prefixes: []string{"scala."},
	Cause:  "the code was compiled for another Scala binary version than runs it, or Scala's library is absent",
	Advice: "compare the _2.11, _2.12 or _2.13 in your artifacts' names with the cluster's scala-library jar",
}, {
	Kinds: Absent, Prefixes: []string{"javax.xml.bind.", "javax.activation.", "javax.xml.ws."},
	Cause:  "Java 11 took this API out of the JDK",
	Advice: "add a jar of the API, or run on Java 8",
}, {
	Kinds: []link.Kind{link.MissingMethod}, Prefixes: []string{"java."},
	Cause:  "the code was compiled against a newer JDK than runs it",
	Advice: "compile with javac --release set to the cluster's Java; -source and -target are not enough",
}, {
	Kinds: []link.Kind{link.IllegalAccess}, Prefixes: []string{"sun.", "java.", "jdk.", "com.sun."},
	Cause:  "from Java 16 the JDK's internals are closed to the class path",
	Advice: "give the JVM --add-opens MODULE/PACKAGE=ALL-UNNAMED, or use a release of the library that supports this Java",
}, {
	Kinds: Mismatched, Prefixes: []string{"com.google.", "com.fasterxml.", "org.codehaus.jackson.", "org.apache.http.", "org.apache.commons.", "io.netty."},
	Cause:  "another version of the library was loaded than the caller was compiled against; Hadoop and Spark bring their own, which wins",
	Advice: "relocate your copy when you build the jar, or build against the cluster's version",
}, {
	Kinds:  Mismatched,
	Cause:  "another version of the class was loaded than the caller was compiled against",
	Advice: "find the jars that hold the class with jarscan find, and keep only the version that the caller needs",
}, {
	Kinds: Absent,
	Cause: "no jar on this JVM's class path has it, or its name is misspelt",
}}

// Meaning says what one of the log's failures usually means, and what to look at. Either is empty
// where there is no more to say than the failure's kind does.
func (l *Log) Meaning(f *Failure) (cause, advice string) {
	hints := slices.Concat(l.dialect.Hints, generalHints)
	// What is missing tells more than where it is missing.
	at := slices.IndexFunc(hints, func(h Hint) bool { return h.Prefixes != nil && h.fits(f) })
	if at < 0 {
		at = slices.IndexFunc(hints, func(h Hint) bool { return h.fits(f) })
	}
	if at < 0 {
		return "", ""
	}
	hint := hints[at]
	if l.Local && hint.Local != nil && f.Throws == classfile.BinaryName(link.NoClassDefFoundError) {
		hint = *hint.Local
	}
	return hint.Cause, hint.Advice
}

func (h Hint) fits(f *Failure) bool {
	failed := func(process string) bool { return slices.Contains(f.Processes, process) }
	return slices.Contains(h.Kinds, f.Kind) && (h.Prefixes == nil || texts.HasAnyPrefix(f.Subject, h.Prefixes...)) &&
		(h.Processes == nil || slices.ContainsFunc(h.Processes, failed))
}
