package maven

import (
	"cmp"
	"encoding/xml"
	"errors"
	"fmt"
	"maps"
	"net/url"
	"path/filepath"
	"strings"

	"jarscan/jarscan/pom"
	"jarscan/resolve/internal/propfile"
	"jarscan/resolve/internal/smallfile"
)

// Settings is what an ivysettings.xml says about where packages are.
type Settings struct {
	Repositories []Repository
	// Cache is the folder that it names for Ivy's cache, or empty.
	Cache string
	// Unfollowed is set for the first part that bears on resolving and is not understood.
	Unfollowed error

	credentials map[string]*url.Userinfo
}

// Authorize gives a repository the credentials that the settings have for its host.
func (s *Settings) Authorize(r Repository) Repository {
	if r.server != nil && r.user == nil {
		r.user = s.credentials[r.server.Hostname()]
	}
	return r
}

// MalformedError is for settings that Ivy cannot load either. It leaves out the parser's complaint, which may quote a password.
type MalformedError struct{ Line int }

func (e *MalformedError) Error() string { return fmt.Sprintf("line %d is not well-formed XML", e.Line) }

type element struct {
	XMLName    xml.Name
	Attributes []xml.Attr `xml:",any,attr"`
	Children   []element  `xml:",any"`
}

// maxSettingsParts bounds the files that are included and the resolvers that are followed, since either may form a loop.
const maxSettingsParts = 200

type settingsReader struct {
	*Settings
	variables pom.Properties
	getenv    func(string) string
	// environment is the prefix under which the settings read it, such as "env.".
	environment     string
	resolvers       map[string]element
	defaultResolver string
	parts           int
}

// ReadSettings reads an ivysettings.xml. properties are the JVM's, such as user.home. An error
// names the file, and quotes none of its values.
func ReadSettings(path string, properties map[string]string, getenv func(string) string) (*Settings, error) {
	r := settingsReader{
		Settings: &Settings{credentials: map[string]*url.Userinfo{}}, getenv: getenv, resolvers: map[string]element{},
		variables: pom.Properties{"ivy.settings.dir": filepath.Dir(path), "ivy.conf.dir": filepath.Dir(path)},
	}
	maps.Copy(r.variables, properties)
	if err := r.readFile(path); err != nil {
		return nil, err
	}
	if r.defaultResolver != "" {
		r.addNamed(r.defaultResolver)
	}
	for i, repository := range r.Repositories {
		r.Repositories[i] = r.Authorize(repository)
	}
	if r.Unfollowed != nil {
		r.Unfollowed = fmt.Errorf("%s: %w", path, r.Unfollowed)
	}
	return r.Settings, nil
}

func (r *settingsReader) skip(what string) {
	r.Unfollowed = cmp.Or(r.Unfollowed, errors.New(what+" is not followed"))
}

func (r *settingsReader) hasRoom() bool {
	if r.parts++; r.parts > maxSettingsParts {
		r.skip(fmt.Sprint("what comes after ", maxSettingsParts, " includes and resolvers"))
	}
	return r.parts <= maxSettingsParts
}

// get gives an attribute with its variables filled in. Ivy takes the names in any letter case.
func (r *settingsReader) get(e element, name string) string {
	for _, a := range e.Attributes {
		if !strings.EqualFold(a.Name.Local, name) {
			continue
		}
		for _, reference := range strings.Split(a.Value, "${"+r.environment)[1:] {
			if variable, _, _ := strings.Cut(reference, "}"); r.environment != "" && r.getenv(variable) != "" {
				r.variables[r.environment+variable] = r.getenv(variable)
			}
		}
		return r.variables.ExpandUpTo(a.Value, maxSetting)
	}
	return ""
}

// maxSetting leaves room for a cloud's access token, which has a few thousand characters.
const maxSetting = 64 << 10

func (r *settingsReader) readFile(path string) error {
	root, err := parseFile(path, func(data []byte) (root element, err error) {
		err = pom.Unmarshal(data, &root)
		if syntax, isMalformed := errors.AsType[*xml.SyntaxError](err); isMalformed {
			err = &MalformedError{syntax.Line}
		}
		return root, err
	})
	if err != nil {
		return err
	}
	for _, e := range root.Children {
		r.read(e, filepath.Dir(path))
	}
	return nil
}

func (r *settingsReader) read(e element, folder string) {
	file := r.get(e, "file")
	if file != "" && !filepath.IsAbs(file) {
		file = filepath.Join(folder, file)
	}
	switch e.XMLName.Local {
	case "property":
		r.define(e, r.get(e, "name"), r.get(e, "value"))
	case "properties":
		r.readProperties(e, file)
	case "settings", "conf", "caches":
		r.defaultResolver = cmp.Or(r.get(e, "defaultResolver"), r.defaultResolver)
		r.Cache = cmp.Or(r.get(e, "defaultCacheDir"), r.get(e, "defaultCache"), r.Cache)
		if manager := r.get(e, "defaultConflictManager"); manager != "" && manager != "latest-revision" {
			r.skip("its conflict manager")
		}
	case "credentials":
		r.credentials[r.get(e, "host")] = url.UserPassword(r.get(e, "username"), r.get(e, "passwd"))
	case "resolvers":
		r.name(e.Children)
	case "include":
		if file == "" {
			r.skip("<include url>")
		} else if r.hasRoom() {
			if err := r.readFile(file); err != nil {
				r.Unfollowed = cmp.Or(r.Unfollowed, err)
			}
		}
	case "modules", "namespaces", "macrodef":
		r.skip("<" + e.XMLName.Local + ">")
	}
}

func (r *settingsReader) define(e element, name, value string) {
	if _, isDefined := r.variables[name]; !isDefined || r.get(e, "override") != "false" {
		r.variables[name] = value
	}
}

func (r *settingsReader) readProperties(e element, file string) {
	if prefix := r.get(e, "environment"); prefix != "" {
		r.environment = strings.TrimSuffix(prefix, ".") + "."
	}
	text, _ := smallfile.Read(file) // Ivy goes on without it
	entries, _ := propfile.Parse(text)
	for _, entry := range entries {
		r.define(e, entry.Key, entry.Value)
	}
}

// name notes each resolver that has a name, at any depth.
func (r *settingsReader) name(resolvers []element) {
	for _, e := range resolvers {
		r.resolvers[r.get(e, "name")] = e
		r.name(e.Children)
	}
}

func (r *settingsReader) addNamed(name string) {
	if e, isDefined := r.resolvers[name]; isDefined && name != "" {
		r.add(e)
	} else {
		r.skip("a resolver that it names and does not define")
	}
}

func (r *settingsReader) add(e element) {
	if !r.hasRoom() {
		return
	}
	nested := strings.EqualFold(r.get(e, "m2compatible"), "true")
	switch kind := e.XMLName.Local; {
	case kind == "chain", kind == "dual":
		for _, child := range e.Children {
			r.add(child)
		}
	case kind == "resolver":
		r.addNamed(r.get(e, "ref"))
	case kind == "ibiblio" && nested:
		pattern := []string{cmp.Or(r.get(e, "pattern"), mavenPattern)}
		l := layout{poms: pattern, jars: pattern, nested: true}
		if strings.EqualFold(r.get(e, "usepoms"), "false") {
			l.poms = nil
		}
		r.addURL(cmp.Or(r.get(e, "root"), Central), l)
	case kind == "url", kind == "filesystem":
		for _, child := range e.Children {
			r.addPattern(child, kind == "url", nested)
		}
	case kind == "ibiblio":
		r.skip("<ibiblio> without m2compatible")
	default:
		r.skip("<" + kind + ">")
	}
}

// addPattern makes a repository of the folder that comes before a pattern's first token.
func (r *settingsReader) addPattern(e element, isURL, nested bool) {
	whole := r.get(e, "pattern")
	fixed, _, _ := strings.Cut(whole, "[")
	root := fixed[:strings.LastIndexByte(fixed, '/')+1]
	l, pattern := layout{nested: nested}, []string{whole[len(root):]}
	switch {
	case e.XMLName.Local == "artifact":
		l.jars = pattern
	case strings.HasSuffix(whole, ".pom"):
		l.poms = pattern
	default:
		l.ivyFiles = pattern
	}
	if isURL {
		r.addURL(root, l)
	} else {
		r.Repositories = append(r.Repositories, Repository{folder: root, layout: l})
	}
}

func (r *settingsReader) addURL(root string, l layout) {
	if strings.Contains(root, "${") {
		r.skip("an address with a variable that is not set")
	} else if repository, err := withLayout(root, l); err != nil {
		r.Unfollowed = cmp.Or(r.Unfollowed, err)
	} else {
		r.Repositories = append(r.Repositories, repository)
	}
}
