// Package tool describes the programs of Hadoop's that jarscan knows by their main class: the file
// system shell, DistCp and streaming. It reads their arguments, and package model acts on those.
package tool

import (
	_ "embed"
	"path"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/texts"
)

// A Tool is one of Hadoop's programs.
type Tool struct {
	// Name is that of its subcommand.
	Name string
	// Main is the binary name of its main class.
	Main string
	// Module is the artifact that holds it, unless that is on every class path.
	Module string
	// packages hold the module's classes, in internal form.
	packages []string
}

// The tools.
var (
	Shell     = &Tool{Name: "fs", Main: "org.apache.hadoop.fs.FsShell"}
	DistCp    = &Tool{Name: "distcp", Main: "org.apache.hadoop.tools.DistCp", Module: "hadoop-distcp", packages: []string{DistCpPackage}}
	Streaming = &Tool{
		Name: "streaming", Main: "org.apache.hadoop.streaming.HadoopStreaming", Module: "hadoop-streaming",
		packages: []string{StreamingPackage, TypedBytesPackage},
	}

	// All lists them.
	All = []*Tool{Shell, DistCp, Streaming}
)

// The tools' packages, in internal form.
const (
	DistCpPackage     = "org/apache/hadoop/tools/"
	StreamingPackage  = "org/apache/hadoop/streaming/"
	TypedBytesPackage = "org/apache/hadoop/typedbytes/"
)

// The classes through which a driver runs a tool.
const (
	CopyClass        = DistCpPackage + "DistCp"
	CopyOptionsClass = DistCpPackage + "DistCpOptions"
	CopyBuilderClass = CopyOptionsClass + "$Builder"
	CopyParserClass  = DistCpPackage + "OptionsParser"
	StreamingClass   = StreamingPackage + "HadoopStreaming"
	StreamJobClass   = StreamingPackage + "StreamJob"
)

// RecordReaderKey names the class with which streaming's own input format reads.
const RecordReaderKey = "stream.recordreader.class"

// WithMain finds a tool by the binary name of its main class. It is nil for any other program.
func WithMain(class string) *Tool {
	return find(func(t *Tool) bool { return t.Main == class })
}

// InJarNamed finds the tool whose jar a path names, such as lib/hadoop-streaming-3.3.6.jar, or gives nil.
func InJarNamed(file string) *Tool {
	return find(func(t *Tool) bool {
		return t.Module != "" && strings.HasPrefix(path.Base(file), t.Module) && jarscan.IsJarName(file)
	})
}

func find(matches func(*Tool) bool) *Tool {
	if at := slices.IndexFunc(All, matches); at >= 0 {
		return All[at]
	}
	return nil
}

// Holds reports whether a class, by its internal name, lies in one of the tool's packages.
func (t *Tool) Holds(class string) bool { return texts.HasAnyPrefix(class, t.packages...) }

// IsEntry reports whether a class, by its internal name, is one through which a driver runs a tool.
func IsEntry(class string) bool {
	return slices.Contains([]string{CopyClass, CopyOptionsClass, CopyBuilderClass, CopyParserClass, StreamingClass, StreamJobClass}, class)
}

//go:generate go run jarscan/resolve/internal/gensnapshots tools tools.snapshot

//go:embed tools.snapshot
var embedded string

// SnapshotName is that of the embedded snapshot, which has a class path for each module.
const SnapshotName = "tools"

var builtIn = sync.OnceValue(func() *snapshot.Snapshot {
	file, err := snapshot.Embedded("tools.snapshot", embedded)
	var facts *snapshot.Snapshot
	if err == nil {
		facts, err = file.Load(SnapshotName)
	}
	if err != nil {
		panic(err)
	}
	return facts
})

// BuiltInJar holds the API of the tool's module, and stands in for a jar that is on the cluster alone.
func (t *Tool) BuiltInJar() *jarscan.Source { return builtIn().ClassPaths[t.Module][0].Source }
