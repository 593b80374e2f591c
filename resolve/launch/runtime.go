package launch

import (
	"os"
	"path/filepath"
	"regexp"

	"jarscan/jarscan/jdk"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/request"
)

// Runtime is the Java that a launch is checked against.
type Runtime struct {
	API *jdk.API
	// From says how the release was chosen. It is empty if the user gave it.
	From string
	// adapts says that the release is a guess, which gives way to [request.Request.NeededJava].
	adapts bool
}

func (r Runtime) String() string {
	if r.From == "" {
		return r.API.String()
	}
	return r.API.String() + " (" + r.From + ")"
}

// A Choice is the release that a platform itself names, if any, and where it does so.
type Choice struct {
	Release int
	From    string
}

// FromSnapshot is the From of a release that a snapshot recorded.
const FromSnapshot = "snapshot"

const assumed = "assumed"

// Select picks the Java release: that of --java, else that of a java launcher given by its path,
// else the platform's own, else this machine's, else usual.
func Select(r *request.Request, platform Choice, usual int) (Runtime, error) {
	return open(chooseRelease(r, platform, usual))
}

func open(release int, from string) (Runtime, error) {
	api, err := jdk.Open(release)
	return Runtime{API: api, From: from}, err
}

func chooseRelease(r *request.Request, platform Choice, usual int) (release int, from string) {
	if r.Java != 0 {
		return r.Java, ""
	}
	if Claims(r) && r.LauncherDir() != "" {
		if release := jdk.ReleaseOfLauncher(filepath.Join(r.LauncherDir(), filepath.Base(r.Words[0]))); release != 0 {
			return release, r.Words[0]
		}
		if release := releaseInName(r.LauncherDir()); release != 0 {
			return release, "going by the name of " + r.Words[0]
		}
	}
	if platform.Release != 0 {
		return platform.Release, platform.From
	}
	// The shell finds a bare java on PATH. Scripts go by JAVA_HOME, as do some stand-ins for java.
	if Claims(r) && r.LauncherDir() == "" {
		if release := jdk.ReleaseOnPath(r.Getenv("PATH")); release != 0 {
			return release, "PATH"
		}
	}
	if release, from := jdk.Detect(r.Getenv); release != 0 {
		return release, from
	}
	return usual, assumed
}

// releaseInName reads the folder of a JDK that is on another machine: java-11-openjdk, jdk1.8.0_292.
func releaseInName(folder string) int {
	match := regexp.MustCompile(`(?:jdk|jre|java)[-_@]?(1\.[5-9]|[89]|[1-3]\d)(?:\D|$)`).FindStringSubmatch(folder)
	if match == nil {
		return 0
	}
	return jdk.ParseRelease(match[1])
}

// recordedRelease is the Java release of a snapshot given as the platform, or zero. That is all
// that a java command takes from a platform.
func recordedRelease(r *request.Request) (int, error) {
	path := r.Path(r.Platform)
	if info, _ := os.Stat(path); info == nil || info.IsDir() {
		return 0, nil
	}
	file, err := snapshot.Open(path)
	if err != nil {
		return 0, err
	}
	for _, name := range file.Names() {
		s, err := file.Load(name)
		if err != nil {
			return 0, err
		}
		if s.Java != 0 {
			return s.Java, nil
		}
	}
	return 0, nil
}
