package java

import (
	"errors"

	"jarscan/jarscan"
	"jarscan/resolve"
)

// Unreadable is the finding for a class-path entry that could not be opened. A file that is no jar
// leaves nothing unchecked, since the JVM skips it too. Why completes "it is ...".
func Unreadable(path, why string, err error) resolve.Finding {
	finding := Unexamined(path, why, err)
	if errors.Is(err, jarscan.ErrNotJar) && !errors.Is(err, jarscan.ErrSpecialFile) {
		finding.Incomplete = false
	}
	return finding
}

// Unexamined is [Unreadable] for a jar that was itself to be checked.
func Unexamined(path, why string, err error) resolve.Finding {
	finding := resolve.Finding{Severity: resolve.Warning, Subject: path, Incomplete: true, Cause: err.Error()}
	var fault, fix string
	switch {
	case errors.Is(err, jarscan.ErrAppleDouble):
		finding.Rule, finding.Incomplete = AbsentEntry, false
		fault, fix = "is only macOS's metadata", "delete "+path
	case breaksTheJVM(err):
		finding.Rule = DamagedJar
		fault, fix = "the JVM cannot use it", "replace "+path+" with a sound copy, or take it out"
	default:
		finding.Rule = UnreadableJar
		fault, fix = "could not be read", "run the check where "+path+" can be read"
	}
	finding.Message, finding.Fixes = path+" is "+why+", but "+fault, []resolve.Fix{{Action: fix}}
	return finding
}

func breaksTheJVM(err error) bool {
	return errors.Is(err, jarscan.ErrNotJar) || errors.Is(err, jarscan.ErrBadManifest) || errors.Is(err, jarscan.ErrDamaged)
}
