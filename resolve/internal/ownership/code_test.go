package ownership

import (
	"fmt"
	"strings"
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

func TestCode(t *testing.T) {
	classes := func(names ...string) string { return "public class " + strings.Join(names, "\npublic class ") }
	large := func(pkg string) (names []string) {
		for i := range smallLibrary {
			names = append(names, fmt.Sprintf("%s/C%d", pkg, i))
		}
		return names
	}
	records := func(groups ...string) map[string]string {
		files := map[string]string{}
		for _, group := range groups {
			files["META-INF/maven/"+group+"/a/pom.xml"] = "<project><groupId>" + group + "</groupId><artifactId>a</artifactId></project>"
		}
		return files
	}
	for name, test := range map[string]struct {
		named       []string
		main, class string
		others      []string
		files       map[string]string
		want        bool
	}{
		"a package below":                {main: "acme/Main", class: "acme/util/Text", want: true},
		"a package beside":               {main: "acme/cli/Main", class: "acme/core/Work", others: large("acme/core"), want: true},
		"a few classes of another name":  {main: "app/Main", class: "util/Text", want: true},
		"the unnamed package":            {main: "Main", class: "Helper", want: true},
		"a library with no record":       {main: "com/acme/Main", class: "scala/C0", others: large("scala")[1:]},
		"a small library with a record":  {main: "com/acme/Main", class: "org/tiny/Text", files: records("org.tiny")},
		"a library of one organisation":  {main: "org/apache/pig/Main", class: "org/apache/avro/Schema", files: records("org.apache.avro")},
		"beside the group of the record": {main: "com/google/ads/Main", class: "com/google/common/Joiner", files: records("com.google.ads", "com.google.guava")},
		"a module of the same group":     {main: "com/acme/cli/Main", class: "com/acme/core/Work", files: records("com.acme", "org.tiny"), want: true},
		"a named tree":                   {named: []string{"lib.*"}, main: "acme/Main", class: "lib/util/Text", want: true},
		"outside the named tree":         {named: []string{"lib"}, main: "acme/Main", class: "acme/Text"},
	} {
		jar := linktest.Jar("job.jar", linktest.Assemble(classes(append(test.others, test.main, test.class)...)), test.files)
		isOwn := Code(test.named, EntryClass{jar, test.main})
		if got := isOwn(&link.Class{Name: test.class, Entry: &link.Entry{Source: jar}}); got != test.want {
			t.Errorf("%s: got %v", name, got)
		}
		if test.named == nil && isOwn(&link.Class{Name: test.class, Entry: &link.Entry{Source: &jarscan.Source{}}}) {
			t.Errorf("%s: a class of another jar is own code", name)
		}
	}
}
