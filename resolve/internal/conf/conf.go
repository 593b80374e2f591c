// Package conf is Hadoop's Configuration as data.
//
// [ParseFile] reads an XML resource into properties, and [Configuration.Add] applies them.
// A deprecated key and its current name are the same property, and each value remembers where it was set.
// A Configuration may be read and cloned concurrently, but not while it is being changed.
package conf

import (
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/texts"
)

// Origin is where a value was set. If Line is zero, File may be a description instead of a path.
type Origin struct {
	File string
	Line int
}

func (o Origin) String() string {
	if o.Line == 0 {
		return o.File
	}
	return o.File + ":" + strconv.Itoa(o.Line)
}

// Property is one setting, as it was written: Key may be deprecated, and Value's ${variables} are not expanded.
type Property struct {
	Key, Value string
	// Final keeps later resources from changing the value. [Configuration.Set] still can.
	Final  bool
	Origin Origin
}

// Configuration is a set of properties. Its zero value is empty and ready to use.
type Configuration struct {
	// System holds the JVM's system properties, where a ${variable} is looked up first. Clones share it.
	System map[string]string
	// Getenv looks up ${env.NAME}, and gives "" if it is unset. It is nil for a Hadoop without that syntax.
	Getenv func(string) string

	resources map[string]Property // clones share this map, so Add replaces it
	overlay   map[string]Property // the values from Set; Unset stores the zero Property
}

// New returns an empty configuration.
func New() *Configuration { return &Configuration{} }

// Clone returns an independent copy. It is cheap, since the resources are shared.
func (c *Configuration) Clone() *Configuration {
	clone := *c
	clone.overlay = maps.Clone(c.overlay)
	return &clone
}

// Add applies the properties of resources, in order. A value from Set always overrides them.
func (c *Configuration) Add(properties []Property) {
	resources := make(map[string]Property, len(c.resources)+len(properties))
	maps.Copy(resources, c.resources)
	for _, p := range properties {
		key := Canonical(p.Key)
		switch old, exists := resources[key]; {
		case old.Final:
		case p.Value != "":
			resources[key] = p
		case p.Final && exists: // an empty value changes nothing, but can still lock the key
			old.Final = true
			resources[key] = old
		case p.Final:
			resources[key] = Property{Final: true}
		}
	}
	c.resources = resources
}

// Set gives a key a value, even if a resource made it final.
func (c *Configuration) Set(key, value string, origin Origin) {
	c.override(key, Property{Key: texts.Trim(key), Value: value, Origin: origin})
}

// Unset removes a key's value.
func (c *Configuration) Unset(key string) { c.override(key, Property{}) }

func (c *Configuration) override(key string, p Property) {
	if c.overlay == nil {
		c.overlay = map[string]Property{}
	}
	c.overlay[Canonical(key)] = p
}

// Property returns the setting that is in force, and whether there is one.
func (c *Configuration) Property(key string) (Property, bool) {
	key = Canonical(key)
	p, isSet := c.overlay[key]
	if !isSet {
		p = c.resources[key]
	}
	return p, p.Key != ""
}

// Final returns the setting that a resource made final, if any. A container loads the job's
// settings as a resource, so there a final value overrides even one from Set.
func (c *Configuration) Final(key string) (Property, bool) {
	p := c.resources[Canonical(key)]
	return p, p.Final
}

// Properties lists the settings that are in force, sorted by canonical key.
func (c *Configuration) Properties() []Property {
	keys := slices.AppendSeq(slices.Collect(maps.Keys(c.resources)), maps.Keys(c.overlay))
	slices.Sort(keys)
	var properties []Property
	for _, key := range slices.Compact(keys) {
		if p, found := c.Property(key); found {
			properties = append(properties, p)
		}
	}
	return properties
}

// Get returns a value with its variables expanded, and whether the key is set.
// A value on which [Configuration.Expand] fails is returned as it was written.
func (c *Configuration) Get(key string) (string, bool) {
	p, found := c.Property(key)
	value, _ := c.Expand(p.Value)
	return value, found
}

// Trimmed is the value without the spaces around it, or empty.
func (c *Configuration) Trimmed(key string) string {
	value, _ := c.Get(key)
	return texts.Trim(value)
}

// Bool reads true or false, in any letter case. Anything else gives the fallback, as in Hadoop.
func (c *Configuration) Bool(key string, fallback bool) bool {
	value := strings.ToLower(c.Trimmed(key))
	return value == "true" || value != "false" && fallback
}

// Strings is the value as a list; see [Split].
func (c *Configuration) Strings(key string) []string { return Split(c.Trimmed(key)) }

// Assignments reads a list such as A=1,B=2, in which Hadoop ignores any item that does not start with a name and =.
func Assignments(value string) map[string]string {
	variables := map[string]string{}
	for _, match := range regexp.MustCompile(`(?:^|,)([A-Za-z_]\w*)=([^,]*)`).FindAllStringSubmatch(value, -1) {
		if earlier, found := variables[match[1]]; found {
			match[2] = earlier + ":" + match[2]
		}
		variables[match[1]] = match[2]
	}
	return variables
}

// Split cuts a value at commas and line ends, trims the items and drops empty ones.
func Split(value string) []string {
	var items []string
	for item := range strings.FieldsFuncSeq(value, func(r rune) bool { return r == ',' || r == '\n' }) {
		if item = texts.Trim(item); item != "" {
			items = append(items, item)
		}
	}
	return items
}
