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

// profiles are the releases behind the built-in names, each with the Java that it usually runs on.
var profiles = []struct {
	version string
	java    int
}{{"2.7.3", 8}, {"2.10.2", 8}, {"3.3.6", 8}, {"3.4.2", 8}, {"3.5.0", 17}}

func encodeProfiles() ([]byte, error) {
	var opener jarscan.Opener
	var snapshots []*snapshot.Snapshot
	for _, profile := range profiles {
		jars, err := listHadoop(&opener, profile.version)
		if err != nil {
			return nil, err
		}
		snapshots = append(snapshots, &snapshot.Snapshot{
			Name: "hadoop-" + strings.TrimSuffix(profile.version, filepath.Ext(profile.version)), Kind: "hadoop",
			Version: profile.version, Java: profile.java, ClassPaths: map[string][]snapshot.Entry{platform.ProfileJars: jars},
		})
	}
	// With no code to follow, a check touches few of these classes, so blocks can be larger.
	return snapshot.Encode(snapshot.Options{KeepMember: keepInProfile, BlockSize: 80 << 10}, snapshots...)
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
