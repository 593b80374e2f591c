package jarscan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

// ManifestFile is where a jar has its manifest.
const ManifestFile = "META-INF/MANIFEST.MF"

// ErrBadManifest is the cause of the error for a manifest on which the JVM throws IOException.
var ErrBadManifest = errors.New("the JVM refuses this manifest")

// Manifest is a jar's META-INF/MANIFEST.MF.
type Manifest struct {
	// Attributes are those of the main section.
	Attributes
	// Sections holds the other sections, by the value of their Name.
	Sections map[string]Attributes
	// Ignored is the last header, as "Name: value", if the JVM drops it for lack of a final line break.
	Ignored string
}

// Attributes are the headers of one section, by lower-case name.
type Attributes map[string]string

// Get is the value of a header, in any letter case. It is empty for an absent one.
func (a Attributes) Get(name string) string { return a[strings.ToLower(name)] }

// Manifest parses the source's manifest; it is empty if there is none. Of several that differ in
// letter case, it takes the one in capitals. An error is an [*InputError].
func (s *Source) Manifest() (*Manifest, error) { return s.manifest() }

// firstTakingLast is the first Java release that is known to prefer a jar's last manifest to the one in capitals.
const firstTakingLast = 17

// ManifestOn is the [Source.Manifest] that java.util.jar.JarFile reads in a Java release.
func (s *Source) ManifestOn(release int) (*Manifest, error) {
	if release >= firstTakingLast {
		return s.lastManifest()
	}
	return s.manifest()
}

// MainClass is the manifest's Main-Class as it is written, with any spaces. It is empty if there is
// none, or if the manifest cannot be read.
func (s *Source) MainClass(release int) string {
	manifest, err := s.ManifestOn(release)
	if err != nil {
		return ""
	}
	return manifest.Get("Main-Class")
}

func (s *Source) readManifest() (*Manifest, error) {
	if s.Has(ManifestFile) {
		return s.ManifestIn(ManifestFile)
	}
	if files := s.manifestFiles(); len(files) > 0 {
		return s.ManifestIn(files[0])
	}
	return &Manifest{}, nil
}

func (s *Source) readLastManifest() (*Manifest, error) {
	if files := s.manifestFiles(); len(files) > 1 {
		return s.ManifestIn(files[len(files)-1])
	}
	return s.manifest()
}

// UnreadManifests lists the files that are named like a manifest, and that no Java release reads.
func (s *Source) UnreadManifests() []string {
	files := s.manifestFiles()
	if len(files) == 0 {
		return nil
	}
	first := files[max(slices.Index(files, ManifestFile), 0)]
	last := files[len(files)-1]
	return slices.DeleteFunc(files, func(file string) bool { return file == first || file == last })
}

// ManifestIn parses one of the source's files as a manifest. An error is an [*InputError].
func (s *Source) ManifestIn(file string) (*Manifest, error) {
	data, err := s.readAtMost(file, "a manifest", maxManifest)
	if err != nil {
		return nil, err
	}
	manifest, err := ParseManifest(data)
	if err == nil && len(manifest.Get("Class-Path")) > maxRecord {
		err = tooLarge("a Class-Path", maxRecord)
	}
	if err != nil {
		return nil, inputError(s.PathOf(file), err)
	}
	return manifest, nil
}

// manifestFiles lists a jar's manifests in stored order. It accepts any letter case, as java.util.jar does.
func (s *Source) manifestFiles() (files []string) {
	if s.IsFolder() {
		return nil
	}
	for name := range namesIn(s.files, func(folder string) bool { return strings.EqualFold(folder, "META-INF") }) {
		if len(name) == len(ManifestFile) && strings.EqualFold(name, ManifestFile) {
			files = append(files, name)
		}
	}
	return files
}

// ParseManifest reads a manifest as java.util.jar.Manifest does. An error wraps [ErrBadManifest].
func ParseManifest(data []byte) (*Manifest, error) {
	m := &Manifest{Attributes: Attributes{}, Sections: map[string]Attributes{}}
	section := m.Attributes // nil between sections
	lines := manifestLines{rest: string(data)}
	for lines.rest != "" {
		first, header, complete, err := lines.header()
		if err == nil && first != "" {
			err = checkFirstLine(first, section == nil)
		}
		switch {
		case err != nil:
		case !complete:
			m.Ignored = header
		case header == "":
			section = nil
		case section == nil:
			section = m.section(header[len(sectionStart):])
		default:
			err = section.add(header)
		}
		if err != nil {
			return nil, fmt.Errorf("%w: line %d: %w", ErrBadManifest, lines.number, err)
		}
	}
	return m, nil
}

const sectionStart = "name: "

func checkFirstLine(line string, startsSection bool) error {
	_, afterColon, _ := strings.Cut(line, ":")
	switch {
	case startsSection && !strings.EqualFold(line[:min(len(line), len(sectionStart))], sectionStart):
		return errors.New("a header other than Name follows a blank line")
	case strings.HasPrefix(line, " "):
		return errors.New("a continuation line follows no header")
	case strings.HasPrefix(afterColon, "\x00"):
		return errors.New("it is in UTF-16; save it as plain UTF-8")
	case !strings.HasPrefix(afterColon, " "):
		return errors.New("a header needs a colon and a space after its name")
	default:
		return nil
	}
}

func (m *Manifest) section(name string) Attributes {
	if m.Sections[name] == nil {
		m.Sections[name] = Attributes{}
	}
	return m.Sections[name]
}

const maxHeaderName = 70

func (a Attributes) add(header string) error {
	name, value, _ := strings.Cut(header, ": ")
	switch {
	case strings.HasPrefix(name, "\uFEFF"):
		return errors.New("it starts with a byte order mark; save it as plain UTF-8")
	case name == "" || len(name) > maxHeaderName || strings.ContainsFunc(name, notInHeaderName):
		return fmt.Errorf("%q is not a valid header name", name)
	}
	a[strings.ToLower(name)] = value
	return nil
}

func notInHeaderName(r rune) bool {
	return (r < 'a' || r > 'z') && (r < 'A' || r > 'Z') && (r < '0' || r > '9') && r != '-' && r != '_'
}

type manifestLines struct {
	rest   string
	number int
}

// maxManifestLine is the size of the JVM's line buffer, which must hold the line break too.
const maxManifestLine = 512

// header joins a line with its continuations. It is not complete if the file ends inside it; the JVM
// still checks its first line then, unless the file ends inside that.
func (l *manifestLines) header() (first, header string, complete bool, err error) {
	var joined strings.Builder
	for skip := 0; ; skip = 1 {
		l.number++
		end := strings.IndexAny(l.rest, "\r\n")
		if complete = end >= 0; !complete {
			end = len(l.rest)
		}
		if end >= maxManifestLine {
			return "", "", false, fmt.Errorf("it is longer than %d bytes; wrap it", maxManifestLine-1)
		}
		if skip == 0 && complete {
			first = l.rest[:end]
		}
		joined.WriteString(l.rest[skip:end])
		l.rest = strings.TrimPrefix(strings.TrimPrefix(l.rest[end:], "\r"), "\n")
		if end == 0 || !strings.HasPrefix(l.rest, " ") {
			return first, joined.String(), complete, nil
		}
	}
}
