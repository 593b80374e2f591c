package link

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/asn1"
	"encoding/base64"
	"hash"
	"path"
	"regexp"
	"slices"
	"strings"

	"jarscan/jarscan"
)

const metaFolder = "META-INF/"

// signature is what the JVM makes of a jar's signature files. Signature blocks are taken to be
// genuine: merging or patching a jar breaks the digests, and never those.
type signature struct {
	// signers identifies the certificates; it is empty for a jar that counts as unsigned.
	signers string
	// unknown marks a signature that cannot be read, as in a snapshot, and so conflicts with none.
	unknown bool
	// stale names a signature file that does not match the manifest.
	stale string
}

func (s signature) conflicts(other signature) bool {
	return s.signers != other.signers && !s.unknown && !other.unknown
}

func readSignature(source *jarscan.Source, manifest *jarscan.Manifest) signature {
	var s signature
	var signers []string
	for _, name := range source.Sub(metaFolder).Files() {
		if !strings.EqualFold(path.Ext(name), ".SF") || strings.Contains(name, "/") {
			continue
		}
		file := metaFolder + name
		block := readBlock(source, strings.TrimSuffix(file, path.Ext(file)))
		text, _ := source.Read(file)
		s.unknown = s.unknown || len(text) == 0
		list, err := jarscan.ParseManifest(text)
		if block == nil || err != nil || list.Get("Signature-Version") == "" || isTooWeak(list, block) {
			continue
		}
		signer := signerOf(block)
		signers, s.unknown = append(signers, signer), s.unknown || signer == ""
		if raw, err := source.Read(metaFolder + "MANIFEST.MF"); err == nil && !matchesManifest(list, manifest, raw) {
			s.stale = file
		}
	}
	slices.Sort(signers)
	s.signers = strings.Join(signers, "\n")
	return s
}

func readBlock(source *jarscan.Source, base string) []byte {
	for _, suffix := range []string{".RSA", ".DSA", ".EC"} {
		if block, err := source.Read(base + suffix); err == nil {
			return block
		}
	}
	return nil
}

// isTooWeak reports whether current JDKs treat the jar as unsigned: they refuse MD5, and SHA-1
// unless a time-stamping authority dates the signature before 2019.
func isTooWeak(list *jarscan.Manifest, block []byte) bool {
	for header := range list.Attributes {
		if strings.HasPrefix(header, "sha-256-") || strings.HasPrefix(header, "sha-384-") || strings.HasPrefix(header, "sha-512-") {
			return false
		}
	}
	const timestampOID = "\x2a\x86\x48\x86\xf7\x0d\x01\x09\x10\x01\x04"
	_, token, _ := bytes.Cut(block, []byte(timestampOID))
	year := regexp.MustCompile(`\x18[\x0f-\x17](\d{4})\d{10}`).FindSubmatch(token)
	return year == nil || string(year[1]) >= "2019"
}

// signerOf gives the issuer and serial number of the certificate that signed a block (RFC 2315).
func signerOf(block []byte) string {
	var content struct {
		Type   asn1.ObjectIdentifier
		Signed struct {
			Version             int
			Algorithms, Content asn1.RawValue
			Certificates        asn1.RawValue `asn1:"optional,tag:0"`
			Revocations         asn1.RawValue `asn1:"optional,tag:1"`
			Signers             []struct {
				Version     int
				Certificate asn1.RawValue
			} `asn1:"set"`
		} `asn1:"explicit,tag:0"`
	}
	if _, err := asn1.Unmarshal(block, &content); err != nil || len(content.Signed.Signers) == 0 {
		return ""
	}
	return string(content.Signed.Signers[0].Certificate.Bytes)
}

// matchesManifest checks a signature file as SignatureFileVerifier does: a manifest may have
// gained sections since it was signed, but not lost or changed any.
func matchesManifest(list, manifest *jarscan.Manifest, raw []byte) bool {
	if present, matches := checkDigest(list.Attributes, "-Digest-Manifest", raw); present && matches {
		return true
	}
	if _, matches := checkDigest(list.Attributes, "-Digest-Manifest-Main-Attributes", mainSection(raw)); !matches {
		return false
	}
	for name := range list.Sections {
		if _, found := manifest.Sections[name]; !found {
			return false
		}
	}
	return true
}

// mainSection is a manifest up to and including its first blank line.
func mainSection(manifest []byte) []byte {
	end := 0
	for line := range bytes.Lines(manifest) {
		if end += len(line); len(bytes.TrimRight(line, "\r\n")) == 0 {
			break
		}
	}
	return manifest[:end]
}

// tampered reports whether a file of a signed jar differs from the digest in its manifest.
func (p *packaging) tampered(source *jarscan.Source, file string) bool {
	if p.signature.signers == "" {
		return false
	}
	content, err := source.Read(file)
	_, matches := checkDigest(p.manifest.Sections[file], "-Digest", content)
	return err == nil && !matches
}

// checkDigest compares data with the digest in a header named after an algorithm and suffix.
// Data matches if there is no such header.
func checkDigest(headers jarscan.Attributes, suffix string, data []byte) (present, matches bool) {
	for _, algorithm := range []struct {
		name string
		hash func() hash.Hash
	}{{"SHA-256", sha256.New}, {"SHA-384", sha512.New384}, {"SHA-512", sha512.New}, {"SHA1", sha1.New}, {"SHA-1", sha1.New}} {
		if want := headers.Get(algorithm.name + suffix); want != "" {
			digest := algorithm.hash()
			digest.Write(data)
			return true, want == base64.StdEncoding.EncodeToString(digest.Sum(nil))
		}
	}
	return false, true
}
