//go:build linux && !race

package main

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"syscall"

	"jarscan/resolve/link/linktest"
)

// An entry of a jar. If size is set, the jar's directory gives that in place of the true size.
type entry struct {
	name string
	data []byte
	size uint64
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func pack(entries ...[]entry) []byte {
	var out bytes.Buffer
	jar := zip.NewWriter(&out)
	for _, e := range slices.Concat(entries...) {
		if e.size > 0 {
			must(jar.CreateRaw(&zip.FileHeader{Name: e.name, Method: zip.Deflate, UncompressedSize64: e.size}))
		} else {
			must(must(jar.Create(e.name)).Write(e.data))
		}
	}
	must(0, jar.Close())
	return out.Bytes()
}

func assembled(text string) (entries []entry) {
	classes := linktest.Assemble(text)
	for _, name := range slices.Sorted(maps.Keys(classes)) {
		entries = append(entries, entry{name: name + ".class", data: classes[name]})
	}
	return entries
}

// soundJob is the sample job with its library, and app.Main, which needs only the JDK.
func soundJob() []entry {
	entries := assembled("public class app/Main\n" + mainMethod)
	for _, path := range []string{"job.jar", "lib/text.jar"} {
		jar := must(zip.OpenReader("../../testdata/sample/" + path))
		for _, file := range jar.File {
			entries = append(entries, entry{name: file.Name, data: must(fs.ReadFile(jar, file.Name))})
		}
		jar.Close()
	}
	return entries
}

const mainMethod = "public static main ([Ljava/lang/String;)V:"

// mains gives both main classes one text. Since the last entry of a name wins, they replace the sound ones.
func mains(header, code string) []entry {
	return assembled(fmt.Sprintf("public class app/Main %[1]s\n%[2]s\npublic class sample/WordCount %[1]s\n%[2]s", header, mainMethod+code))
}

// A badInput fills a lib folder.
type badInput func(lib string)

func put(path string, data []byte) { must(0, os.WriteFile(path, data, 0o644)) }

// jobWith makes lib/job.jar of the sound job and further entries.
func jobWith(more ...entry) badInput {
	return func(lib string) { put(lib+"/job.jar", pack(soundJob(), more)) }
}

func manifest(text string) entry { return entry{name: "META-INF/MANIFEST.MF", data: []byte(text)} }

func hugeClasses() badInput {
	return jobWith(entry{name: "app/Main.class", size: 1 << 30}, entry{name: "sample/WordCount.class", size: 1 << 30})
}

func hugeTotal() badInput {
	var entries []entry
	for i := range 70 {
		entries = append(entries, entry{name: fmt.Sprintf("big/C%d.class", i), size: 60 << 20})
	}
	return jobWith(entries...)
}

// hugeDirectory is a sparse file whose end record tells of a directory of millions of entries.
func hugeDirectory(lib string) {
	const size, directorySizeAt = 256 << 20, 12
	end := pack()
	binary.LittleEndian.PutUint32(end[directorySizeAt:], size)
	file := must(os.Create(lib + "/job.jar"))
	defer file.Close()
	must(file.WriteAt(end, size))
}

// nested is a job with width jars in each jar, to a depth.
func nested(width, depth int) badInput {
	var level []entry
	for range depth {
		inner := pack(level)
		level = nil
		for i := range width {
			level = append(level, entry{name: fmt.Sprintf("lib/%d.jar", i), data: inner})
		}
	}
	return jobWith(level...)
}

func cyclicHierarchy() badInput {
	return jobWith(append(mains("extends a/B", ""), assembled("public class a/B extends a/C\npublic class a/C extends a/B")...)...)
}

func endlessLoop() badInput {
	entries := mains("java 5", "null, null, pop, pop")
	for i, e := range entries {
		const nullNullPopPop, gotoSelf = "\x01\x01\x57\x57", "\xa7\x00\x00\x00"
		entries[i].data = bytes.Replace(e.data, []byte(nullNullPopPop), []byte(gotoSelf), 1)
	}
	return jobWith(entries...)
}

func strayNames() badInput {
	stray := assembled("public class Stray")[0].data
	return jobWith(slices.Concat([]entry{{name: "app/Main.class", data: []byte("text")}}, soundJob(),
		[]entry{{name: "../../Stray.class", data: stray}, {name: "lib/../../../stray.jar", data: pack()}})...)
}

func escapesInNames(lib string) {
	const escape = "\x1bc\a\u009b"
	jobWith(slices.Concat(mains("", "invokestatic gone/"+escape+".run ()V"), assembled("public class sample/WordCount"+escape))...)(lib)
	put(lib+"/"+escape+".jar", pack(assembled("public class app/Main"+escape)))
}

func classPathLoop(lib string) {
	jobWith(manifest("Class-Path: job.jar other.jar again/job.jar\n"))(lib)
	put(lib+"/other.jar", pack([]entry{manifest("Class-Path: job.jar again/other.jar\n")}))
	must(0, os.Symlink(".", lib+"/again"))
}

func linkLoop(lib string)  { must(0, os.Symlink("job.jar", lib+"/job.jar")) }
func namedPipe(lib string) { must(0, syscall.Mkfifo(lib+"/job.jar", 0o644)) }

func pipeAmongJars(lib string) {
	jobWith()(lib)
	must(0, syscall.Mkfifo(lib+"/pipe.jar", 0o644))
}

func unreadable(lib string) {
	jobWith()(lib)
	must(0, os.Chmod(lib+"/job.jar", 0))
}

func manyJars(lib string) {
	jobWith()(lib)
	for i := range 3 * maxOpenFiles {
		put(fmt.Sprintf("%s/%d.jar", lib, i), pack(assembled(fmt.Sprintf("public class many/C%d", i))))
	}
}
