package launch

import (
	"errors"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
)

// Unreadable is the finding for a class-path entry that could not be opened. A file that is no jar
// leaves nothing unchecked, since the JVM skips it too. Why completes "it is ...".
func Unreadable(path, why string, err error) engine.Draft {
	draft := Unexamined(path, why, err)
	if errors.Is(err, jarscan.ErrNotJar) && !errors.Is(err, jarscan.ErrSpecialFile) {
		draft.Incomplete = false
	}
	return draft
}

// Unexamined is [Unreadable] for a jar that was itself to be checked.
func Unexamined(path, why string, err error) engine.Draft {
	draft := engine.Draft{Certainty: engine.Possible, Subject: path, Incomplete: true, Detail: err.Error()}
	var fault, fix string
	switch {
	case errors.Is(err, jarscan.ErrAppleDouble):
		draft.Rule, draft.Incomplete = AbsentEntry, false
		fault, fix = "is only macOS's metadata", "delete "+path
	case breaksTheJVM(err):
		draft.Rule = DamagedJar
		fault, fix = "the JVM cannot use it", "replace "+path+" with a sound copy, or take it out"
	default:
		draft.Rule = UnreadableJar
		fault, fix = "could not be read", "run the check where "+path+" can be read"
	}
	draft.Statement, draft.Fixes = path+" is "+why+", but "+fault, []finding.Fix{{Action: fix}}
	return draft
}

func breaksTheJVM(err error) bool {
	return errors.Is(err, jarscan.ErrNotJar) || errors.Is(err, jarscan.ErrBadManifest) || errors.Is(err, jarscan.ErrDamaged)
}
