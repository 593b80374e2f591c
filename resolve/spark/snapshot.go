package spark

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/java"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// The names under which a snapshot keeps a Spark installation. They are part of the file format.
const (
	snapshotKind   = "spark"
	systemPath     = "system"
	placePrefix    = "place:"
	scalaDetail    = "scala"
	optionsDetail  = "submitOptions"
	variablePrefix = "variable:"
)

const snapshotOrigin = "snapshot "

// Capture describes the Spark installation that a request or its environment names, for
// [snapshot.Encode]. It returns nil if there is none. Only harmless settings are taken.
func Capture(r *request.Request, release int) (s *snapshot.Snapshot, description string, err error) {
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
		Name: snapshotKind, Kind: snapshotKind, Version: spark.version, Java: cmp.Or(release, runtime.API.Release),
		Details: spark.details(), Settings: spark.usedSettings(runtime.API.Release),
		ClassPaths: map[string][]snapshot.Entry{systemPath: record(spark.system.Entries)},
	}
	for element, entries := range spark.places {
		s.ClassPaths[placePrefix+element] = record(entries)
	}
	for _, gap := range spark.gaps {
		if skipped := gap.Rule == java.AbsentEntry || gap.Rule == java.DamagedJar; !skipped {
			s.ClassPaths[systemPath] = append(s.ClassPaths[systemPath], snapshot.Entry{Path: gap.Subject, Problem: gap.Cause})
		}
	}
	return s, spark.String(), nil
}

func (s *installation) details() map[string]string {
	details := map[string]string{scalaDetail: s.scala, optionsDetail: linkingOptions(s.submitOptions)}
	for _, name := range []string{masterVariable, modeVariable} {
		if s.variables != nil {
			details[variablePrefix+name] = request.Redact(s.variables(name))
		}
	}
	return details
}

// usedSettings picks the defaults that are harmless, or that a check reads.
func (s *installation) usedSettings(release int) (used []snapshot.Setting) {
	// A snapshot keeps no XML files, so the file systems that they name become settings.
	all := fileSystemSettings(s.system, release)
	maps.Copy(all, s.defaults)
	for _, key := range slices.Sorted(maps.Keys(all)) {
		value := request.Redact(all[key].value)
		if strings.HasSuffix(key, javaOptions) || strings.HasSuffix(key, defaultJavaOptions) {
			value = linkingOptions(value)
		} else if !request.Harmless(key) && !namesClasses(key) && !slices.Contains([]string{excludesKey, ivyKey, populateKey, yarnArchiveKey}, key) {
			continue
		}
		used = append(used, snapshot.Setting{Key: key, Value: value, File: all[key].from.Where})
	}
	return used
}

func linkingOptions(options string) string {
	return strings.Join(platform.LinkingOptions().FindAllString(options, -1), " ")
}

func record(entries []link.Entry) []snapshot.Entry {
	recorded := make([]snapshot.Entry, len(entries))
	for i, entry := range entries {
		recorded[i] = snapshot.Entry{Path: entry.Source.Path, Why: entry.Why, Wildcard: entry.Wildcard, Source: entry.Source}
	}
	return recorded
}

// restore is the reverse of [Capture]. It returns nil for a snapshot that holds no Spark.
func (r *reader) restore(path string) (*installation, error) {
	file, err := snapshot.Open(path)
	if err != nil || !slices.Contains(file.Names(), snapshotKind) {
		return nil, err
	}
	s, err := file.Load(snapshotKind)
	if err != nil {
		return nil, err
	}
	spark := &installation{
		version: s.Version, scala: s.Details[scalaDetail], java: s.Java, origin: snapshotOrigin + r.request.Platform,
		defaults: settings{}, places: map[string][]link.Entry{},
		submitOptions: s.Details[optionsDetail] + " " + r.request.Getenv(optionsVariable),
		variables:     func(name string) string { return cmp.Or(s.Details[variablePrefix+name], r.request.Getenv(name)) },
	}
	spark.setClassPath(spark.restoreEntries(s.ClassPaths[systemPath]))
	for name, recorded := range s.ClassPaths {
		if element, isPlace := strings.CutPrefix(name, placePrefix); isPlace {
			spark.places[element] = spark.restoreEntries(recorded)
		}
	}
	for _, recorded := range s.Settings {
		spark.defaults[recorded.Key] = setting{recorded.Value, resolve.Step{Where: recorded.File}}
	}
	r.applyCommand(spark)
	return spark, nil
}

// applyCommand gives a snapshot the variables that the launch command itself sets. Those that are
// merely set on this machine say nothing about the cluster.
func (r *reader) applyCommand(s *installation) {
	assigned := func(name string) string {
		if r.request.Assigns(name) {
			return r.request.Getenv(name)
		}
		return ""
	}
	confDir := assigned(confVariable)
	if _, err := os.Stat(r.request.Path(confDir)); confDir == "" || err != nil {
		s.setClassPath(s.system.Entries, r.openVariables(assigned))
		s.gaps = append(s.gaps, r.gaps...)
		return
	}
	s.setClassPath(slices.DeleteFunc(s.system.Entries, func(entry link.Entry) bool { return entry.Why == confWhy }))
	r.configure(s, r.request.Path(confDir), assigned)
}

func (s *installation) restoreEntries(recorded []snapshot.Entry) []link.Entry {
	entries := []link.Entry{}
	for _, entry := range recorded {
		switch {
		case entry.Source != nil:
			entries = append(entries, link.Entry{Source: entry.Source, Why: entry.Why, Platform: true, Wildcard: entry.Wildcard})
		case entry.Path == distVariable:
			s.gaps = append(s.gaps, unseenDistribution(entry.Problem))
		case jarscan.IsArchiveName(entry.Path):
			s.gaps = append(s.gaps, java.Unreadable(entry.Path, "a part of Spark", errors.New(entry.Problem)))
		default:
			s.gaps = append(s.gaps, unreadSettings(entry.Path, errors.New(entry.Problem)))
		}
	}
	return entries
}
