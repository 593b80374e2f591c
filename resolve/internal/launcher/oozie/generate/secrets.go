package generate

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

var (
	// credentialWord tells a token that grants access from a piece of text.
	credentialWord = texts.LazyPattern(`auth|access|api|session|refresh|bearer|security|delegation|login|sas\b`)
	// An access token is a long run of letters and digits. Under a key that ends in the word, a short run counts too.
	longRun  = texts.LazyPattern(`[\w+/=-]{16}`)
	shortRun = texts.LazyPattern(`[\w+/=-]{6}`)
	// A count or a rate is too short to be a secret.
	smallNumber = texts.LazyPattern(`^-?\d{1,3}(\.\d{1,3})?$`)
)

// findSecrets also reads the driver's own settings, since Hadoop splits a list of paths in mid-password.
func (g *generator) findSecrets() request.Secrets {
	words := slices.Clone(g.Args)
	for _, j := range g.program.Jobs {
		for _, s := range j.Settings {
			if s.Value.Known() {
				words = append(words, string(s.Value))
			}
		}
	}
	return g.FindSecrets(words...)
}

// isSecret also knows a secret that the driver has moved from its arguments to another key.
func (ps *parameters) isSecret(key, value string) bool {
	return request.LooksSecret(key, value) || ps.secrets.AreIn(value)
}

// holdsSecret is stricter than isSecret, since a setting that is left empty changes the job.
// The words of its key count only if its value could be a secret.
func (ps *parameters) holdsSecret(s job.Setting) bool {
	key, value := s.Key, string(s.Value)
	if s.Typed || isMeasure(key, value) || s.Value.LooksLikeClass() && strings.HasSuffix(strings.ToLower(key), "class") {
		key = ""
	} else if !mayBeAccessToken(key, value) {
		key = strings.Join(slices.DeleteFunc(request.KeyWords(key), isTokenWord), ".")
	}
	return ps.isSecret(key, value)
}

// isMeasure reports whether a value is a small number, under a key whose last word speaks of no secret.
func isMeasure(key, value string) bool {
	words := request.KeyWords(key)
	return smallNumber().MatchString(value) && len(words) > 0 && !request.LooksSecret(words[len(words)-1], value)
}

func isTokenWord(word string) bool { return strings.HasSuffix(word, "token") }

// mayBeAccessToken is false only where a key's "token" is the one of text processing.
func mayBeAccessToken(key, value string) bool {
	words := request.KeyWords(key)
	return !slices.ContainsFunc(words, isTokenWord) || credentialWord().MatchString(strings.Join(words, " ")) ||
		!job.Text(value).LooksLikeClass() && (longRun().MatchString(value) || isTokenWord(words[len(words)-1]) && shortRun().MatchString(value))
}
