package link_test

import (
	"crypto/sha256"
	"encoding/base64"
	"testing"

	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

func TestStaleSignature(t *testing.T) {
	digest := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	const main, section, other = "Manifest-Version: 1.0\r\n\r\n", "Name: p/A.class\r\nA: b\r\n\r\n", "Name: more\r\nA: b\r\n\r\n"
	list := "Signature-Version: 1.0\nSHA-256-Digest-Manifest: " + digest(main+section) +
		"\nSHA-256-Digest-Manifest-Main-Attributes: " + digest(main) + "\n\nName: p/A.class\nSHA-256-Digest: " + digest(section) + "\n"
	for _, test := range []struct {
		name, manifest, list, block string
		stale                       bool
	}{
		{"as signed", main + section, list, "META-INF/A.RSA", false},
		{"a section was added", main + section + other, list, "META-INF/A.RSA", false},
		{"a section was lost", main, list, "META-INF/A.RSA", true},
		{"merged into another jar", "Main-Class: p.A\r\n\r\n" + section, list, "META-INF/A.DSA", true},
		{"no signature block", main, list, "META-INF/B.RSA", false},
		{"a disabled algorithm", main, "Signature-Version: 1.0\nSHA1-Digest-Manifest-Main-Attributes: x\n", "META-INF/A.RSA", false},
	} {
		jar := linktest.Jar("a.jar", linktest.Assemble("class p/A"),
			map[string]string{"META-INF/MANIFEST.MF": test.manifest, "META-INF/A.SF": test.list, test.block: "block"})
		_, failure := link.NewVM(link.Options{Java: java(t, 17)}).Load(&link.Loader{Entries: []link.Entry{{Source: jar}}}, "p/A")
		if (failure != nil) != test.stale || test.stale && failure.Subject != "META-INF/A.SF" {
			t.Errorf("%s: got %q", test.name, describe(failure))
		}
	}
}
