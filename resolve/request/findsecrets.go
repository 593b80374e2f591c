package request

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/texts"
)

// No launcher adds to these patterns: any command may hold any service's key, and a program that
// imports this package alone must hide as much as one that has every launcher.
var (
	// secretName matches the whole words of a key that show that its value is a secret. secretWords, in
	// package harmless, is a looser test that only keeps a key from being harmless. A new word may belong in both.
	secretName = texts.LazyPattern(`\b(\w*passw(or)?d\d*|(db|key|store|user|admin|root)?(pass|pwd?)|pswd?|pword|pass(phrase|code)|` +
		`\w*secret\w*( key)?|\w*token|credentials?|creds|sig|signature|authorization|` +
		`(api|access|account|private|auth|encryption|signing|shared|master|license) ?key)\b`)
	// secretShape is a value that gives itself away, under whatever key.
	secretShape = texts.LazyPattern(`\bA[KS]IA[A-Z0-9]{16}\b|(?s)PRIVATE KEY-----.*|(?i:\bbearer \S+)`)
	oracleLogin = texts.LazyPattern(`jdbc:oracle:\w+:\w+/(.+)@`)
	keyWord     = texts.LazyPattern(`[A-Z]+[a-z0-9]*|[a-z][a-z0-9]*`)

	// A key is followed by "=". In an option or in JSON, a colon serves too.
	keyAndSign   = texts.LazyPattern(`([\w.-]+)=|^(-[\w.-]+):|"([\w.-]+)" *: *`)
	nextOption   = texts.LazyPattern(`\s+-|$`)
	nextListItem = texts.LazyPattern(`\s|[,;&][\w.-]+=|$`)
	uriStart     = texts.LazyPattern(`\w://?`)
	port         = texts.LazyPattern(`^(?:\d{1,5}/|\d+\s)`)
	bucketStart  = texts.LazyPattern(bucketScheme + `/?$`)
	classOrJar   = texts.LazyPattern(`^([a-z]\w*\.)+[A-Z][\w$]*$|\.jar$`)

	// A key in Base64 may start with a slash too, but has capitals, and no extension.
	credentialsFile = texts.LazyPattern(`^(\w+://[\w.-]*(:\d+)?/)?[\pL\pN_./~-]+\.(json|xml|ya?ml|properties|conf|ini|txt|csv|pem|p12|jks|jceks|keytab)$`)
	plainPath       = texts.LazyPattern(`^(~|\.\.?|/[a-z]+)(/[a-z._-]+\d*)+$`)
)

// KeyWords splits a key at punctuation and before capitals, into words in lower case.
func KeyWords(key string) []string {
	words := keyWord().FindAllString(strings.TrimPrefix(key, "-D"), -1)
	for i := range words {
		words[i] = strings.ToLower(words[i])
	}
	return words
}

// mentionsSecret is true of db.password, and also of db.password.file.
func mentionsSecret(key string) bool {
	return secretName().MatchString(strings.Join(KeyWords(key), " "))
}

// namesSecret is true only of a key that ends in such a word, and of Azure's fs.azure.account.key.NAME.
func namesSecret(key string) bool {
	words := strings.Join(KeyWords(key), " ")
	endsKey := func(match []int) bool { return match[1] == len(words) }
	return slices.ContainsFunc(secretName().FindAllStringIndex(words, -1), endsKey) || strings.Contains(words, "account key")
}

func isSwitch(value string) bool { return value == "true" || value == "false" }

// LooksSecret reports whether a property or an option may hold a secret, going by the words of its
// key and by what its value holds: further settings, as in java.opts or env, or a URI with a user part.
func LooksSecret(key, value string) bool {
	if isSwitch(value) {
		return false
	}
	return mentionsSecret(key) && !Harmless(key) || Redact(value) != value || len(secretsIn([]string{value})) > 0 ||
		slices.ContainsFunc(assignments(value), func(a assignment) bool { return mentionsSecret(a.key) && !isSwitch(a.text()) })
}

// A span is a part of a word.
type span struct {
	word       string
	start, end int
}

func (s span) text() string { return s.word[s.start:s.end] }

// isName reports whether what follows a secret's key only names something: a class or jar after an
// option that an unset variable left empty, a file that holds the secret, or the shell's working folder.
func (s span) isName() bool {
	value := s.text()
	isWorkingFolder := s.word[:s.start] == "PWD=" && strings.HasPrefix(value, "/")
	return isWorkingFolder || classOrJar().MatchString(value) || credentialsFile().MatchString(value) || plainPath().MatchString(value)
}

// An assignment is a key, and the span of its value.
type assignment struct {
	key string
	span
}

// assignments finds each key=value in a word, also inside the value of another.
func assignments(word string) []assignment {
	if !strings.ContainsAny(word, "=:") {
		return nil
	}
	var found []assignment
	for _, match := range keyAndSign().FindAllStringIndex(word, -1) {
		value := span{word: word, start: match[1]}
		rest := word[match[1]:]
		switch quote := rest[:min(1, len(rest))]; {
		case (quote == `"` || quote == "'") && strings.Contains(rest[1:], quote):
			value.start++
			value.end = value.start + strings.Index(rest[1:], quote)
		case match[0] == 0:
			value.end = value.start + nextOption().FindStringIndex(rest)[0]
		default:
			value.end = value.start + nextListItem().FindStringIndex(rest)[0]
		}
		found = append(found, assignment{strings.Trim(word[match[0]:match[1]], `"=: `), value})
	}
	return found
}

// secretsIn finds the passwords, tokens and keys in a command, without regard to where each word stands.
func secretsIn(words []string) []span {
	var found []span
	for i, word := range words {
		for _, a := range assignments(word) {
			if namesSecret(a.key) {
				found = append(found, a.span)
			}
		}
		if followsSecretOption(words[:i]) && !strings.HasPrefix(word, "-") {
			found = append(found, span{word, len(word) - len(strings.TrimPrefix(word, "=")), len(word)})
		}
		found = append(found, passwordsOfURIs(word)...)
		for _, match := range secretShape().FindAllStringIndex(word, -1) {
			found = append(found, span{word, match[0], match[1]})
		}
		if fields := strings.Fields(word); len(fields) > 1 { // a list of options, or a command in quotes
			found = append(found, secretsIn(fields)...)
		}
	}
	return slices.DeleteFunc(found, func(s span) bool { return s.text() == "" || isSwitch(s.text()) })
}

// followsSecretOption reports whether words end in --password, or in a -Dpassword= that a blank
// has parted from its value.
func followsSecretOption(words []string) bool {
	if len(words) > 0 && words[len(words)-1] == "=" {
		words = words[:len(words)-1]
	}
	if len(words) == 0 {
		return false
	}
	key := strings.TrimSuffix(words[len(words)-1], "=")
	isProperty := len(words) > 1 && slices.Contains([]string{"-D", "--conf", "-c"}, words[len(words)-2])
	return (isProperty || strings.HasPrefix(key, "-")) && !strings.ContainsAny(key, "=: ") && namesSecret(key)
}

// passwordsOfURIs lets a password hold any character, as one that was pasted without escapes does.
func passwordsOfURIs(word string) []span {
	if !strings.Contains(word, "@") {
		return nil
	}
	var found []span
	if match := oracleLogin().FindStringSubmatchIndex(word); match != nil {
		found = append(found, span{word, match[2], match[3]})
	}
	for _, match := range uriStart().FindAllStringIndex(word, -1) {
		uri, _, _ := strings.Cut(word[match[1]:], "://")
		userPart := uri[:max(strings.LastIndex(uri, "@"), 0)]
		user, password, hasColon := strings.Cut(userPart, ":")
		isPort := port().MatchString(password) && !bucketStart().MatchString(word[:match[1]])
		if hasColon && !strings.Contains(user, "/") && !isPort {
			found = append(found, span{word, match[1] + len(user+":"), match[1] + len(userPart)})
		}
	}
	return found
}
