package pom

import (
	"encoding/xml"
	"strings"
)

// Properties give the values of ${name}.
type Properties map[string]string

// UnmarshalXML takes each child element for a property.
func (p *Properties) UnmarshalXML(decoder *xml.Decoder, start xml.StartElement) error {
	var children struct {
		All []struct {
			XMLName xml.Name
			Value   string `xml:",chardata"`
		} `xml:",any"`
	}
	err := decoder.DecodeElement(&children, &start)
	*p = Properties{}
	for _, child := range children.All {
		(*p)[child.XMLName.Local] = strings.TrimSpace(child.Value)
	}
	return err
}

// Default adds those of other's properties that are not defined yet.
func (p Properties) Default(other Properties) {
	for name, value := range other {
		if _, isDefined := p[name]; !isDefined {
			p[name] = value
		}
	}
}

// BuiltIn gives the properties that name a project and its parent.
func (p *Project) BuiltIn() Properties {
	properties := Properties{}
	for _, prefix := range []string{"project.", "pom.", ""} {
		properties.Default(Properties{
			prefix + "groupId": p.Group, prefix + "artifactId": p.Artifact, prefix + "version": p.Version,
			prefix + "parent.groupId": p.Parent.Group, prefix + "parent.version": p.Parent.Version,
		})
	}
	return properties
}

// A property may refer to itself, so the references replaced in one value and its length are bounded.
const (
	maxExpansions = 16
	maxValue      = 1024
)

// Expand fills in a text's references. One that is not defined stays as it is, with all that follow it.
func (p Properties) Expand(text string) string { return p.ExpandUpTo(text, maxValue) }

// ExpandUpTo is [Properties.Expand] with another limit on the length.
func (p Properties) ExpandUpTo(text string, limit int) string {
	for range maxExpansions {
		before, rest, _ := strings.Cut(text, "${")
		name, after, isClosed := strings.Cut(rest, "}")
		value, isDefined := p[name]
		if !isClosed || !isDefined || len(text)+len(value) > limit {
			break
		}
		text = before + value + after
	}
	return strings.TrimSpace(text)
}

// Coordinates expands each part.
func (p Properties) Coordinates(c Coordinates) Coordinates {
	return Coordinates{Group: p.Expand(c.Group), Artifact: p.Expand(c.Artifact), Version: p.Expand(c.Version)}
}
