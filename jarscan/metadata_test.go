package jarscan_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/jarscan"
)

func TestCoordinates(t *testing.T) {
	core := []string{"META-INF/maven/g/core/pom.properties", "#built\r\ngroupId=g\r\nartifactId=core\r\nversion=1.0\r\n"}
	both := append([]string{"META-INF/maven/g/core-api/pom.properties", "groupId=g\nartifactId=core-api\nversion=2.0"}, core...)
	for _, test := range []struct {
		name  string
		files []string
		want  string
	}{
		{"renamed.jar", core, "g:core:1.0"},
		{"core-1.0-shaded.jar", both, "g:core:1.0"},
		{"core-api-2.0.jar", both, "g:core-api:2.0"},
		{"job.jar", both, "job"},
		{"job-3.1.jar", core, "job:3.1"},
		{"lib/a.jar", []string{manifestFile, "Implementation-Version: 4.2\n"}, "a:4.2"},
		{"a-4.2-all.jar", []string{manifestFile, "Implementation-Version: 4.2\n"}, "a:4.2"},
		{"shaded-3.3.4.jar", []string{manifestFile, "Implementation-Version: 1.1.1\n"}, "shaded:3.3.4"},
		{"lib/log4j-over-slf4j-27.0-jre.jar", nil, "log4j-over-slf4j:27.0-jre"},
	} {
		if got := inMemory(test.name, jar(test.files...)).Coordinates().String(); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
	}
}

const pom = `<?xml version="1.0" encoding="ISO-8859-1"?>
<project xmlns="http://maven.apache.org/POM/4.0.0">
  <parent><groupId>g</groupId><artifactId>parent</artifactId><version>1</version></parent>
  <artifactId>core</artifactId><name>` + "\xE9" + `&oslash;</name>
  <properties><how>provided</how><loop>x${loop}</loop></properties>
  <dependencyManagement><dependencies>
    <dependency><groupId>m</groupId><artifactId>managed</artifactId><version>2</version><scope>test</scope></dependency>
  </dependencies></dependencyManagement>
  <dependencies>
    <dependency><groupId>${project.groupId}</groupId><artifactId>api</artifactId><version>${inherited}</version><scope>${how}</scope></dependency>
    <dependency><groupId>m</groupId><artifactId>managed</artifactId><optional> true </optional></dependency>
  </dependencies>
  <profiles><profile><id>fast</id><dependencies><dependency><artifactId>native</artifactId></dependency></dependencies></profile></profiles>
</project>`

func TestMetadata(t *testing.T) {
	got := inMemory("fat.jar", jar(
		"META-INF/maven/g/core/pom.xml", pom,
		"META-INF/maven/g/broken/pom.xml", "<project>",
		"META-INF/maven/g/huge/pom.xml", pom+strings.Repeat(" ", 1<<20),
		manifestFile, `Import-Package: a.b;a.c;version="[1,2)";resolution:="optional", d;version=1`+"\n",
	)).Metadata()
	type id = jarscan.Coordinates
	want := &jarscan.Metadata{
		Coordinates: id{Artifact: "fat"},
		POMs: []jarscan.POM{{
			Coordinates: id{"g", "core", "1"}, Parent: id{"g", "parent", "1"},
			Dependencies: []jarscan.Dependency{
				{Coordinates: id{"g", "api", "${inherited}"}, Scope: "provided"},
				{Coordinates: id{"m", "managed", "2"}, Scope: "test", Optional: true},
				{Coordinates: id{Artifact: "native"}, Profile: "fast"},
			},
		}},
		RequiredImports: []string{"d"}, OptionalImports: []string{"a/b", "a/c"},
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if module := must(opener(t).Open("../testdata/built/fixture-features/features.jar")).Metadata().Module; module == nil || module.Name != "demo.features" {
		t.Errorf("the module is %+v", module)
	}
}

func FuzzPOM(f *testing.F) {
	f.Add(pom)
	f.Add("<project><properties><a>${a}${a}</a></properties><version>${a}</version></project>")
	f.Fuzz(func(t *testing.T, text string) {
		if parsed, _ := jarscan.ParsePOM([]byte(text)); len(parsed.Version) > 100*len(text) {
			t.Errorf("the version has grown to %d bytes", len(parsed.Version))
		}
	})
}

func TestOversizedMetadata(t *testing.T) {
	for limit, manifest := range map[string]string{
		"a manifest": strings.Repeat("A: b\n", 4<<20), "a Class-Path": "Class-Path: a\n" + strings.Repeat("  a.jar\n", 1<<18),
	} {
		_, err := inMemory("a.jar", jar(manifestFile, manifest)).Manifest()
		wantError(t, err, jarscan.ErrTooLarge, limit)
	}
	_, err := inMemory("a.jar", jar(jarscan.ServicesFolder+"a.B", strings.Repeat("a.C\n", 1<<19))).Providers("a.B")
	wantError(t, err, jarscan.ErrTooLarge, "a provider list")
}
