// Package schema says whether Oozie's XML schemas accept a workflow, a coordinator or a bundle.
//
// Call [Validate]. The table that it works from holds facts only: which elements and attributes
// each schema of Oozie 5.2.1 allows, and in which order. go generate rebuilds it from the published
// oozie-client jar. Of the types of values, only those of node names are checked.
package schema

import (
	_ "embed"
	"encoding/json"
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

var loaded sync.Map // namespace to *Schema

// lookup returns nil for a namespace that Oozie does not come with.
func lookup(space string) *Schema {
	if s, found := loaded.Load(space); found {
		return s.(*Schema)
	}
	for line := range strings.Lines(table) {
		if name, text, _ := strings.Cut(line, " "); name == space {
			s := new(Schema)
			if err := json.Unmarshal([]byte(text), s); err != nil {
				panic("schemas.txt is damaged: " + err.Error())
			}
			loaded.Store(space, s)
			return s
		}
	}
	return nil
}

// Namespaces lists those of Oozie's schemas whose name starts with prefix, oldest first.
func Namespaces(prefix string) []string {
	var names []string
	for line := range strings.Lines(table) {
		if name, _, _ := strings.Cut(line, " "); strings.HasPrefix(name, prefix) {
			names = append(names, name)
		}
	}
	return names
}
