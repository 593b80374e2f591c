package artifacts

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
)

// JDKVersions holds the build that stands for each Java release.
var JDKVersions = map[int]string{8: "8.0.472", 11: "11.0.30", 17: "17.0.18", 21: "21.0.10", 25: "25.0.2"}

var sparkVersions = map[int]string{2: "2.4.6", 3: "3.5.5", 4: "4.1.2"}

// JDK returns the JAVA_HOME of Java 8, 11, 17, 21 or 25.
func JDK(release int) (string, error) {
	version, ok := JDKVersions[release]
	if !ok {
		return "", fmt.Errorf("no JDK is pinned for Java %d", release)
	}
	prefix, err := conda("jdk"+strconv.Itoa(release), "openjdk="+version)
	if err != nil {
		return "", err
	}
	// Newer packages keep the JDK in lib/jvm and link to its programs from bin.
	java, err := filepath.EvalSymlinks(filepath.Join(prefix, "bin", "java"))
	return filepath.Dir(filepath.Dir(java)), err
}

// JDKTool returns the path of a program of that JDK, such as java, javac or jdeps.
func JDKTool(release int, name string) (string, error) {
	home, err := JDK(release)
	return filepath.Join(home, "bin", name), err
}

// SparkJars returns the jars folder of Spark 2 (2.4.6), 3 (3.5.5) or 4 (4.1.2).
// Its parent serves as SPARK_HOME.
func SparkJars(major int) (string, error) {
	version, ok := sparkVersions[major]
	if !ok {
		return "", fmt.Errorf("no release is pinned for Spark %d", major)
	}
	return SparkJarsOf(version)
}

// SparkJarsOf is [SparkJars] for any release that conda-forge has, such as "3.4.1".
func SparkJarsOf(version string) (string, error) {
	major, _, _ := strings.Cut(version, ".")
	prefix, err := conda("spark"+major, "--no-deps", "pyspark="+version)
	if err != nil {
		return "", err
	}
	var jars string
	err = fs.WalkDir(os.DirFS(prefix), ".", func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, "pyspark/jars") {
			jars = filepath.Join(prefix, path)
			return fs.SkipAll
		}
		return err
	})
	if err == nil && jars == "" {
		err = fmt.Errorf("%s holds no pyspark/jars folder", prefix)
	}
	return jars, err
}

// Zstd returns the path of the zstd program.
func Zstd() (string, error) {
	prefix, err := conda("zstd", "zstd=1.5.7")
	return filepath.Join(prefix, "bin", "zstd"), err
}

func conda(name string, spec ...string) (string, error) {
	return Cached(name, spec, func(dir string) error {
		return runAlone("micromamba", append([]string{"create", "-yq", "-p", dir, "-c", "conda-forge"}, spec...)...)
	})
}
