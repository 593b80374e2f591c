package classnames

import (
	"bytes"
	"fmt"
	"testing"
)

func TestFind(t *testing.T) {
	for text, want := range map[string]string{
		`<bean id="a" class="com.acme.Store$Disk"/>`:                 "[{com.acme.Store$Disk 1 true true}]",
		"<!-- class=\"old.Store\"\n-->\r\n<logger name=\"a.B\"/>":    "[{a.B 3 false false}]",
		"# driver: old.Driver\nstore:\n  driverClass: org.h2.Driver": "[{org.h2.Driver 3 true false}]",
		`loggers = ["a.First", "b.Second"]`:                          "[{a.First 1 false false} {b.Second 1 false false}]",
		`{"class": "a.B", "note": "c.D", "host": "a.example"}`:       "[{a.B 1 true true} {c.D 1 false false}]",
	} {
		if got := fmt.Sprint(Find([]byte(text))); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}

func FuzzFind(f *testing.F) {
	f.Add([]byte("<a class='b.C'/><!-- d.E\n-->\n# f.G\nh = i.J$K"))
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, mention := range Find(data) {
			if !IsName(mention.Name) || mention.Line > bytes.Count(data, []byte("\n"))+1 {
				t.Errorf("found %+v", mention)
			}
		}
	})
}
