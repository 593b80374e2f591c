package jdk

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"

	"jarscan/jarscan"
)

// Detect finds the release of the Java in JAVA_HOME, else of the java on PATH, without running it.
// It says which of the two it used. The release is zero if neither tells.
func Detect(getenv func(string) string) (release int, from string) {
	if release := ReleaseOf(getenv("JAVA_HOME")); release != 0 {
		return release, "JAVA_HOME"
	}
	if release := ReleaseOnPath(getenv("PATH")); release != 0 {
		return release, "PATH"
	}
	return 0, ""
}

// ReleaseOnPath is the release of the first java in a list of folders such as PATH, or zero.
func ReleaseOnPath(folders string) int {
	for _, dir := range filepath.SplitList(folders) {
		for _, name := range []string{"java", "java.exe"} {
			if info, err := os.Stat(filepath.Join(dir, name)); err == nil && info.Mode().IsRegular() {
				return ReleaseOfLauncher(filepath.Join(dir, name))
			}
		}
	}
	return 0
}

// OpenLocal is [Open] for a question about jars and no launch. A release of zero stands for that
// which [Detect] finds, else the newest.
func OpenLocal(release int, getenv func(string) string) (*API, error) {
	if release == 0 {
		detected, _ := Detect(getenv)
		release = cmp.Or(detected, slices.Max(Releases()))
	}
	return Open(release)
}

// ReleaseOfLauncher is the release of a java program, given its path, or zero.
func ReleaseOfLauncher(java string) int {
	java, err := filepath.EvalSymlinks(java)
	if err != nil {
		return 0
	}
	return releaseAt(filepath.Dir(filepath.Dir(java)))
}

// ReleaseOf is the release of the JDK or JRE in a folder, or zero.
func ReleaseOf(home string) int {
	if home == "" {
		return 0
	}
	if release := releaseAt(home); release != 0 {
		return release
	}
	// A prefix such as /usr serves as JAVA_HOME through its link to the launcher.
	return ReleaseOfLauncher(filepath.Join(home, "bin", "java"))
}

func releaseAt(home string) int {
	var opener jarscan.Opener
	defer opener.Close()
	if folder, err := opener.Open(home); err == nil {
		text, _ := folder.Read("release") // unlike os.ReadFile, this refuses a pipe or a huge file
		if match := regexp.MustCompile(`JAVA_VERSION="?([\d.]+)`).FindSubmatch(text); match != nil {
			return ParseRelease(string(match[1]))
		}
	}
	// Some builds have no release file, but a jar of theirs carries the version.
	for _, jar := range []string{"lib/jrt-fs.jar", "jre/lib/jsse.jar", "lib/jsse.jar"} {
		if source, err := opener.Open(filepath.Join(home, jar)); err == nil {
			if manifest, err := source.Manifest(); err == nil {
				return ParseRelease(manifest.Get("Implementation-Version"))
			}
		}
	}
	return 0
}

// ParseRelease takes the release from a version such as 1.8.0_472, 11 or 17.0.2+8. It is zero for
// any other text.
func ParseRelease(version string) int {
	match := regexp.MustCompile(`^(?:1\.)?(\d+)(?:$|[-._+u])`).FindStringSubmatch(version)
	if match == nil {
		return 0
	}
	release, _ := strconv.Atoi(match[1])
	return release
}
