// Package capture makes a snapshot of this machine's cluster, to check against elsewhere.
//
// [Prepare] asks each launcher what its platform's installation holds, and encodes all as one file.
package capture

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// Snapshot is an encoded snapshot, and its description.
type Snapshot struct {
	finding.Snapshot
	data []byte
}

// Save writes the snapshot to its file. If ctx ends first, nothing is left of it.
func (result *Snapshot) Save(ctx context.Context) error {
	return snapshot.SaveContext(ctx, result.File, result.data)
}

// Prepare captures the installations that options name, or that the environment points to, for
// the file at path. It writes nothing.
func Prepare(ctx context.Context, path string, options request.Options, launchers []*launch.Launcher) (*Snapshot, error) {
	if err := snapshot.CheckReplaceable(path); err != nil {
		return nil, err
	}
	options.Target = "."
	r, err := request.New(options)
	if err != nil {
		return nil, err
	}
	defer r.Opener.Close()
	r.Context = ctx
	result := &Snapshot{Snapshot: finding.Snapshot{File: path}}
	var (
		last            *launch.Captured
		snapshots       []*snapshot.Snapshot
		jarFiles, homes []string
	)
	for _, l := range launchers {
		if l.Snapshot.Capture == nil {
			continue
		}
		// One platform's installation may hold another's jars.
		jarFiles = append(jarFiles, l.Snapshot.JarFiles...)
		homes = append(homes, l.Snapshot.HomeVariable)
		captured, err := l.Snapshot.Capture(r, last)
		if err != nil {
			return nil, err
		}
		if captured == nil {
			continue
		}
		if captured.Close != nil {
			defer captured.Close()
		}
		last = captured
		snapshots = append(snapshots, captured.Snapshot)
		result.Java = captured.Snapshot.Java
		result.Platforms = append(result.Platforms, captured.Description)
		result.Sharelibs = append(result.Sharelibs, captured.Sharelibs...)
		result.Gaps = append(result.Gaps, captured.Gaps...)
	}
	if last == nil {
		slices.Sort(homes)
		return nil, fmt.Errorf("found no installation to capture: set %s, or give --platform or --platform-cp", texts.Or(homes))
	}
	return result, result.encode(ctx, snapshots, jarFiles)
}

func (result *Snapshot) encode(ctx context.Context, snapshots []*snapshot.Snapshot, jarFiles []string) error {
	if _, err := jdk.Open(result.Java); err != nil {
		return err
	}
	entries := map[string]snapshot.Entry{}
	for _, s := range snapshots {
		for _, classPath := range s.ClassPaths {
			for _, entry := range classPath {
				entries[entry.Path] = entry
			}
		}
	}
	for _, name := range slices.Sorted(maps.Keys(entries)) {
		if entry := entries[name]; entry.Source != nil {
			result.Sources++
		} else if entry.Problem != "" {
			result.Gaps = append(result.Gaps, name+": "+entry.Problem)
		}
	}
	missed := map[*jarscan.Source]bool{}
	data, err := snapshot.EncodeContext(ctx, snapshot.Options{JarFiles: jarFiles, Missed: func(source *jarscan.Source, err error) {
		if !missed[source] { // the first of each jar stands for the rest
			missed[source] = true
			result.Gaps = append(result.Gaps, err.Error())
		}
	}}, snapshots...)
	result.data = data
	result.Size = len(data)
	return err
}
