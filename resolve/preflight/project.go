package preflight

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/pelletier/go-toml/v2/unstable"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/request"
	"jarscan/resolve/rules"
)

const (
	// maxProjectFile leaves room for some 50,000 entries.
	maxProjectFile = 8 << 20
	maxProjectKeys = 100
)

// Project is the content of a [finding.ProjectFile]. Its defaults are named after the flags of check.
type Project struct {
	// Path is where the file is, or would be. Paths in the file start from its folder.
	Path string `toml:"-"`

	Platform          string           `toml:"platform"`
	PlatformClassPath string           `toml:"platform-cp"`
	Java              int              `toml:"java"`
	Libs              []string         `toml:"lib"`
	Main              string           `toml:"main"`
	Own               []string         `toml:"own"`
	Map               []string         `toml:"map"`
	Offline           bool             `toml:"offline"`
	Sharelib          string           `toml:"sharelib"`
	FailOn            finding.Severity `toml:"fail-on"`

	Ignores []finding.Ignore `toml:"ignore"`
}

// FindProject loads the project file in dir, or the nearest above it within one git work tree.
// If there is none, the project is empty, with its Path in dir.
func FindProject(dir string) (*Project, error) {
	for _, folder := range projectFolders(dir) {
		if path := filepath.Join(folder, finding.ProjectFile); exists(path) {
			return LoadProject(path)
		}
	}
	return &Project{Path: filepath.Join(dir, finding.ProjectFile)}, nil
}

// projectFolders climbs only inside a work tree: a stranger's file in /tmp must not silence a check.
func projectFolders(dir string) []string {
	folders := []string{dir}
	for folder := dir; !exists(filepath.Join(folder, ".git")); {
		absolute, err := filepath.Abs(folder)
		if err != nil || filepath.Dir(absolute) == absolute {
			return folders[:1]
		}
		folder = filepath.Join(folder, "..")
		folders = append(folders, folder)
	}
	return folders
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// LoadProject reads a project file. An unknown key is an error.
func LoadProject(path string) (*Project, error) {
	data, err := smallfile.ReadUpTo(path, maxProjectFile)
	if err != nil {
		return nil, err
	}
	return parseProject(path, data)
}

func parseProject(path string, data []byte) (*Project, error) {
	p := &Project{Path: path}
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err = cmp.Or(err, checkKeyCount(text)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	err = toml.NewDecoder(bytes.NewReader(text)).DisallowUnknownFields().Decode(p)
	if unknown, ok := errors.AsType[*toml.StrictMissingError](err); ok {
		line, _ := unknown.Errors[0].Position()
		return nil, fmt.Errorf("%s:%d: unknown key %s", path, line, strings.Join(unknown.Errors[0].Key(), "."))
	}
	if syntax, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := syntax.Position()
		// The library goes on to name Go's types, which mean nothing to the file's author.
		complaint, _, mistyped := strings.Cut(strings.TrimPrefix(err.Error(), "toml: "), " into ")
		if mistyped {
			complaint += " here: java is a number, offline is true or false, and lib, own, map and related are lists"
		}
		return nil, fmt.Errorf("%s:%d: %s", path, line, complaint)
	}
	p.FailOn = finding.Severity(strings.ToLower(string(p.FailOn)))
	if err = cmp.Or(err, p.validate(), checkNoneBlank(text)); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return p, nil
}

// checkKeyCount refuses a file of some other kind before the decoder, which compares each key with
// all those before it. Syntax errors are left to the decoder.
func checkKeyCount(text []byte) error {
	var parser unstable.Parser
	parser.Reset(text)
	keys := map[string]bool{}
	for parser.NextExpression() {
		for part := parser.Expression().Key(); part.Next(); {
			keys[string(part.Node().Data)] = true
			if len(keys) > maxProjectKeys {
				return fmt.Errorf("it has more than %d different keys, so it is no project file", maxProjectKeys)
			}
		}
	}
	return nil
}

func (p *Project) validate() error {
	isLevel := func(s finding.Severity) bool { return s == "" || s == finding.Error || s == finding.Warning }
	if !isLevel(p.FailOn) {
		return fmt.Errorf(`fail-on is %q, and must be "error" or "warning"`, p.FailOn)
	}
	for i, e := range p.Ignores {
		var fault string
		switch {
		case e.String() == "":
			fault = "has no rule, subject or jar, so it would silence everything"
		case strings.TrimSpace(e.Reason) == "":
			fault = "has no reason"
		case e.Rule != "" && rules.ByID(e.Rule).ID == "":
			fault = fmt.Sprintf("names the rule %q, which jarscan rules does not list", e.Rule)
		case !isLevel(e.Severity):
			fault = `has a severity other than "error" or "warning"`
		default:
			continue
		}
		return fmt.Errorf("ignore entry %d %s", i+1, fault)
	}
	return request.Options{PlatformClassPath: p.PlatformClassPath, Libs: p.Libs, Own: p.Own, Map: p.Map}.Validate()
}

// checkNoneBlank refuses a key that is set to "", as by a template with an unset variable. A
// [Project] cannot tell it from one that is left out, which would widen an ignore entry.
func checkNoneBlank(text []byte) error {
	var defaults map[string]any
	var entries struct{ Ignore []map[string]any }
	if err := cmp.Or(toml.Unmarshal(text, &defaults), toml.Unmarshal(text, &entries)); err != nil {
		return err
	}
	if key, found := blankKey(defaults); found {
		return fmt.Errorf("%s has an empty value", key)
	}
	for i, entry := range entries.Ignore {
		if key, found := blankKey(entry); found {
			return fmt.Errorf("ignore entry %d has an empty %s", i+1, key)
		}
	}
	return nil
}

func blankKey(table map[string]any) (key string, found bool) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		if value, isText := table[key].(string); isText && strings.TrimSpace(value) == "" {
			return key, true
		}
	}
	return "", false
}
