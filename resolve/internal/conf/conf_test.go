package conf_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/tools/txtar"

	"jarscan/resolve/internal/conf"
)

func property(value string) string {
	return "<property><name>k</name><value>" + value + "</value></property>"
}

func resource(body string) string {
	return `<configuration xmlns:xi="http://www.w3.org/2001/XInclude">` + body + "</configuration>"
}

// load parses site.xml, which may include its neighbours part.xml and loop.xml.
func load(t *testing.T, text string) (*conf.Configuration, error) {
	dir := t.TempDir()
	for name, content := range map[string]string{
		"site.xml": text, "part.xml": resource(property("included")), "loop.xml": resource(`<xi:include href="loop.xml"/>`),
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(content), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	properties, err := conf.ParseFile(filepath.Join(dir, "site.xml"))
	c := conf.New()
	c.Add(properties)
	return c, err
}

func utf16(text string) string {
	encoded, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
	return encoded
}

func recorded(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/resources.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return archive.Files
}

func TestRecordedResources(t *testing.T) {
	for _, file := range recorded(t) {
		verdict, want, _ := strings.Cut(strings.TrimSuffix(file.Name, `"`), ` "`)
		c, err := load(t, string(file.Data))
		switch got, _ := c.Get("k"); {
		case strings.HasSuffix(verdict, "gives"):
			if err != nil || got != want {
				t.Errorf("%s: got %q (%v)", file.Name, got, err)
			}
		case !errors.Is(err, conf.ErrMalformed) || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2"):
			t.Errorf("%s: got %v", file.Name, err)
		}
	}
}

func TestEncodings(t *testing.T) {
	for name, text := range map[string]string{
		"BOM and CRLF":        "\uFEFF<?xml version=\"1.0\"?>\r\n" + resource(property("é")) + "\r\n",
		"Latin-1":             `<?xml version="1.0" encoding="ISO-8859-1"?>` + resource(property("\xe9")),
		"UTF-16":              utf16(`<?xml version="1.0" encoding="UTF-16"?>` + resource(property("é"))),
		"UTF-16 with no mark": utf16(`<?xml version="1.0" encoding="UTF-16"?>` + resource(property("é")))[2:],
	} {
		if c, err := load(t, text); c.Trimmed("k") != "é" {
			t.Errorf("%s: got %q (%v)", name, c.Trimmed("k"), err)
		}
	}
	for text, want := range map[string]string{
		resource(property("\xe9")):                                     "site.xml:1",
		"\n<!-- caf\xe9 -->" + resource(""):                            "site.xml:2",
		"\uFEFF" + resource("<?note caf\xe9 ?>"):                       "not UTF-8",
		resource("<!-- \x1b -->"):                                      "U+001B",
		utf16(`<?xml version="1.0" encoding="UTF-8"?>` + resource("")): "saved as UTF-16, but declares UTF-8",
	} {
		if _, err := load(t, text); !errors.Is(err, conf.ErrMalformed) || !strings.Contains(err.Error(), want) {
			t.Errorf("%q gave %v", text, err)
		}
	}
}

func TestResourcesBeyondOurLimits(t *testing.T) {
	entity := func(text string) string {
		return `<!DOCTYPE configuration [<!ENTITY a "x"><!ENTITY e "` + text + `">]>`
	}
	for text, want := range map[string]string{
		resource(strings.Repeat("<a>", 100_000)):                                      "nest over 64",
		resource(strings.Repeat(" ", 16<<20)):                                         "over the limit of 16 MiB",
		entity(strings.Repeat("x", 50_000)) + resource(strings.Repeat("&e;", 50_000)): "over the limit of 16 MiB",
		entity(strings.Repeat("x", 70_000)) + resource(""):                            "at most 64 KiB",
		entity("&a;&a;") + resource("&e;"):                                            "or expand nested",
		resource(`<xi:include href="loop.xml"/>`):                                     "nest over 64",
		resource(strings.Repeat(`<xi:include href="part.xml"/>`, 300)):                "over 256 includes",
		resource(`<xi:include href="http://example.invalid/a.xml"/>`):                 "only from a local file to a local file",
		`<!DOCTYPE configuration [<!ENTITY e SYSTEM "part.xml">]>` + resource("&e;"):  "does not fetch",
	} {
		if _, err := load(t, text); err == nil || errors.Is(err, conf.ErrMalformed) || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if _, err := conf.Parse("a.jar!/a.xml", []byte(resource(`<xi:include href="/a.xml"/>`))); err == nil {
		t.Error("a resource in a jar included a local file")
	}
}

func TestIncludeComesFromTheClassPathFirst(t *testing.T) {
	site, own := t.TempDir(), t.TempDir()
	for path, content := range map[string]string{
		site + "/part.xml": property("site"), own + "/part.xml": property("own"), own + "/job.xml": `<xi:include href="part.xml"/>`,
	} {
		if err := os.WriteFile(path, []byte(resource(content)), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	for want, classPath := range map[string][]string{"site": {site}, "own": nil} {
		if got, err := conf.ParseFile(own+"/job.xml", classPath...); err != nil || len(got) != 1 || got[0].Value != want {
			t.Errorf("got %v (%v), want %q", got, err, want)
		}
	}
}

func TestSetCloneAndOrigin(t *testing.T) {
	c, _ := load(t, resource("\n\n<property><name>mapred.reduce.tasks</name><value>2</value><final>true</final></property>"))
	clone := c.Clone()
	clone.Set("mapreduce.job.reduces", "16", conf.Origin{File: "-D"})
	clone.Add([]conf.Property{{Key: "list", Value: " a,\n b ,,"}, {Key: "flag", Value: " TRUE "}})

	if p, _ := c.Property("mapreduce.job.reduces"); p.Value != "2" || !strings.HasSuffix(p.Origin.String(), "site.xml:3") || len(c.Properties()) != 1 {
		t.Errorf("the original has %+v", c.Properties())
	}
	if final, _ := clone.Final("mapred.reduce.tasks"); clone.Trimmed("mapred.reduce.tasks") != "16" || final.Value != "2" {
		t.Errorf("the clone has %+v", clone.Properties())
	}
	if !slices.Equal(clone.Strings("list"), []string{"a", "b"}) || !clone.Bool("flag", false) || !clone.Bool("list", true) {
		t.Errorf("the clone misreads %+v", clone.Properties())
	}
	clone.Unset("mapred.reduce.tasks")
	if _, found := clone.Get("mapreduce.job.reduces"); found {
		t.Error("an unset key has a value")
	}
}

func TestExpand(t *testing.T) {
	c := conf.New()
	c.Add([]conf.Property{{Key: "a", Value: "${b}"}, {Key: "b", Value: "${a}"}, {Key: "user.name", Value: "key"}})
	c.System = map[string]string{"user.name": "system"}
	c.Getenv = func(name string) string { return map[string]string{"SET": "value"}[name] }
	if got, _ := c.Expand("${user.name} ${env.SET} ${env.NO:-x} ${env.NO-y} $SET"); got != "system value x y $SET" {
		t.Errorf("got %q", got)
	}
	c.Set("big", strings.Repeat("x", 600<<10), conf.Origin{})
	for text, want := range map[string]string{"${a}": "20 or more", "${big}${big}": "over 1 MiB"} {
		if got, err := c.Expand(text); got != text || err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gave %.20q and %v", text, got, err)
		}
	}
}

func FuzzParse(f *testing.F) {
	for _, file := range recorded(f) {
		f.Add(file.Data)
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		properties, _ := conf.Parse("fuzz", data)
		c := conf.New()
		c.Add(properties)
		for _, p := range c.Properties() {
			c.Strings(p.Key)
		}
	})
}

func TestAssignments(t *testing.T) {
	if got := conf.Assignments("A=1,B=x=y, C=2,3,A=4"); !maps.Equal(got, map[string]string{"A": "1:4", "B": "x=y"}) {
		t.Errorf("got %v", got)
	}
}
