package jarscan

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// ServicesFolder holds a file for each service, named after the service's binary name.
const ServicesFolder = "META-INF/services/"

// ErrBadServices is the cause of the error for a file on which ServiceLoader throws
// ServiceConfigurationError.
var ErrBadServices = errors.New("the JVM refuses this provider list")

// Providers lists the binary names of the providers that the source declares for a service, given
// its binary name. An error is an [*InputError].
func (s *Source) Providers(service string) ([]string, error) {
	file := ServicesFolder + service
	if !s.Has(file) {
		return nil, nil
	}
	data, err := s.readAtMost(file, "a provider list", maxRecord)
	if err != nil {
		return nil, err
	}
	providers, err := parseServices(data)
	if err != nil {
		return nil, inputError(s.PathOf(file), err)
	}
	return providers, nil
}

// parseServices reads a provider list as java.util.ServiceLoader does, and gives each binary name
// once. An error wraps [ErrBadServices].
func parseServices(data []byte) ([]string, error) {
	var providers []string
	seen := map[string]bool{}
	for line := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == '\r' || r == '\n' }) {
		line, _, _ = strings.Cut(line, "#")
		name := strings.TrimFunc(line, func(r rune) bool { return r <= ' ' })
		switch {
		case name == "" || seen[name]:
			continue
		case strings.HasPrefix(name, "\uFEFF"):
			return nil, fmt.Errorf("%w: it starts with a byte order mark; save it as plain UTF-8", ErrBadServices)
		case !isProviderName([]rune(name)):
			return nil, fmt.Errorf("%w: %q is not a class name", ErrBadServices, name)
		}
		providers = append(providers, name)
		seen[name] = true
	}
	return providers, nil
}

func isProviderName(name []rune) bool {
	return startsIdentifier(name[0]) && !slices.ContainsFunc(name, func(r rune) bool {
		return !startsIdentifier(r) && r != '.' && !unicode.In(r, unicode.Nd, unicode.Mc, unicode.Mn, unicode.Cf)
	})
}

// startsIdentifier is Java's Character.isJavaIdentifierStart.
func startsIdentifier(r rune) bool {
	return unicode.In(r, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc)
}
