package link

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"hash"
	"maps"
	"path"
	"slices"
	"strings"

	"jarscan/jarscan"
)

const metaFolder = "META-INF/"

// signature is what the JVM makes of a jar's signature files. Signature blocks are taken to be
// genuine: merging or patching a jar breaks the digests, and never those.
type signature struct {
	signers []signer // sorted; none for a jar that counts as unsigned
	// unknown marks a signature that cannot be read, as in a snapshot, and so conflicts with none.
	unknown bool
	// stale names a signature file that does not match the manifest.
	stale string
}

// A signer is a certificate, and the files that it vouches for.
type signer struct {
	certificate string
	files       map[string]jarscan.Attributes
}

// signersOf identifies the certificates that signed a file. One that was added later has none.
func (s signature) signersOf(file string) (certificates string) {
	for _, signer := range s.signers {
		if _, listed := signer.files[file]; listed {
			certificates += signer.certificate + "\n"
		}
	}
	return certificates
}

func readSignature(source *jarscan.Source, manifest *jarscan.Manifest) (s signature) {
	files := metaFiles(source)
	// The JVM verifies nothing in a jar with no manifest, or with two.
	if len(files["MANIFEST.MF"]) != 1 {
		return s
	}
	read := func(names ...string) (data []byte) {
		if at := slices.IndexFunc(names, func(name string) bool { return files[name] != nil }); at >= 0 {
			data, _ = source.Read(files[names[at]][0]) // the JVM takes a jar for unsigned if it cannot read them
		}
		return data
	}
	for _, name := range slices.Sorted(maps.Keys(files)) {
		base, isList := strings.CutSuffix(name, ".SF")
		if !isList {
			continue
		}
		text := read(name)
		list, err := jarscan.ParseManifest(text)
		block, isBlock := parseBlock(read(base+".RSA", base+".DSA", base+".EC"))
		s.unknown = s.unknown || len(text) == 0
		if !isBlock || err != nil || list.Get("Signature-Version") != "1.0" || block.isTooWeak(list) {
			continue
		}
		s.signers = append(s.signers, signer{block.certificate, list.Sections})
		s.unknown = s.unknown || block.certificate == ""
		if !matchesManifest(list, manifest, read("MANIFEST.MF")) {
			s.stale = files[name][0]
		}
	}
	slices.SortStableFunc(s.signers, func(a, b signer) int { return strings.Compare(a.certificate, b.certificate) })
	return s
}

// metaFiles lists the paths of the files directly in META-INF, by upper-case base name.
func metaFiles(source *jarscan.Source) map[string][]string {
	files := map[string][]string{}
	for _, name := range source.Sub(metaFolder).Files() {
		if path.Base(name) == name {
			key := strings.ToUpper(name)
			files[key] = append(files[key], metaFolder+name)
		}
	}
	return files
}

// matchesManifest checks a signature file as SignatureFileVerifier does: a manifest may have
// gained sections since it was signed, but not lost or changed any.
func matchesManifest(list, manifest *jarscan.Manifest, raw []byte) bool {
	if present, matches := checkDigest(list.Attributes, "-Digest-Manifest", raw); present && matches {
		return true
	}
	main, sections := splitSections(raw)
	if _, matches := checkDigest(list.Attributes, "-Digest-Manifest-Main-Attributes", main); !matches {
		return false
	}
	for name, digests := range list.Sections {
		_, found := manifest.Sections[name]
		if _, matches := checkDigest(digests, "-Digest", sections[name]); !found || !matches {
			return false
		}
	}
	return true
}

// splitSections gives the bytes of a manifest's sections, each with the blank line that ends it.
func splitSections(manifest []byte) (main []byte, named map[string][]byte) {
	named = map[string][]byte{}
	start, end := 0, 0
	for line := range bytes.Lines(manifest) {
		if end += len(line); end < len(manifest) && len(bytes.TrimRight(line, "\r\n")) > 0 {
			continue
		}
		text := manifest[start:end]
		if start == 0 {
			main = text
		} else if alone, err := jarscan.ParseManifest(append([]byte("\n"), text...)); err == nil {
			for name := range alone.Sections {
				named[name] = append(named[name], text...)
			}
		}
		start = end
	}
	return main, named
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
