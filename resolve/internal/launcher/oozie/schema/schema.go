// Package schema says whether Oozie's XML schemas accept a workflow, a coordinator or a bundle.
//
// Call [Validate]. The table that it works from holds facts only: which elements and attributes
// each schema of Oozie 5.2.1 allows, and in which order. go generate rebuilds it from the published
// oozie-client jar. Of the types of values, only those of node names are checked.
package schema

import (
	_ "embed"
	"encoding/json"
	"maps"
	"slices"
	"strings"
	"sync"
)

//go:generate go run jarscan/resolve/internal/genoozie schemas schemas.txt

// table has a line for each namespace: its name, a space, and its [Schema] as JSON.
//
//go:embed schemas.txt
var table string

// Schema is what one namespace allows.
type Schema struct {
	// Roots gives the type of each element that may start a document or an action.
	Roots map[string]string `json:"roots"`
	// Types holds the types that allow more than text.
	Types map[string]Type `json:"types"`
}

// Type is what an element may hold.
type Type struct {
	Attributes []Attribute `json:"attributes,omitempty"`
	Content    *Particle   `json:"content,omitempty"`
	Text       bool        `json:"text,omitempty"`
}

// Attribute is one that a type allows.
type Attribute struct {
	Name     string `json:"name"`
	Required bool   `json:"required,omitempty"`
	// Pattern, if set, must match the whole value.
	Pattern string `json:"pattern,omitempty"`
}

// Particle is an element, a wildcard, or a sequence or choice of particles.
type Particle struct {
	Name string `json:"name,omitempty"`
	Type string `json:"type,omitempty"`
	// Spaces makes it a wildcard, for these namespaces or "##other".
	Spaces []string   `json:"spaces,omitempty"`
	Items  []Particle `json:"items,omitempty"`
	Choice bool       `json:"choice,omitempty"`
	Min    int        `json:"min,omitempty"`
	// Repeats lifts the limit of one occurrence.
	Repeats bool `json:"repeats,omitempty"`
}

// schemas gives each namespace's schema, which is decoded when it is first needed.
var schemas = sync.OnceValue(func() map[string]func() *Schema {
	all := map[string]func() *Schema{}
	for line := range strings.Lines(table) {
		space, text, _ := strings.Cut(line, " ")
		all[space] = sync.OnceValue(func() (s *Schema) {
			if err := json.Unmarshal([]byte(text), &s); err != nil {
				panic("schemas.txt is damaged: " + err.Error())
			}
			return s
		})
	}
	return all
})

// Versions lists what follows prefix in the namespaces of Oozie's schemas, oldest first.
func Versions(prefix string) (versions []string) {
	for _, space := range slices.Sorted(maps.Keys(schemas())) {
		if version, found := strings.CutPrefix(space, prefix); found {
			versions = append(versions, version)
		}
	}
	return versions
}
