package link_test

import (
	"crypto/sha256"
	"encoding/asn1"
	"encoding/base64"
	"strings"
	"testing"

	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

var (
	sha256ID = asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 2, 1}
	sha1ID   = asn1.ObjectIdentifier{1, 3, 14, 3, 2, 26}
)

// signatureBlock has the shape of a real one, with zeros for its signature.
func signatureBlock(t *testing.T, digest asn1.ObjectIdentifier, keyBits int) string {
	t.Helper()
	signer := []any{1, []any{"issuer", 1}, []any{digest}, []any{asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 1, 1}}, make([]byte, keyBits/8)}
	var content struct {
		Type   asn1.ObjectIdentifier
		Signed struct {
			Version             int
			Algorithms, Content []int
			Signers             []any `asn1:"set"`
		} `asn1:"explicit,tag:0"`
	}
	content.Type, content.Signed.Signers = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 7, 2}, []any{signer}
	block, err := asn1.Marshal(content)
	if err != nil {
		t.Fatal(err)
	}
	return string(block)
}

func digest(text string) string {
	sum := sha256.Sum256([]byte(text))
	return base64.StdEncoding.EncodeToString(sum[:])
}

const mainSection, classSection = "Manifest-Version: 1.0\r\n\r\n", "Name: p/A.class\r\nA: b\r\n\r\n"

var signatureFile = "Signature-Version: 1.0\nSHA-256-Digest-Manifest: " + digest(mainSection+classSection) +
	"\nSHA-256-Digest-Manifest-Main-Attributes: " + digest(mainSection) + "\n\nName: p/A.class\nSHA-256-Digest: " + digest(classSection) + "\n"

func signedJar(classes, manifest, list, blockName, block string) link.Entry {
	return link.Entry{Source: linktest.Jar("a.jar", linktest.Assemble(classes),
		map[string]string{"META-INF/MANIFEST.MF": manifest, "META-INF/A.SF": list, "META-INF/" + blockName: block})}
}

func TestStaleSignature(t *testing.T) {
	const stamp = "\x2a\x86\x48\x86\xf7\x0d\x01\x09\x10\x01\x04\x18\x0f"
	strong, weak := signatureBlock(t, sha256ID, 2048), signatureBlock(t, sha1ID, 2048)
	const weakList = "Signature-Version: 1.0\nSHA1-Digest-Manifest-Main-Attributes: x\n"
	for _, test := range []struct {
		name, manifest, list, blockName, block string
		stale                                  bool
	}{
		{"as signed", mainSection + classSection, signatureFile, "A.RSA", strong, false},
		{"a section was added", mainSection + classSection + "Name: more\r\nA: b\r\n\r\n", signatureFile, "A.RSA", strong, false},
		{"a section was changed", mainSection + strings.Replace(classSection, ": b", ": c", 1), signatureFile, "A.RSA", strong, true},
		{"a section was lost", mainSection, signatureFile, "a.rsa", strong, true},
		{"merged into another jar", "Main-Class: p.A\r\n\r\n" + classSection, signatureFile, "A.DSA", strong, true},
		{"no signature block", mainSection, signatureFile, "B.RSA", strong, false},
		{"a broken block", mainSection, signatureFile, "A.RSA", "text", false},
		{"a small key", mainSection, signatureFile, "A.RSA", signatureBlock(t, sha256ID, 768), false},
		{"SHA-1 in the block", mainSection, signatureFile, "A.RSA", weak, false},
		{"SHA-1 in the list", mainSection, weakList, "A.RSA", strong, false},
		{"SHA-1, stamped in 2018", mainSection, weakList, "A.RSA", weak + stamp + "20181231000000Z", true},
		{"SHA-1, stamped in 2019", mainSection, weakList, "A.RSA", weak + stamp + "20190102000000Z", false},
	} {
		loader := &link.Loader{Entries: []link.Entry{signedJar("class p/A", test.manifest, test.list, test.blockName, test.block)}}
		_, failure := link.NewVM(link.Options{Java: java(t, 17)}).Load(loader, "p/A")
		if (failure != nil) != test.stale || test.stale && failure.Subject != "META-INF/A.SF" {
			t.Errorf("%s: got %q", test.name, describe(failure))
		}
	}
}

func TestSignersGoByFile(t *testing.T) {
	entries := []link.Entry{
		signedJar("public class p/A\nclass p/Added extends p/A\nclass q/Added", mainSection+classSection, signatureFile, "A.RSA", signatureBlock(t, sha256ID, 2048)),
		{Source: linktest.Jar("b.jar", linktest.Assemble("class p/Other extends p/A\nclass q/Other extends q/Added"), nil)},
	}
	for name, want := range map[string]string{"p/Added": "added to its package", "p/Other": "not signed alike", "q/Other": ""} {
		for _, boot := range []bool{false, true} {
			_, failure := link.NewVM(link.Options{Java: java(t, 17)}).Load(&link.Loader{Entries: entries, Bootstrap: boot}, name)
			if refused := want != "" && !boot; (failure != nil) != refused || refused && !strings.Contains(failure.Detail, want) {
				t.Errorf("%s, on the boot path %v: got %q", name, boot, describe(failure))
			}
		}
	}
}
