package main

import (
	"archive/zip"
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/schema"
	"jarscan/resolve/resolvetest/artifacts"
)

// schemaTable reads the XSD files in Oozie's client jar.
func schemaTable() ([]byte, error) {
	path, err := artifacts.OozieJar("client")
	if err != nil {
		return nil, err
	}
	jar, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer jar.Close()
	files, err := fs.Glob(jar, "*.xsd")
	if err != nil {
		return nil, err
	}
	var lines []string
	for _, file := range files {
		root, err := read(jar, file)
		if err != nil {
			return nil, err
		}
		if space := root.Attr("targetNamespace"); strings.HasPrefix(space, "uri:oozie:") {
			text, err := json.Marshal(convert(root))
			if err != nil {
				return nil, err
			}
			lines = append(lines, fmt.Sprintf("%s %s\n", space, text))
		}
	}
	slices.Sort(lines)
	return []byte(strings.Join(lines, "")), nil
}

// read returns a schema with what it includes.
func read(jar fs.FS, file string) (*document.Node, error) {
	data, err := fs.ReadFile(jar, file)
	if err != nil {
		return nil, err
	}
	root, err := document.ParseXML(file, string(data))
	if err != nil {
		return nil, err
	}
	for _, include := range root.All("include") {
		included, err := read(jar, include.Attr("schemaLocation"))
		if err != nil {
			return nil, err
		}
		root.Children = append(root.Children, included.Children...)
	}
	return root, nil
}

type converter struct {
	schema.Schema
	patterns map[string]string
}

func convert(root *document.Node) schema.Schema {
	c := converter{schema.Schema{Roots: map[string]string{}, Types: map[string]schema.Type{}}, map[string]string{}}
	for _, simple := range root.All("simpleType") {
		// The one pattern in use repeats a group that can already be of any length.
		pattern := simple.Child("restriction").Child("pattern").Attr("value")
		c.patterns[simple.Attr("name")] = strings.TrimSuffix(pattern, "{1,39}")
	}
	for _, definition := range root.All("complexType") {
		c.define(definition.Attr("name"), definition)
	}
	for _, element := range root.All("element") {
		c.Roots[element.Attr("name")] = c.particle("", element).Type
	}
	return c.Schema
}

func (c converter) define(name string, definition *document.Node) {
	var t schema.Type
	if extension := definition.Child("simpleContent").Child("extension"); extension != nil {
		definition = extension
		t.Text = true
	}
	for _, attribute := range definition.All("attribute") {
		t.Attributes = append(t.Attributes, schema.Attribute{
			Name: attribute.Attr("name"), Required: attribute.Attr("use") == "required", Pattern: c.patterns[typeOf(attribute)],
		})
	}
	for _, group := range definition.All("sequence", "choice") {
		t.Content = new(c.particle(name, group))
	}
	c.Types[name] = t
}

func (c converter) particle(owner string, n *document.Node) schema.Particle {
	p := schema.Particle{Name: n.Attr("name"), Type: typeOf(n), Choice: n.Name == "choice"}
	p.Min, _ = strconv.Atoi(cmp.Or(n.Attr("minOccurs"), "1"))
	p.Repeats = cmp.Or(n.Attr("maxOccurs"), "1") != "1"
	if n.Name == "any" {
		p.Spaces = strings.Fields(n.Attr("namespace"))
	}
	if inline := n.Child("complexType"); inline != nil {
		p.Type = owner + "/" + p.Name
		c.define(p.Type, inline)
	}
	for _, item := range n.All("element", "any", "sequence", "choice") {
		p.Items = append(p.Items, c.particle(owner, item))
	}
	return p
}

func typeOf(n *document.Node) string {
	name := n.Attr("type")
	return name[strings.Index(name, ":")+1:]
}
