package main

import (
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/cmd/internal/artifacts"
	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/hadoop/platform"
)

// hadoopVersions are the releases behind the built-in names.
var hadoopVersions = []string{"2.7.3", "2.10.2", "3.3.6", "3.4.2", "3.5.0"}

func encodeProfiles() ([]byte, error) {
	var opener jarscan.Opener
	var snapshots []*snapshot.Snapshot
	for _, version := range hadoopVersions {
		jars, err := listHadoop(&opener, version)
		if err != nil {
			return nil, err
		}
		snapshots = append(snapshots, &snapshot.Snapshot{
			Name: "hadoop-" + strings.TrimSuffix(version, filepath.Ext(version)), Kind: "hadoop",
			Version: version, ClassPaths: map[string][]snapshot.Entry{platform.ProfileJars: jars},
		})
	}
	blockSize := smallBlocksFor(64<<10, "org/apache/hadoop/conf", "org/apache/hadoop/fs", "org/apache/hadoop/io",
		"org/apache/hadoop/mapred", "org/apache/hadoop/util", "org/apache/commons/logging", "org/slf4j")
	return snapshot.Encode(snapshot.Options{KeepMember: keepInProfile, BlockSize: blockSize}, snapshots...)
}

// keepInProfile keeps package-private members, since a user's copy of a library shares its packages,
// and private constructors, since Hadoop calls them. Java cannot name an anonymous class.
func keepInProfile(c *classfile.Class, m *classfile.Member) bool {
	anonymous := slices.ContainsFunc(c.InnerClasses(), func(row classfile.InnerClass) bool {
		return row.Name == c.Name && row.SimpleName == ""
	})
	return (!anonymous || c.Flags.Has(classfile.Public)) && isNameable(m) && (!m.Flags.Has(classfile.Private) || m.Name == "<init>")
}

// listHadoop names each jar by its place in the tarball.
func listHadoop(opener *jarscan.Opener, version string) ([]snapshot.Entry, error) {
	home, err := artifacts.HadoopHome(version)
	if err != nil {
		return nil, err
	}
	var entries []snapshot.Entry
	for _, wildcard := range artifacts.HadoopClassPath(home) {
		if !jarscan.IsWildcard(wildcard) {
			continue
		}
		for _, jar := range jarscan.ExpandWildcard(wildcard) {
			source, err := opener.Open(jar)
			if err != nil {
				return nil, err
			}
			path := filepath.ToSlash(strings.TrimPrefix(jar, home+string(filepath.Separator)))
			entries = append(entries, snapshot.Entry{Path: path, Source: source})
		}
	}
	return entries, nil
}
