package platform

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

var (
	// aboutSecret matches the names that tell where a secret is or how it is handled.
	aboutSecret = texts.LazyPattern(`(?i)[._-](?:file|path|dirs?|folder|location|uri|url|address|principal|provider|class|classes|impl|enabled?|exclude|size)$`)
	// assignment matches NAME=VALUE in a list of variables, in a JVM's options or among a URI's parameters.
	assignment = texts.LazyPattern(`([\w.-]+)=("[^"]*"|'[^']*'|[^\s,;&]*)`)
)

// namesSecret errs on the side of yes, as it takes any name that ends in "key", and Azure's fs.azure.sas.*.
func namesSecret(name string) bool {
	words := request.KeyWords(name)
	mentions := request.LooksSecret(name, "") || slices.Contains(words, "sas") || len(words) > 0 && words[len(words)-1] == "key"
	return mentions && !aboutSecret().MatchString(name)
}

// secretReferences lists the variables that stand where a secret does in a value: in a URI's user
// part or parameters, or after a name such as DB_PASSWORD=.
func secretReferences(value string) []string {
	shown := conf.References(request.Redact(value))
	names := slices.DeleteFunc(conf.References(value), func(name string) bool { return slices.Contains(shown, name) })
	for _, match := range assignment().FindAllStringSubmatch(value, -1) {
		if namesSecret(match[1]) {
			names = append(names, conf.References(match[2])...)
		}
	}
	return names
}

// withoutSecrets copies a configuration, with [request.Hidden] for each secret and for all that one
// is made of. So no ${variable} carries a secret into a setting that is kept, in either direction.
func withoutSecrets(c *conf.Configuration) *conf.Configuration {
	var pending []string
	for _, p := range c.Properties() {
		pending = append(pending, secretReferences(p.Value)...)
		if namesSecret(p.Key) && !clusterKeys().MatchString(p.Key) {
			pending = append(pending, p.Key)
		}
	}
	hidden := c.Clone()
	secret := map[string]bool{}
	for ; len(pending) > 0; pending = pending[1:] {
		name := pending[0]
		if strings.HasPrefix(name, "env.") {
			name, _, _ = strings.Cut(strings.ReplaceAll(name, ":-", "-"), "-") // it may have a default
		}
		if p, found := c.Property(name); found && !secret[name] {
			hidden.Set(name, request.Hidden, p.Origin)
			pending = append(pending, conf.References(p.Value)...)
		}
		secret[name] = true
	}
	if c.Getenv != nil {
		hidden.Getenv = func(name string) string {
			if secret["env."+name] || namesSecret(name) && name != "PWD" {
				return request.Hidden
			}
			return c.Getenv(name)
		}
	}
	return hidden
}
