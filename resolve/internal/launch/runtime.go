package launch

import (
	"jarscan/jarscan/jdk"
	"jarscan/resolve/request"
)

// UsualRelease is assumed where nothing tells which Java will run.
const UsualRelease = 21

// FirstModular is the first release with modules.
const FirstModular = 9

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

// Select picks the Java release: that of --java, else the platform's own, else this machine's, else usual.
func Select(r *request.Request, platform Choice, usual int) (Runtime, error) {
	if r.Java != 0 {
		return open(r.Java, "")
	}
	if platform.Release != 0 {
		return open(platform.Release, platform.From)
	}
	if release, from := jdk.Detect(r.Getenv); release != 0 {
		return open(release, from)
	}
	return open(usual, assumed)
}

func open(release int, from string) (Runtime, error) {
	api, err := jdk.Open(release)
	return Runtime{API: api, From: from}, err
}
