package spark

import (
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/propfile"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
)

// readProperties reads a file such as spark-defaults.conf as Spark does: as UTF-8, whatever it is.
func readProperties(path string) (settings, error) {
	text, err := smallfile.Read(path)
	if err != nil {
		return nil, err
	}
	entries, err := propfile.Parse(strings.ToValidUTF8(text, "\uFFFD"))
	read := settings{}
	for _, entry := range entries {
		read[entry.Key] = setting{texts.Trim(entry.Value), finding.Step{Where: path}}
	}
	return read, err
}

// An invisible character makes a key another one, though an editor shows it as it was meant.
type invisible struct{ text, cause, fix string }

const noBreakSpace = "\u00A0"

var invisibleCharacters = []invisible{
	{"\x00", "the file is saved as UTF-16, and Spark reads it as UTF-8", "save the file as UTF-8"},
	{"\uFEFF", "Spark takes the byte order mark before it for a part of the key", "save the file as UTF-8 without a byte order mark"},
	{noBreakSpace, "Spark takes the no-break space after it for a part of the key", "put a plain space in its place"},
}

// misreadKey gives the setting of Spark's that a key was meant to be, and the character that
// changes it. It gives nil for a key that is read as it looks.
func misreadKey(key string) (meant string, character *invisible) {
	at := slices.IndexFunc(invisibleCharacters, func(i invisible) bool { return strings.Contains(key, i.text) })
	meant, _, _ = strings.Cut(strings.NewReplacer("\x00", "", "\uFEFF", "", "\uFFFD", "").Replace(key), noBreakSpace)
	if at < 0 || !strings.HasPrefix(meant, keyPrefix) {
		return "", nil
	}
	return meant, &invisibleCharacters[at]
}

// reportMisreadKeys gives one finding for each file and cause.
func (b *builder) reportMisreadKeys() {
	type fault struct {
		file      string
		character *invisible
	}
	var faults []fault
	lost := map[fault][]string{}
	for _, key := range slices.Sorted(maps.Keys(b.settings)) {
		if meant, character := misreadKey(key); character != nil {
			f := fault{b.settings[key].from.Where, character}
			if lost[f] == nil {
				faults = append(faults, f)
			}
			lost[f] = append(lost[f], meant)
		}
	}
	for _, f := range faults {
		b.report(engine.Draft{
			Rule: lostSubmitOption, Certainty: engine.Possible, Subject: lost[f][0], Related: lost[f][1:],
			Statement: "Spark does not see " + texts.And(lost[f]) + " in " + f.file,
			Detail:    f.character.cause, Fixes: []finding.Fix{{Action: f.character.fix}},
		})
	}
}
