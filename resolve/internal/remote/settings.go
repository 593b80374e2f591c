package remote

import (
	"cmp"
	"strings"
	"unicode"
)

func (o Options) get(key string) string { return o.Conf().Trimmed(key) }

func (o Options) list(key string) []string { return strings.FieldsFunc(o.get(key), isListSeparator) }

func isListSeparator(r rune) bool { return r == ',' || unicode.IsSpace(r) }

// withPrefix gives the settings whose keys have a prefix, by the rest of the key.
func (o Options) withPrefix(prefix string) map[string]string {
	settings := map[string]string{}
	for _, p := range o.Conf().Properties() {
		if rest, found := strings.CutPrefix(p.Key, prefix); found {
			settings[rest] = o.get(p.Key)
		}
	}
	return settings
}

func (o Options) defaultFS() string { return cmp.Or(o.get("fs.defaultFS"), o.get("fs.default.name")) }
