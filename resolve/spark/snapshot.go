package spark

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan/snapshot"
	"jarscan/resolve"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// The names under which a snapshot keeps a Spark installation. They are part of the file format.
const (
	snapshotKind = "spark"
	systemPath   = "system"
	placePrefix  = "place:"
	scalaDetail  = "scala"
)

const snapshotOrigin = "snapshot "

// Capture describes the Spark installation that a request or its environment names, for
// [snapshot.Encode]. It returns nil if there is none. Only harmless settings are taken.
func Capture(r *request.Request, java int) (s *snapshot.Snapshot, description string, err error) {
	spark, err := findInstallation(r, sync.OnceValue(func() *platform.Platform { return findHadoop(r) }))
	if spark == nil {
		return nil, "", err
	}
	if strings.HasPrefix(spark.origin, snapshotOrigin) {
		return nil, "", errors.New("a snapshot is taken of an installation, and not of " + spark.String())
	}
	runtime, err := spark.selectJava(r)
	if err != nil {
		return nil, "", err
	}
	s = &snapshot.Snapshot{
		Name: snapshotKind, Kind: snapshotKind, Version: spark.version, Java: cmp.Or(java, runtime.API.Release),
		Details: map[string]string{scalaDetail: spark.scala}, ClassPaths: map[string][]snapshot.Entry{systemPath: record(spark.system.Entries)},
	}
	for element, entries := range spark.places {
		s.ClassPaths[placePrefix+element] = record(entries)
	}
	for _, gap := range spark.gaps {
		s.ClassPaths[systemPath] = append(s.ClassPaths[systemPath], snapshot.Entry{Path: gap.Subject, Problem: gap.Cause})
	}
	// A snapshot keeps no XML files, so the file systems that they name become settings.
	all := fileSystemSettings(spark.system, runtime.API.Release)
	maps.Copy(all, spark.defaults)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		if request.Harmless(key) || strings.HasPrefix(key, catalogPrefix) && strings.Count(key, ".") == 3 {
			s.Settings = append(s.Settings, snapshot.Setting{Key: key, Value: request.Redact(all[key].value), File: all[key].from.Where})
		}
	}
	return s, spark.String(), nil
}

func record(entries []link.Entry) []snapshot.Entry {
	recorded := make([]snapshot.Entry, len(entries))
	for i, entry := range entries {
		recorded[i] = snapshot.Entry{Path: entry.Source.Path, Why: entry.Why, Wildcard: entry.Wildcard, Source: entry.Source}
	}
	return recorded
}

// restore is the reverse of [Capture]. It returns nil for a snapshot that holds no Spark.
func restore(r *request.Request, path string) (*installation, error) {
	file, err := snapshot.Open(path)
	if err != nil || !slices.Contains(file.Names(), snapshotKind) {
		return nil, err
	}
	s, err := file.Load(snapshotKind)
	if err != nil {
		return nil, err
	}
	spark := &installation{
		version: s.Version, scala: s.Details[scalaDetail], java: s.Java, origin: snapshotOrigin + r.Platform,
		defaults: settings{}, places: map[string][]link.Entry{},
	}
	spark.system = &link.Loader{Name: "system", Entries: spark.restoreEntries(s.ClassPaths[systemPath])}
	for name, recorded := range s.ClassPaths {
		if element, isPlace := strings.CutPrefix(name, placePrefix); isPlace {
			spark.places[element] = spark.restoreEntries(recorded)
		}
	}
	for _, recorded := range s.Settings {
		spark.defaults[recorded.Key] = setting{recorded.Value, resolve.Step{Where: recorded.File}}
	}
	return spark, nil
}

func (s *installation) restoreEntries(recorded []snapshot.Entry) []link.Entry {
	entries := []link.Entry{}
	for _, entry := range recorded {
		if entry.Source != nil {
			entries = append(entries, link.Entry{Source: entry.Source, Why: entry.Why, Platform: true, Wildcard: entry.Wildcard})
		} else {
			s.gaps = append(s.gaps, unseen(entry.Path, entry.Path+" is not in the snapshot", entry.Problem))
		}
	}
	return entries
}
