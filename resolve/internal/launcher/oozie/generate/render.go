package generate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/beevik/etree"
)

func (g *generator) renderWorkflow(actions []action) ([]byte, error) {
	doc := etree.NewDocument()
	// Canonical escaping leaves the apostrophes of expressions alone, so that they stay readable.
	doc.WriteSettings = etree.WriteSettings{CanonicalText: true, CanonicalAttrVal: true}
	doc.CreateProcInst("xml", `version="1.0" encoding="UTF-8"`)
	root := doc.CreateElement("workflow-app")
	root.CreateAttr("xmlns", schemaPrefix+g.Schema)
	root.CreateAttr("name", g.name)

	transition := root.CreateElement("start")
	for _, a := range actions {
		transition.CreateAttr("to", a.Name)
		node := root.CreateElement("action")
		node.CreateAttr("name", a.Name)
		a.addSettings(node.CreateElement(g.Action))
		transition = node.CreateElement("ok")
		node.CreateElement("error").CreateAttr("to", "fail")
	}
	transition.CreateAttr("to", "end")
	kill := root.CreateElement("kill")
	kill.CreateAttr("name", "fail")
	kill.CreateElement("message").SetText("${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}")
	root.CreateElement("end").CreateAttr("name", "end")

	doc.IndentWithSettings(&etree.IndentSettings{Spaces: 2, PreserveLeafWhitespace: true})
	for _, node := range append(root.SelectElements("action"), kill) {
		root.InsertChildAt(node.Index()-1, etree.NewText("\n")) // a blank line, ahead of the node's indentation
	}
	return doc.WriteToBytes()
}

func (a action) addSettings(body *etree.Element) {
	body.CreateElement("job-tracker").SetText("${jobTracker}")
	body.CreateElement("name-node").SetText("${nameNode}")
	if len(a.Deletes) > 0 {
		prepare := body.CreateElement("prepare")
		for _, path := range a.Deletes {
			prepare.CreateElement("delete").CreateAttr("path", path)
		}
	}
	configuration := body.CreateElement("configuration")
	for _, p := range a.Properties {
		property := configuration.CreateElement("property")
		property.CreateElement("name").SetText(p.Key)
		property.CreateElement("value").SetText(p.Value)
	}
	if a.Main != "" {
		body.CreateElement("main-class").SetText(a.Main)
	}
	for _, arg := range a.Args {
		body.CreateElement("arg").SetText(arg)
	}
	for _, file := range a.Files {
		body.CreateElement("file").SetText(file)
	}
	for _, archive := range a.Archives {
		body.CreateElement("archive").SetText(archive)
	}
}

// dropUnused forgets the parameters that neither the workflow nor another parameter refers to.
func (ps *parameters) dropUnused(workflow []byte) {
	text := slices.Clone(workflow)
	for _, p := range ps.all {
		text = append(text, p.value...)
	}
	ps.all = slices.DeleteFunc(ps.all, func(p *parameter) bool { return !bytes.Contains(text, []byte(p.reference())) })
}

func (g *generator) renderProperties() []byte {
	escape := strings.NewReplacer(`\`, `\\`, "\n", `\n`, "\r", `\r`, "\t", `\t`).Replace
	var out bytes.Buffer
	for _, p := range g.parameters.all {
		fmt.Fprintf(&out, "# %s\n%s=%s\n", escape(p.Meaning+p.example), p.Name, escape(p.value))
	}
	fmt.Fprintf(&out, "\noozie.wf.application.path=%s/%s\n", userHome, g.result.Remote)
	return out.Bytes()
}
