package app

import (
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/schema"
)

// usualMaxLength is the default of oozie.service.WorkflowAppService.WorkflowDefinitionMaxLength.
const usualMaxLength = 100_000

// A definition is a file of a workflow, coordinator or bundle. Its root is nil if it is no XML.
type definition struct {
	root *document.Node
	size int
}

// definition reads and validates a file once.
func (r *reader) definition(file Place) (definition, error) {
	name := file.String()
	if known, found := r.definitions[name]; found || r.stopped {
		return known, nil
	}
	data, err := file.read()
	if err != nil {
		return definition{}, err
	}
	text, mark := document.Decode(data)
	root, err := document.ParseXML(name, text)
	r.definitions[name] = definition{root, len(data)}
	if syntax, found := errors.AsType[*document.SyntaxError](err); found {
		r.refuse(InvalidDefinition, "E0701", name, step(file.File.Base(), "", syntax.Origin), "it is not well-formed XML: "+syntax.Complaint, "")
		return definition{}, nil
	}
	top := step(file.File.Base(), "", conf.Origin{File: name, Line: 1})
	switch {
	case mark != "":
		r.refuse(misreadFile, "E0701", name, top, "it starts with the byte-order mark of "+mark+
			`, of which Oozie says "Content is not allowed in prolog"`, "save it as UTF-8 without a byte-order mark")
	case !utf8.Valid(data):
		top.Line += strings.Count(text[:strings.IndexRune(text, utf8.RuneError)], "\n")
		d := draftAt(misreadFile, engine.Noteworthy, name, top, "it reads a definition as UTF-8, whatever encoding that declares", "save it as UTF-8")
		d.Statement = Shown("Oozie garbles the characters of " + name + " that are not ASCII")
		r.Drafts = append(r.Drafts, d)
	}
	if len(data) > usualMaxLength && root.Name == workflowKind.root {
		r.refusal(InvalidDefinition, engine.Possible, "E0736", name, top,
			fmt.Sprintf("it has %d bytes, and a server takes %d unless it is set otherwise", len(data), usualMaxLength),
			"move shared properties to <global>, or raise WorkflowDefinitionMaxLength in oozie-site.xml")
	}
	r.validate(root)
	r.checkValues(root)
	return r.definitions[name], nil
}

func (r *reader) validate(root *document.Node) {
	for _, v := range schema.Validate(root) {
		at := step("<"+v.Node.Name+">", "", v.Node.Origin)
		if v.Foreign && v.Node != root {
			r.refusal(InvalidDefinition, engine.Possible, "E0701", v.Node.Space, at,
				v.Complaint, "correct the xmlns, unless the server has been given that schema")
		} else {
			r.refuse(InvalidDefinition, "E0701", v.Node.Name, at, v.Complaint, "")
		}
	}
}

// checkValues warns of each <value> of which Oozie takes only the first piece.
func (r *reader) checkValues(n *document.Node) {
	if value := n.Child("value"); value != nil && value.CDATA && value.Pieces > 1 {
		r.report(misreadFile, engine.Possible, n.Value("name"), step("<value>", "", value.Origin),
			"Oozie cuts the value of "+n.Value("name")+" short", "it stops at the edge of a CDATA section that has a comment or other text beside it",
			"leave nothing but the CDATA section in <value>")
	}
	for _, child := range n.Children {
		r.checkValues(child)
	}
}
