package main

import (
	"bytes"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/spark"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/resolvetest/artifacts"
)

func encodeSparks() ([]byte, error) {
	var opener jarscan.Opener
	jars := map[spark.Profile][]snapshot.Entry{}
	for _, profile := range spark.Profiles() {
		folder, err := artifacts.SparkJarsOf(profile.Version)
		if err == nil {
			jars[profile], err = listJarsBelow(&opener, folder, filepath.Join(folder, "*"))
		}
		if err != nil {
			return nil, err
		}
	}
	return snapshot.Encode(snapshot.Options{
		KeepMember: keepInSpark, KeepCode: keepsCodeInSpark, Omit: isOmitted, Brief: isSeldomCopied,
		BlockSize: blockSizeInSpark, ListingBlockSize: 192 << 10, Compress: compressTightly,
		JarFiles: slices.Concat(spark.Launcher.Snapshot.JarFiles, hadoop.Launcher.Snapshot.JarFiles),
	}, spark.DescribeProfiles(jars)...)
}

var zstdProgram = sync.OnceValues(artifacts.Zstd)

// compressTightly saves a tenth over Go's encoder, without which the profiles would not all fit.
func compressTightly(data []byte) ([]byte, error) {
	program, err := zstdProgram()
	if err != nil {
		return nil, err
	}
	command := exec.Command(program, "-19", "--single-thread", "--no-check", "--stdout", "--stream-size="+strconv.Itoa(len(data)))
	command.Stdin = bytes.NewReader(data)
	return command.Output()
}

// keepsCodeInSpark picks the classes whose code a check follows.
func keepsCodeInSpark(c *classfile.Class) bool {
	inSpark, isSparks := strings.CutPrefix(c.Name, "org/apache/spark/")
	isHadoops := strings.HasPrefix(c.Name, "org/apache/hadoop/") && !strings.Contains(c.Name, "/shaded/")
	declares := func(method string) bool { return c.Method(method, "()Ljava/lang/String;") != nil }
	if !isSparks {
		return knownlibs.IsFollowedScala(c.Name) || isHadoops && declares("getScheme")
	}
	namesSource := declares("shortName") || strings.HasSuffix(inSpark, "/BinaryFileFormat$")
	return namesSource || slices.Contains(startOfSpark, inSpark) ||
		strings.HasPrefix(inSpark, "sql/connector/") && c.Flags.Has(classfile.Interface) ||
		texts.HasAnyPrefix(inSpark, "internal/Logging", "sql/util/CaseInsensitiveStringMap")
}

// startOfSpark is followed where an extraClassPath replaces one of Spark's libraries.
var startOfSpark = []string{
	"internal/config/package$", "internal/config/UI$", "util/Utils$", "storage/StorageUtils$", "rdd/RDDOperationScope$", "SparkContext",
}

// isClosure picks the classes and methods that Scala makes of a function. They are public, but only the code around them names them.
func isClosure(class, member string) bool {
	return strings.Contains(class+member, "$anonfun$") && !mayBeInlined(class)
}

// mayBeInlined picks Scala's library, whose code the compiler can copy into a job's.
func mayBeInlined(class string) bool {
	return strings.HasPrefix(class, knownlibs.Scala) && !isSeldomUsed(class)
}

// isOmitted picks the closures' classes, but for those that the code which is kept makes.
func isOmitted(file string) bool {
	outer, _, _ := strings.Cut(strings.TrimPrefix(file, "org/apache/spark/"), "$")
	isOfKeptCode := slices.ContainsFunc(startOfSpark, func(class string) bool { return strings.TrimSuffix(class, "$") == outer })
	return isClosure(file, "") && !isOfKeptCode && outer != "internal/Logging"
}

func keepInSpark(c *classfile.Class, m *classfile.Member) bool {
	isAnonymous := strings.Contains(c.Name, "$$anon$") && !mayBeInlined(c.Name)
	if !keepInProfile(c, m) || isClosure(c.Name, m.Name) || isAnonymous {
		return false
	}
	// Outside a package, the members of a package-private class are reached only through a subclass.
	isSealedOff := !c.Flags.Has(classfile.Public) && c.Flags.Has(classfile.Final)
	return !isSeldomUsed(c.Name) || m.Flags.Has(visible) && !isSealedOff
}

// isSeldomCopied picks the folders that need no checksums, since jobs hardly ever bring the same classes.
func isSeldomCopied(folder string) bool {
	return isSeldomUsed(folder) || texts.HasAnyPrefix(folder, "org/apache/spark/", "org/apache/hadoop/hive", "org/apache/hive",
		"org/apache/arrow", "org/apache/orc", "org/codehaus", "scala/reflect", "javax", "com/twitter", "org/apache/datasketches")
}

// isSeldomUsed picks the packages that jobs and connectors hardly ever name.
func isSeldomUsed(name string) bool {
	return texts.HasAnyPrefix(name, serverSide...) || texts.HasAnyPrefix(name, seldomInSpark...)
}

var seldomInSpark = []string{
	"algebra", "breeze", "cats", "com/ibm/icu", "io/fabric8", "io/vertx", "jersey", "org/apache/calcite", "org/apache/derby",
	"org/apache/hadoop/hdfs", "org/apache/hadoop/hive/metastore", "org/apache/hadoop/hive/ql/exec/vector", "org/apache/hadoop/hive/ql/optimizer",
	"org/apache/hadoop/hive/ql/parse", "org/apache/hadoop/hive/ql/plan", "org/apache/hadoop/shaded", "org/apache/hadoop/thirdparty",
	"org/apache/hadoop/yarn", "org/apache/hive/service", "org/apache/ivy", "org/apache/mesos", "org/apache/spark/connect",
	"org/apache/spark/sql/connect/", "org/apache/spark/status", "org/codehaus/janino", "org/datanucleus", "org/rocksdb", "org/spark_project", "org/sparkproject",
	"parquet", "scala/reflect/internal", "scala/reflect/macros", "scala/tools", "shaded/parquet", "shapeless", "spire",
}

func blockSizeInSpark(folder string) int {
	switch {
	case slices.Contains([]string{"", "scala", "org/apache/spark", "org/apache/spark/sql", "org/apache/hadoop/fs"}, folder),
		texts.HasAnyPrefix(folder, "META-INF/services", "org/apache/spark/api", "org/apache/spark/rdd", "org/apache/spark/sql/connector",
			"org/apache/spark/sql/sources", "org/apache/spark/sql/types", "org/apache/hadoop/conf", "org/slf4j", "scala/runtime"):
		return 256 << 10
	case isSeldomUsed(folder) && folder != "org/apache/hadoop/hdfs": // which has the file system
		return 8 << 20
	}
	return 1 << 20
}
