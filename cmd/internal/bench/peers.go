//go:build unix

package main

import (
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

// timedJava runs the Java libraries when they are timed. It is the newest JDK whose classes JarHC reads.
const timedJava = 21

// notFound is in every peer's report of a missing class.
const notFound = "not found"

//go:embed drivers
var drivers embed.FS

// A library is a peer that runs through a small program in the drivers folder.
type library struct{ name, coordinates, driver string }

var (
	classGraph     = library{"ClassGraph", "io.github.classgraph:classgraph:4.8.200", "bench.ClassGraphDriver"}
	jandex         = library{"Jandex", "io.smallrye:jandex:3.6.0", "bench.JandexDriver"}
	jarHC          = library{"JarHC", "org.jarhc:jarhc:2.2.2", "bench.JarHCDriver"}
	linkageChecker = library{
		"Linkage Checker", "com.google.cloud.tools:dependencies:1.5.15",
		"com.google.cloud.tools.opensource.classpath.LinkageCheckerDriver",
	}
)

func grep(args ...string) command {
	return command{name: "grep", args: append([]string{"grep"}, args...)}
}

func jdeps(java int, args ...string) (command, error) {
	tool, err := artifacts.JDKTool(java, "jdeps")
	return command{name: "jdeps", args: append([]string{tool}, args...), prints: notFound}, err
}

func timedJdeps(args ...string) (command, error) {
	const newest = 25
	return jdeps(newest, append([]string{"--multi-release", "base", "--missing-deps"}, args...)...)
}

// listing asks for these types and their subtypes.
func (l library) listing(jars, types []string) (command, error) {
	return l.command(timedJava, append([]string{joinPath(jars)}, types...)...)
}

// A request asks what is broken in the root jars. The class path includes them.
type request struct{ roots, classPath []string }

// checking writes the requests as Requests.java reads them.
func (l library) checking(java int, requests ...request) (command, error) {
	c, err := l.command(java)
	var lines strings.Builder
	for _, r := range requests {
		fmt.Fprintf(&lines, "%s\t%s\n", joinPath(r.roots), joinPath(r.classPath))
	}
	c.stdin, c.prints = lines.String(), notFound
	return c, err
}

// jarHCChecking names the release, and for Java 8, on which JarHC does not run, its runtime jars.
func jarHCChecking(java int, requests ...request) (command, error) {
	if java > 8 {
		c, err := jarHC.checking(java, requests...)
		c.args = append(c.args, strconv.Itoa(java))
		return c, err
	}
	home, err := artifacts.JDK(java)
	if err != nil {
		return command{}, err
	}
	runtime, err := expand(filepath.Join(home, "jre", "lib", "*"), filepath.Join(home, "jre", "lib", "ext", "*"))
	if err != nil {
		return command{}, err
	}
	c, err := jarHC.checking(timedJava, requests...)
	c.args = append(c.args, strconv.Itoa(java), joinPath(runtime))
	return c, err
}

func (l library) command(java int, args ...string) (command, error) {
	classPath, err := l.compile()
	if err != nil {
		return command{}, err
	}
	tool, err := artifacts.JDKTool(java, "java")
	return command{name: l.name, args: append([]string{tool, "-cp", classPath, l.driver}, args...)}, err
}

// compile fetches the library, and returns a class path that holds it and its driver.
func (l library) compile() (string, error) {
	libs, err := artifacts.Libs(l.coordinates)
	if err != nil {
		return "", err
	}
	jars := filepath.Join(libs, "*")
	sources := map[string]string{}
	for _, name := range []string{"Requests.java", strings.TrimPrefix(filepath.Ext(l.driver), ".") + ".java"} {
		source, err := drivers.ReadFile("drivers/" + name)
		if err != nil {
			return "", err
		}
		sources[name] = string(source)
	}
	dir, err := cached("driver", []any{l, sources}, func(dir string) error { return javac(dir, jars, sources) })
	return cases.JoinPath(dir, jars), err
}

// javac compiles sources, given by file name, into dir, for Java 8.
func javac(dir, classPath string, sources map[string]string) error {
	tool, err := artifacts.JDKTool(timedJava, "javac")
	if err != nil {
		return err
	}
	cmd := exec.Command(tool, "-J-XX:TieredStopAtLevel=1", "--release", "8", "-proc:none", "-cp", classPath, "-d", ".")
	cmd.Dir = dir
	for name, source := range sources {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(source), 0o644); err != nil {
			return err
		}
		cmd.Args = append(cmd.Args, name)
	}
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("javac: %w\n%s", err, out)
	}
	return nil
}
