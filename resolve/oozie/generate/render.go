package generate

import (
	"bytes"
	"fmt"
	"slices"
	"strings"
)

// The workflow is not written with text/template, which calls methods by name: the linker would
// then keep megabytes of methods that nothing uses.
const (
	workflowStart = `<?xml version="1.0" encoding="UTF-8"?>
<workflow-app xmlns="uri:oozie:workflow:%s" name="%s">
  <start to="%s"/>
`
	actionStart = `
  <action name="%s">
    <%s>
      <job-tracker>${jobTracker}</job-tracker>
      <name-node>${nameNode}</name-node>
`
	propertyElement = `        <property>
          <name>%s</name>
          <value>%s</value>
        </property>
`
	actionEnd = `    </%s>
    <ok to="%s"/>
    <error to="fail"/>
  </action>
`
	workflowEnd = `
  <kill name="fail">
    <message>${wf:lastErrorNode()} failed: ${wf:errorMessage(wf:lastErrorNode())}</message>
  </kill>
  <end name="end"/>
</workflow-app>
`
)

func (g *generator) renderWorkflow(actions []action) []byte {
	var out bytes.Buffer
	fmt.Fprintf(&out, workflowStart, g.Schema, g.name, actions[0].Name)
	for i, a := range actions {
		next := "end"
		if i+1 < len(actions) {
			next = actions[i+1].Name
		}
		fmt.Fprintf(&out, actionStart, a.Name, g.Action)
		a.renderSettings(&out)
		fmt.Fprintf(&out, actionEnd, g.Action, next)
	}
	out.WriteString(workflowEnd)
	return out.Bytes()
}

func (a action) renderSettings(out *bytes.Buffer) {
	// xml.EscapeText would also escape the apostrophes of expressions, and make them hard to read.
	escape := strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;", `"`, "&quot;", "\r", "&#13;").Replace
	if len(a.Deletes) > 0 {
		out.WriteString("      <prepare>\n")
		for _, path := range a.Deletes {
			fmt.Fprintf(out, "        <delete path=\"%s\"/>\n", escape(path))
		}
		out.WriteString("      </prepare>\n")
	}
	out.WriteString("      <configuration>\n")
	for _, p := range a.Properties {
		fmt.Fprintf(out, propertyElement, escape(p.Key), escape(p.Value))
	}
	out.WriteString("      </configuration>\n")
	if a.Main != "" {
		fmt.Fprintf(out, "      <main-class>%s</main-class>\n", escape(a.Main))
	}
	for _, arg := range a.Args {
		fmt.Fprintf(out, "      <arg>%s</arg>\n", escape(arg))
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
