package jarscan_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/link/linktest"
)

func TestParseManifest(t *testing.T) {
	for text, want := range map[string]string{
		"Main-Class: a.B\n":                             "a.B",
		"MAIN-class: a.\r\n B\r\n\r\n":                  "a.B",
		"Main-Class: a.B\rOther: x\r":                   "a.B",
		"Main-Class: a.A\nMain-Class: a.B \n":           "a.B ",
		"Main-Class: a.B":                               "",
		"Main-Class: a.\n B":                            "",
		"Other: x\n\n\nName: a/\nMain-Class: a.B\n":     "",
		"Main-Class: a.B\n\nName: a/\nSealed: true\n\n": "a.B",
	} {
		m, err := jarscan.ParseManifest([]byte(text))
		if err != nil || m.Get("Main-Class") != want {
			t.Errorf("%q: got %+v, %v; want %q", text, m, err, want)
		}
	}
	m := must(inMemory("a.jar", jar("meta-inf/manifest.mf", "A: b\n\nName: a/\n b/\nSealed: true\nLast: line")).Manifest())
	if m.Sections["a/b/"].Get("Sealed") != "true" || m.Ignored != "Last: line" {
		t.Errorf("got %+v", m)
	}
}

func TestManifestsThatDifferInCase(t *testing.T) {
	const lower, versioned = "meta-inf/manifest.mf", "META-INF/versions/9/a/B.class"
	lowerLast := inMemory("a.jar", jar(manifestFile, "Main-Class: Upper\n", lower, "Main-Class: Lower\nMulti-Release: true\n", versioned, ""))
	lowerFirst := inMemory("a.jar", jar(lower, "Main-Class: Lower\n", manifestFile, "Main-Class: Upper\n"))
	for release, want := range map[int]string{8: "Upper", 11: "Upper", 17: "Lower", 25: "Lower"} {
		if got := lowerLast.MainClass(release); got != want {
			t.Errorf("Java %d: got %s, want %s", release, got, want)
		}
		if got := lowerLast.ClassFile("a/B", release); (got == versioned) != (want == "Lower") {
			t.Errorf("Java %d: got the file %s", release, got)
		}
		if got := lowerFirst.MainClass(release); got != "Upper" {
			t.Errorf("Java %d, with the capitals last: got %s", release, got)
		}
	}
}

func TestRefusedManifest(t *testing.T) {
	for cause, text := range map[string]string{
		"byte order mark":         "\uFEFFMain-Class: a.B\n",
		"UTF-16":                  "\xFF\xFEA\x00:\x00 \x00b\x00\n\x00",
		"line 2: a header needs":  "A: b\nMain-Class:a.B\n",
		"not a valid header name": "Main Class: a.B\n",
		"follows no header":       " Main-Class: a.B\n",
		"follows a blank line":    "A: b\n\nMain-Class: a.B\n",
		"longer than 511 bytes":   "Class-Path: " + strings.Repeat("a.jar ", 100) + "\n",
	} {
		_, err := inMemory("a.jar", jar(manifestFile, text)).Manifest()
		wantError(t, err, jarscan.ErrBadManifest, "a.jar!/META-INF/MANIFEST.MF", cause)
	}
}

func providersIn(list string) ([]string, error) {
	return linktest.Jar("a.jar", nil, map[string]string{jarscan.ServicesFolder + "a.Service": list}).Providers("a.Service")
}

func TestProviders(t *testing.T) {
	if got := must(providersIn("# note\r\n\t a.B$C # why\r\n\r\na.É1\ra.B$C")); !slices.Equal(got, []string{"a.B$C", "a.É1"}) {
		t.Errorf("got %q", got)
	}
	for _, text := range []string{"\uFEFFa.B", "a.B a.C", "a/B", "1a", "a.B,"} {
		if _, err := providersIn(text); !errors.Is(err, jarscan.ErrBadServices) {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

// FuzzMetaFiles covers manifests and provider lists.
func FuzzMetaFiles(f *testing.F) {
	f.Add("Main-Class: a.\r\n B\r\n\r\nName: a/\nSealed: true\nLast: line")
	f.Add("# note\r\n a.B$C # why\na.D")
	f.Fuzz(func(t *testing.T, text string) {
		if m, err := jarscan.ParseManifest([]byte(text)); err == nil {
			for name, value := range m.Attributes {
				if strings.ContainsAny(name+value, "\r\n") || m.Get(strings.ToUpper(name)) != value {
					t.Errorf("%q has the header %q: %q", text, name, value)
				}
			}
		}
		providers, _ := providersIn(text)
		if again, err := providersIn(strings.Join(providers, "\n")); err != nil || !slices.Equal(again, providers) {
			t.Errorf("%q reads back as %q, %v", providers, again, err)
		}
	})
}
