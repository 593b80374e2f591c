package builtfor_test

import (
	"archive/zip"
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/internal/builtfor"
)

func zipOf(t *testing.T, files map[string]string) string {
	t.Helper()
	var data bytes.Buffer
	w := zip.NewWriter(&data)
	for name, content := range files {
		if f, err := w.Create(name); err != nil {
			t.Fatal(err)
		} else {
			fmt.Fprint(f, content)
		}
	}
	w.Close()
	return data.String()
}

func TestJar(t *testing.T) {
	const (
		dependencies = `<dependencies>
			<dependency><groupId>org.apache.spark</groupId><artifactId>spark-sql_2.12</artifactId><version>${spark}</version><scope>provided</scope></dependency>
			<dependency><groupId>org.example</groupId><artifactId>sdk</artifactId><version>${sdk}</version></dependency>
			<dependency><groupId>org.example</groupId><artifactId>extra</artifactId><version>1</version><optional>true</optional></dependency>
			</dependencies>`
		properties = "<properties><spark>3.4.0</spark><sdk>1.12</sdk></properties>"
		name       = "<groupId>io.lake</groupId><artifactId>lake-core_2.12</artifactId><version>2.4.0</version>"
		pom        = "<project>" + name + properties + dependencies + "</project>"
		child      = "<project><parent><groupId>io.lake</groupId><artifactId>top</artifactId><version>7</version></parent>" + name + dependencies + "</project>"
		file       = "lake-core_2.12-2.4.0"
		inMaven    = "repository/io/lake/lake-core_2.12/2.4.0/" + file
		inIvy      = "ivy/cache/io.lake/lake-core_2.12/"
		inJar      = "META-INF/maven/io.lake/lake-core_2.12/pom.xml"
		known      = "{3.4 2.12 } [org.example:sdk:1.12]"
	)
	bare := zipOf(t, map[string]string{"META-INF/MANIFEST.MF": "Implementation-Title: lake-core\nImplementation-Vendor-Id: io.lake\n"})
	inheriting := zipOf(t, map[string]string{inJar: child})
	for _, test := range []struct {
		name, path, jar string
		others          map[string]string
		want            string
	}{
		{"no POM", file, bare, nil, "{ 2.12 } []"},
		{"beside it", file, bare, map[string]string{file + ".pom": pom}, known},
		{"in its repository", inMaven, bare, map[string]string{inMaven + ".pom": child, "repository/io/lake/top/7/top-7.pom": "<project>" + properties + "</project>"}, known},
		{"in its Ivy cache", inIvy + "jars/" + file, bare, map[string]string{inIvy + "ivy-2.4.0.xml.original": pom}, known},
		{"retrieved by Ivy", "ivy/jars/io.lake_" + file, bare, map[string]string{inIvy + "ivy-2.4.0.xml.original": pom}, known},
		{"in the user's cache", file, bare, map[string]string{"m2/" + inMaven + ".pom": pom}, known},
		{"embedded", file, zipOf(t, map[string]string{inJar: pom}), nil, known},
		{"without its parent", file, inheriting, nil, "{ 2.12 } [org.example:sdk]"},
		{"with its parent", file, inheriting, map[string]string{"m2/repository/io/lake/top/7/top-7.pom": "<project>" + properties + "</project>"}, known},
		{"with a notice", file, zipOf(t, map[string]string{inJar: child, "META-INF/DEPENDENCIES": " - SDK org.example:sdk:jar:1.12\n"}), nil, "{ 2.12 } [org.example:sdk:1.12]"},
	} {
		folder := t.TempDir()
		write := func(name, content string) {
			path := filepath.Join(folder, name)
			if os.MkdirAll(filepath.Dir(path), 0o777) != nil || os.WriteFile(path, []byte(content), 0o666) != nil {
				t.Fatal("cannot write", path)
			}
		}
		write(test.path+".jar", test.jar)
		for name, content := range test.others {
			write(name, content)
		}
		jar, err := new(jarscan.Opener).Open(filepath.Join(folder, test.path+".jar"))
		if err != nil {
			t.Fatal(err)
		}
		cache := filepath.Join(folder, "m2/repository")
		if got := fmt.Sprint(builtfor.Jar(jar, cache), builtfor.Needs(jar, cache)); got != test.want {
			t.Errorf("%s: got %s, want %s", test.name, got, test.want)
		}
		if got := builtfor.Label(jar); got != "lake-core 2.4.0" {
			t.Errorf("%s: the label is %s", test.name, got)
		}
	}
}
