package generate

import (
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/request"
)

func TestWorkflowKeepsTextAsText(t *testing.T) {
	const expression = "${wf:conf('a')}"
	texts := []string{expression, `</arg>&"]]>`, " ", "", "a\r\n\tb"}
	g := &generator{Application: request.Application{Schema: "0.5", Action: "java"}}
	workflow, err := g.renderWorkflow([]action{{Name: "run", Args: texts, Deletes: texts}})
	if err != nil {
		t.Fatal(err)
	}
	var read struct {
		Args    []string `xml:"action>java>arg"`
		Deletes []struct {
			Path string `xml:"path,attr"`
		} `xml:"action>java>prepare>delete"`
	}
	if err := xml.Unmarshal(workflow, &read); err != nil {
		t.Fatal(err)
	}
	var paths []string
	for _, d := range read.Deletes {
		paths = append(paths, d.Path)
	}
	if !slices.Equal(read.Args, texts) || !slices.Equal(paths, texts) || strings.Count(string(workflow), expression) != 2 {
		t.Errorf("got %s", workflow)
	}
}
