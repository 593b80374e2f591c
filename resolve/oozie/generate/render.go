package generate

import (
	"bytes"
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"text/template"
)

//go:embed workflow.xml.tmpl
var workflowTemplate string

func (g *generator) renderWorkflow(actions []action) ([]byte, error) {
	for i := range actions {
		actions[i].Next = "end"
		if i+1 < len(actions) {
			actions[i].Next = actions[i+1].Name
		}
	}
	// xml.EscapeText would also escape the apostrophes of expressions, and make them hard to read.
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;").Replace
	t, err := template.New("workflow").Funcs(template.FuncMap{"xml": escape}).Parse(workflowTemplate)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	err = t.Execute(&out, map[string]any{"Schema": g.Schema, "Name": g.name, "Type": g.Action, "Actions": actions})
	return out.Bytes(), err
}

// dropUnused forgets the parameters that neither the workflow nor another parameter refers to.
func (ps *parameters) dropUnused(workflow []byte) {
	text := slices.Clone(workflow)
	for _, p := range ps.all {
		text = append(text, p.value...)
	}
	ps.all = slices.DeleteFunc(ps.all, func(p *Parameter) bool { return !bytes.Contains(text, []byte(p.reference())) })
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
