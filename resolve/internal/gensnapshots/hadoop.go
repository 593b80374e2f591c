package main

import (
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/resolvetest/artifacts"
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
	return snapshot.Encode(snapshot.Options{
		KeepMember: keepInProfile, BlockSize: blockSizeInProfile, JarFiles: hadoop.Launcher.Snapshot.JarFiles,
	}, snapshots...)
}

// serverSide are the packages that Hadoop's daemons need, and jobs hardly ever.
var serverSide = []string{
	"com/ctc", "com/google/inject", "com/jcraft", "com/microsoft", "com/nimbusds", "com/sun", "io/netty", "jakarta", "javassist",
	"org/apache/commons/math3", "org/apache/curator", "org/apache/hadoop/hdfs/protocol", "org/apache/hadoop/hdfs/qjournal",
	"org/apache/hadoop/hdfs/server", "org/apache/hadoop/mapreduce/v2", "org/apache/hadoop/yarn/proto",
	"org/apache/hadoop/yarn/server", "org/apache/hadoop/yarn/service", "org/apache/hadoop/yarn/webapp", "org/apache/htrace", "org/apache/kerby", "org/apache/xerces",
	"org/apache/zookeeper", "org/bouncycastle", "org/eclipse", "org/ehcache", "org/glassfish", "org/jboss", "org/jline",
	"org/mortbay", "org/xbill",
}

// blockSizeInProfile packs the server side tightest, since a check seldom reads it.
func blockSizeInProfile(folder string) int {
	if texts.HasAnyPrefix(folder, serverSide...) {
		return 4 << 20
	}
	return smallBlocksFor(64<<10, "org/apache/hadoop/conf", "org/apache/hadoop/fs", "org/apache/hadoop/io",
		"org/apache/hadoop/mapred", "org/apache/hadoop/util", "org/apache/commons/logging", "org/slf4j")(folder)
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
	return listJarsBelow(opener, home, artifacts.HadoopClassPath(home)...)
}
