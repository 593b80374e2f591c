package platform

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/request"
)

// fromSnapshot is the reverse of [Platform.Capture].
func fromSnapshot(r *request.Request, options Options, path string) (*Platform, error) {
	file, err := snapshot.Open(path)
	if err != nil {
		return nil, err
	}
	s, err := file.Load(kind)
	if err != nil {
		return nil, err
	}
	p := &Platform{
		Version: s.Version, Java: s.Java, Unsure: s.Details[unsureDetail], Env: withPrefix(s.Details, envPrefix),
		Client: restore(s.ClassPaths[clientPath]), Sharelib: map[string][]Entry{}, origin: "snapshot " + r.Platform,
		scriptAlone: restore(s.ClassPaths[scriptAlonePath]), scriptAround: restore(s.ClassPaths[scriptAroundPath]),
	}
	if err := json.Unmarshal([]byte(s.Details[layoutDetail]), &p.layout); err != nil {
		return nil, fmt.Errorf("%s: the snapshot is damaged: %w", path, err)
	}
	for pattern, entries := range withPrefix(s.ClassPaths, placePrefix) {
		p.places.Store(pattern, restore(entries))
	}
	for name, entries := range withPrefix(s.ClassPaths, sharelibPrefix) {
		p.Sharelib[name] = restore(entries)
	}
	p.conf = sync.OnceValues(func() (*conf.Configuration, error) {
		site, err := commandsSiteFiles(r, options)
		var properties []conf.Property
		for _, setting := range s.Settings {
			// As on the node, the command's own folder takes the place of the cluster's.
			if len(site) > 0 && strings.HasSuffix(setting.File, "-site.xml") {
				continue
			}
			origin := conf.Origin{File: setting.File, Line: setting.Line}
			properties = append(properties, conf.Property{Key: setting.Key, Value: setting.Value, Final: setting.Final, Origin: origin})
		}
		return p.newConf(r, append(properties, site...)), err
	})
	return p, nil
}

// commandsSiteFiles reads the folder that the launch command itself names. A HADOOP_CONF_DIR that
// is merely set on this machine says nothing about the cluster of the snapshot.
func commandsSiteFiles(r *request.Request, options Options) ([]conf.Property, error) {
	assigns := func(word string) bool { return strings.HasPrefix(word, confDirVariable+"=") }
	dir := givenConfDir(r, options)
	if options.ConfDir == "" && !slices.ContainsFunc(r.Command, assigns) || !isFolder(dir) {
		return nil, nil
	}
	source, err := r.Opener.Open(dir)
	if err != nil {
		return nil, err
	}
	files, err := readResources([]*jarscan.Source{source})
	return slices.Concat(files...), err
}

func withPrefix[V any](all map[string]V, prefix string) map[string]V {
	picked := map[string]V{}
	for key, value := range all {
		if rest, found := strings.CutPrefix(key, prefix); found {
			picked[rest] = value
		}
	}
	return picked
}

func restore(recorded []snapshot.Entry) []Entry {
	entries := make([]Entry, len(recorded))
	for i, entry := range recorded {
		entries[i] = Entry{Path: entry.Path, Why: entry.Why, Wildcard: entry.Wildcard, Source: entry.Source}
		if entry.Problem != "" {
			entries[i].Err = &jarscan.InputError{Path: entry.Path, Err: recordedError(entry.Problem)}
		}
	}
	return entries
}

// recordedError is an error of which only the message is left. That still shows its causes.
type recordedError string

func (e recordedError) Error() string       { return string(e) }
func (e recordedError) Is(cause error) bool { return strings.Contains(string(e), cause.Error()) }
