package conf

import (
	"errors"
	"strings"

	"jarscan/resolve/internal/texts"
)

const (
	maxSubstitutions = 20 // as in Hadoop
	maxGrowth        = 1 << 20
)

var (
	errTooDeep = errors.New("a value needs 20 or more variable substitutions")
	errTooLong = errors.New("its variables add over 1 MiB to a value")
)

var variable = texts.LazyPattern(`\$\{[^}$ ]+\}`)

// Expand replaces each ${name} in text with a system property or the value of that key. It stops
// at the first that is unset, and leaves the rest as it is. On an error, it returns text unchanged.
func (c *Configuration) Expand(text string) (string, error) {
	if !strings.Contains(text, "${") {
		return text, nil
	}
	expanded := text
	for range maxSubstitutions {
		at := variable().FindStringIndex(expanded)
		if at == nil {
			return expanded, nil
		}
		reference := expanded[at[0]:at[1]]
		value, found := c.lookUp(reference[len("${") : len(reference)-len("}")])
		if !found {
			return expanded, nil
		}
		if len(expanded)+len(value) > len(text)+maxGrowth {
			return text, errTooLong
		}
		if strings.Contains(value, reference) {
			return text, nil
		}
		expanded = expanded[:at[0]] + value + expanded[at[1]:]
	}
	return text, errTooDeep
}

// References lists the names of the variables in a text.
func References(text string) []string {
	names := variable().FindAllString(text, -1)
	for i, reference := range names {
		names[i] = reference[len("${") : len(reference)-len("}")]
	}
	return names
}

func (c *Configuration) lookUp(name string) (string, bool) {
	if reference, isEnv := strings.CutPrefix(name, "env."); isEnv && c.Getenv != nil {
		envName, fallback, hasFallback := strings.Cut(reference, "-")
		if value := c.Getenv(strings.TrimSuffix(envName, ":")); value != "" {
			return value, true
		}
		if hasFallback {
			return fallback, true
		}
	}
	if value, found := c.System[name]; found {
		return value, true
	}
	p, found := c.Property(name)
	return p.Value, found
}
