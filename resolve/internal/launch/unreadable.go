package launch

import (
	"errors"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// Unreadable is the draft for a class-path entry that could not be opened. A file that is no jar
// leaves nothing unchecked, since the JVM skips it too.
func Unreadable(path string, origin link.Origin, err error) engine.Draft {
	draft := Unexamined(path, origin, err)
	if errors.Is(err, jarscan.ErrNotJar) && !errors.Is(err, jarscan.ErrSpecialFile) {
		draft.Incomplete = false
	}
	return draft
}

// Unexamined is [Unreadable] for a jar that was itself to be checked.
func Unexamined(path string, origin link.Origin, err error) engine.Draft {
	draft := engine.Draft{Certainty: engine.Possible, Subject: path, Incomplete: true, Detail: err.Error()}
	var problem, fix string
	switch {
	case errors.Is(err, jarscan.ErrAppleDouble):
		draft.Rule = AbsentEntry
		draft.Incomplete = false
		problem = "is only macOS's metadata"
		fix = "delete " + path
	case isDamaged(err):
		draft.Rule = DamagedJar
		problem = "the JVM cannot use it"
		fix = "replace " + path + " with a sound copy, or take it out"
	default:
		draft.Rule = UnreadableJar
		problem = "could not be read"
		fix = "run the check where " + path + " can be read"
	}
	draft.Statement = path + " is " + origin.Why + ", but " + problem
	draft.Fixes = []finding.Fix{{Action: fix}}
	return draft
}

// IsUnusable reports whether an error in opening a jar means that the JVM gets nothing from it either.
func IsUnusable(err error) bool { return isAbsent(err) || isDamaged(err) }

func isDamaged(err error) bool {
	return errors.Is(err, jarscan.ErrNotJar) || errors.Is(err, jarscan.ErrBadManifest) || errors.Is(err, jarscan.ErrDamaged)
}
