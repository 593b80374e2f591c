package maven_test

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/internal/maven"
)

func write(t testing.TB, folder string, files map[string]string) {
	t.Helper()
	for name, content := range files {
		path := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o777); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

// names spells ARTIFACT:VERSION, in the group g, as XML.
func names(short string) string {
	artifact, version, hasVersion := strings.Cut(short, ":")
	if hasVersion {
		version = "<version>" + version + "</version>"
	}
	return "<groupId>g</groupId><artifactId>" + artifact + "</artifactId>" + version
}

func dep(short string, more ...string) string {
	return "<dependency>" + names(short) + strings.Join(more, "") + "</dependency>"
}

func needs(dependencies ...string) string {
	return "<dependencies>" + strings.Join(dependencies, "") + "</dependencies>"
}

func manages(dependencies ...string) string {
	return "<dependencyManagement>" + needs(dependencies...) + "</dependencyManagement>"
}

func excluding(artifact string) string {
	group := map[bool]string{true: "*", false: "g"}[artifact == "*"]
	return "<exclusions><exclusion><groupId>" + group + "</groupId><artifactId>" + artifact + "</artifactId></exclusion></exclusions>"
}

func parent(short string) string { return "<parent>" + names(short) + "</parent>" }

const (
	runtime  = "<scope>runtime</scope>"
	imported = "<type>pom</type><scope>import</scope>"
	listOnly = "<packaging>pom</packaging>"
	linux    = "<classifier>linux</classifier>"
)

// poms maps ARTIFACT:VERSION to the rest of its POM.
type poms map[string]string

// files lays the packages out as a Maven repository. Each has a main jar and one for linux, unless it only lists others.
func (p poms) files() map[string]string {
	files := map[string]string{}
	for short, body := range p {
		artifact, version, _ := strings.Cut(short, ":")
		path := "g/" + artifact + "/" + version + "/" + artifact + "-" + version
		files[path+".pom"] = "<project>" + names(short) + body + "</project>"
		if !strings.Contains(body, listOnly) {
			files[path+".jar"], files[path+"-linux.jar"] = short, short
		}
	}
	return files
}

func coordinates(shorts string) (packages []jarscan.Coordinates) {
	for short := range strings.FieldsSeq(shorts) {
		artifact, version, _ := strings.Cut(short, ":")
		packages = append(packages, jarscan.Coordinates{Group: "g", Artifact: artifact, Version: version})
	}
	return packages
}

// outcome lists the jars in order, or says "fail".
func outcome(r maven.Resolution) string {
	if len(r.Missing) > 0 {
		return "fail"
	}
	var jars []string
	for _, jar := range r.Jars {
		jars = append(jars, jar.FileName())
	}
	return shorten(strings.Join(jars, " "))
}

var shorten = strings.NewReplacer("g_", "", ".jar", "").Replace

// randomGraph makes a few modules in three versions each, which conflict at every turn.
func randomGraph(seed uint64) (p poms, packages string) {
	const modules = 7
	random := rand.New(rand.NewPCG(seed, 0))
	pick := func(module int) string { return fmt.Sprintf("%c:%d", 'a'+module, 1+random.IntN(3)) }
	p = poms{}
	for module := range modules {
		for version := 1; version <= 3; version++ {
			var dependencies, managed []string
			for _, other := range random.Perm(modules) {
				if other <= module {
					continue
				}
				excluded := excluding(string(rune('a' + other + 1 + random.IntN(2))))
				more := []string{"", "", "", "", "", "", runtime, runtime, excluded, excluded, excluding("*"), "<optional>true</optional>"}
				if chance := random.IntN(20); chance < 8 {
					dependencies = append(dependencies, dep(pick(other), more[random.IntN(len(more))]))
				} else if chance < 10 {
					managed = append(managed, dep(pick(other)))
				}
			}
			p[fmt.Sprintf("%c:%d", 'a'+module, version)] = manages(managed...) + needs(dependencies...)
		}
	}
	for _, module := range random.Perm(4)[:1+random.IntN(3)] {
		packages += pick(module) + " "
	}
	return p, packages
}
