package request

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"jarscan/resolve/internal/texts"
)

// minSecret is the length below which a text could be anything, unless its neighbours tell.
const minSecret = 4

var (
	alphanumerics = texts.LazyPattern(`[\pL\pN]+`)
	leftContext   = texts.LazyPattern(`[\pL\pN]+[^\pL\pN]+$`)
	rightContext  = texts.LazyPattern(`^[^\pL\pN]+[\pL\pN]+`)
	plainWord     = texts.LazyPattern(`^\p{Lu}?\p{Ll}{1,11}$`)
	version       = texts.LazyPattern(`^\d+\.\d+$`)
	property      = texts.LazyPattern(`(?s)^(?:-+D)?(\w[\w.-]*)=(.+)`)
	// A value in a message ends at a blank, less the punctuation of the sentence.
	shownProperty = texts.LazyPattern(`([\w.-]+)=\S*[^\s"'.,:;)]`)
)

// reportWords are in reports whatever was typed, so to hide one would spoil the report and give the secret away.
var reportWords = []string{
	"java", "hadoop", "yarn", "spark", "oozie", "class", "path", "main", "method", "field", "file", "error", "warning", "pass", "fail",
}

// Secrets is what a command holds that no output may show.
//
// A slip in typing can make any word the main class or a path, which a launcher then splits and
// respells. So secrets are taken out of results, where the analysis is not disturbed, and are
// known there piece by piece. The zero value hides only what looks like a secret in any text.
type Secrets struct {
	values   []string
	pieces   map[string][]piece
	verbatim *strings.Replacer
}

// A piece is a run of letters and digits in a secret. One that might be an ordinary word is hidden
// only in its context: a password of "mysql" must not spoil, or show in, com.mysql.jdbc.Driver.
type piece struct {
	before, after string
	// anywhere is set if it needs no context, and alone if it needs none as a word of its own.
	anywhere, alone bool
}

// FindSecrets reads the words of a command.
func FindSecrets(words []string) Secrets {
	s := Secrets{pieces: map[string][]piece{}}
	shown := map[string]string{}
	for _, word := range words {
		for _, field := range append(strings.Fields(word), word) {
			if match := property().FindStringSubmatch(field); match != nil && !Harmless(match[1]) {
				shown[match[1]+"="+match[2]] = match[1] + "=" + Hidden
			}
		}
	}
	for _, secret := range secretsIn(words) {
		if secret.isName() {
			continue
		}
		value := secret.text()
		if len(value) >= minSecret {
			s.values = append(s.values, value)
			if alphanumerics().FindString(value) != value {
				shown[value] = Hidden
			}
		}
		s.addPieces(secret)
	}
	var pairs []string
	longestFirst := func(a, b string) int { return cmp.Or(len(b)-len(a), strings.Compare(a, b)) }
	for _, text := range slices.SortedFunc(maps.Keys(shown), longestFirst) {
		asClass := strings.ReplaceAll(text, "/", ".")
		quoted := strconv.Quote(text)
		pairs = append(pairs, text, shown[text], asClass, shown[text], quoted[1:len(quoted)-1], shown[text])
	}
	s.verbatim = strings.NewReplacer(pairs...)
	return s
}

func (s Secrets) addPieces(secret span) {
	runs := alphanumerics().FindAllStringIndex(secret.text(), -1)
	mayStandAlone := len(runs) > 1 || secret.text() == secret.word
	for _, run := range runs {
		at := span{secret.word, secret.start + run[0], secret.start + run[1]}
		before := leftContext().FindString(at.word[:at.start])
		after := rightContext().FindString(at.word[at.end:])
		// No launcher splits a word at a hyphen, so such a piece keeps its neighbour.
		isJoined := run[0] > 0 && isHyphenated(before) || at.end < secret.end && isHyphenated(after)
		if version().MatchString(before + at.text()) {
			before = ""
		}
		if version().MatchString(at.text() + after) {
			after = ""
		}
		for _, text := range []string{at.text(), strings.ToLower(at.text())} { // as a scheme or a host is shown
			isLong := len(text) >= minSecret
			s.pieces[text] = append(s.pieces[text], piece{
				before: before, after: after,
				anywhere: isLong && !plainWord().MatchString(text),
				alone:    isLong && mayStandAlone && !isJoined && !slices.Contains(reportWords, text),
			})
		}
	}
}

func isHyphenated(context string) bool { return alphanumerics().ReplaceAllString(context, "") == "-" }

func (p piece) isAt(at span) bool {
	before, after := at.word[:at.start], at.word[at.end:]
	if p.anywhere || p.before != "" && strings.HasSuffix(before, p.before) || p.after != "" && strings.HasPrefix(after, p.after) {
		return true
	}
	before = before[strings.LastIndexByte(before, ' ')+1:]
	after, _, _ = strings.Cut(after, " ")
	return p.alone && strings.TrimFunc(before+after, unicode.IsPunct) == ""
}

// Text hides the secrets in a text, the value of each of the command's properties that is not
// [Harmless] where it follows its key, and what [Redact] does.
func (s Secrets) Text(text string) string {
	if s.verbatim != nil {
		text = s.verbatim.Replace(text)
	}
	text = Redact(s.hidePieces(text))
	if !strings.Contains(text, "=") {
		return text
	}
	// This catches a secret from the environment or from a file of arguments.
	return shownProperty().ReplaceAllStringFunc(text, func(setting string) string {
		for _, a := range assignments(setting) {
			if mentionsSecret(a.key) && a.text() != "" && !isSwitch(a.text()) {
				return setting[:a.start] + Hidden
			}
		}
		return setting
	})
}

func (s Secrets) hidePieces(text string) string {
	if len(s.pieces) == 0 {
		return text
	}
	var out strings.Builder
	copied := 0
	for _, run := range alphanumerics().FindAllStringIndex(text, -1) {
		at := span{text, run[0], run[1]}
		if slices.ContainsFunc(s.pieces[at.text()], func(p piece) bool { return p.isAt(at) }) {
			out.WriteString(text[copied:at.start] + Hidden)
			copied = at.end
		}
	}
	return out.String() + text[copied:]
}

// AreIn reports whether a value holds one of the secrets, or a piece of one.
func (s Secrets) AreIn(value string) bool {
	holds := func(secret string) bool { return strings.Contains(value, secret) }
	return !classOrJar().MatchString(value) && slices.ContainsFunc(s.values, holds) || s.hidePieces(value) != value
}

// Error hides the secrets in an error's message. It gives nil for nil.
func (s Secrets) Error(err error) error {
	if err == nil {
		return nil
	}
	return hiddenError{s.Text(err.Error()), err}
}

type hiddenError struct {
	message string
	cause   error
}

func (e hiddenError) Error() string { return e.message }
func (e hiddenError) Unwrap() error { return e.cause }

// Hide copies a result, with [Secrets.Text] applied to each string that its JSON would show. A
// named type, such as a verdict, holds none of the user's text and is left alone.
func Hide[T any](s Secrets, result T) T {
	s.hideIn(reflect.ValueOf(&result).Elem())
	return result
}

func (s Secrets) hideIn(v reflect.Value) {
	switch {
	case v.IsZero():
	case v.Type() == reflect.TypeFor[string]():
		v.SetString(s.Text(v.String()))
	case v.Kind() == reflect.Pointer:
		copied := reflect.New(v.Type().Elem())
		copied.Elem().Set(v.Elem())
		v.Set(copied)
		s.hideIn(v.Elem())
	case v.Kind() == reflect.Slice:
		v.Set(reflect.AppendSlice(reflect.MakeSlice(v.Type(), 0, v.Len()), v))
		for i := range v.Len() {
			s.hideIn(v.Index(i))
		}
	case v.Kind() == reflect.Struct:
		for field, value := range v.Fields() {
			if field.IsExported() && field.Tag.Get("json") != "-" {
				s.hideIn(value)
			}
		}
	}
}
