package document

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestXMLAsEditorsWriteIt(t *testing.T) {
	root, err := ParseXML("w.xml", "<?xml version='1.1' encoding='latin9'?>\r\n<w:c xmlns:w='uri'>\r\n<w:property\r\n><w:name> k </w:name>\r\n"+
		"<w:value>\r\n <!-- no --> <![CDATA[a<b]]>&amp;\r\n</w:value></w:property></w:c>")
	if err != nil {
		t.Fatal(err)
	}
	if got := fmt.Sprint(root.Space, root.Attrs, root.Properties()); got != "uri[] [{k a<b& false w.xml:5}]" {
		t.Errorf("got %s", got)
	}
}

func TestRefusedXML(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "w.xml:1: it holds no XML element",
		"\n<?xml version='1.0'?><a/>":     "w.xml:2: <?xml must be",
		"<a>\n<b></a>":                    "w.xml:2: element <b> closed by </a>",
		"<a/><b/>":                        "after the root",
		"<\x00a\x00/\x00>\x00":            "UTF-16",
		"<a/>x":                           "text outside",
		"<a b='1' b='2'/>":                "twice",
		`<a b="'"c='2'/>`:                 "no blank",
		"<a>x&hunter2;</a>":               "write &amp;",
		strings.Repeat("<a>", 2*maxDepth): "nest over",
		`<!DOCTYPE a [<!ENTITY e SYSTEM "other.txt">]><a>&e;</a>`: "no DOCTYPE",
	} {
		if _, err := ParseXML("w.xml", text); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "hunter2") {
			t.Errorf("%.40q: got %v, want %s", text, err, want)
		}
	}
}

func TestProperties(t *testing.T) {
	parsed, err := ParseProperties("p", "# a \\\n  a = 1 \r\n! b\rb:${x}\\\\\nc \\\n   # d\\\n\n====\nbare\ne\\=f=\\u00e9\\tx\\")
	var got []string
	for _, p := range parsed {
		got = append(got, fmt.Sprintf("%d %s|%s", p.Origin.Line, p.Key, p.Value))
	}
	if diff := cmp.Diff([]string{"2 a|1 ", `4 b|${x}\`, "5 c|# d", "9 bare|", "10 e=f|é\tx"}, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
	if _, err := ParseProperties("p", "\npath=c:\\users"); err == nil || !strings.HasPrefix(err.Error(), "p:2: ") {
		t.Errorf("got %v", err)
	}
}

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{"a\xe9": "a\uFFFD ", "\uFEFFa": "a UTF-8", "\xff\xfea\x00": "a UTF-16", "\xfe\xff\x00a": "a UTF-16"} {
		if text, mark := Decode([]byte(data)); text+" "+mark != want {
			t.Errorf("%q: got %q, %q", data, text, mark)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("<a b='c'><![CDATA[d]]><e/></a>"))
	f.Add([]byte("a=b\\\n c\n\\\n\n#d"))
	f.Fuzz(func(t *testing.T, data []byte) {
		text, _ := Decode(data)
		if root, err := ParseXML("f", text); (root == nil) == (err == nil) {
			t.Errorf("got %v and %v", root, err)
		}
		parsed, _ := ParseProperties("f", text)
		for _, p := range parsed {
			if p.Origin.Line < 1 {
				t.Errorf("%s has no line", p.Key)
			}
		}
	})
}
