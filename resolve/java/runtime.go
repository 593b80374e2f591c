package java

import (
	"path/filepath"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/request"
)

// Runtime is the Java that a launch is checked against.
type Runtime struct {
	API *jdk.API
	// From says how the release was chosen. It is empty if the user gave it.
	From string
}

func (r Runtime) String() string {
	if r.From == "" {
		return r.API.String()
	}
	return r.API.String() + " (" + r.From + ")"
}

// Select picks the Java release: that of --java, else that of a java launcher given by its path,
// else the recorded one (a snapshot's; zero for none), else that of JAVA_HOME or PATH, else usual.
func Select(r *request.Request, recorded, usual int) (Runtime, error) {
	release, from := chooseRelease(r, recorded, usual)
	api, err := jdk.Open(release)
	return Runtime{API: api, From: from}, err
}

func chooseRelease(r *request.Request, recorded, usual int) (release int, from string) {
	if r.Java != 0 {
		return r.Java, ""
	}
	if Claims(r) && r.LauncherDir() != "" {
		if release := jdk.ReleaseOfLauncher(filepath.Join(r.LauncherDir(), filepath.Base(r.Words[0]))); release != 0 {
			return release, r.Words[0]
		}
	}
	if recorded != 0 {
		return recorded, "snapshot"
	}
	if release, from := jdk.Detect(r.Getenv); release != 0 {
		return release, from
	}
	return usual, "assumed"
}
