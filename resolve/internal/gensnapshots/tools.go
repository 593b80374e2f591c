package main

import (
	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/resolvetest/artifacts"
)

// encodeTools takes the oldest release, whose classes load on every later one.
func encodeTools() ([]byte, error) {
	var opener jarscan.Opener
	facts := &snapshot.Snapshot{Name: tool.SnapshotName, Kind: "hadoop", Version: hadoopVersions[0], FactsOnly: true, ClassPaths: map[string][]snapshot.Entry{}}
	for _, t := range tool.All {
		if t.Module == "" {
			continue
		}
		path, err := artifacts.Jar("org.apache.hadoop:" + t.Module + ":" + facts.Version)
		if err != nil {
			return nil, err
		}
		source, err := opener.Open(path)
		if err != nil {
			return nil, err
		}
		facts.ClassPaths[t.Module] = []snapshot.Entry{{Path: "built-in/" + t.Module + ".jar", Source: source}}
	}
	isVisible := func(c *classfile.Class, m *classfile.Member) bool {
		return keepInProfile(c, m) && !m.Flags.Has(classfile.Private)
	}
	return snapshot.Encode(snapshot.Options{KeepMember: isVisible}, facts)
}
