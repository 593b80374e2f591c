package schema

import (
	"strings"
	"testing"

	"jarscan/resolve/internal/launcher/oozie/document"
)

func TestValidate(t *testing.T) {
	for body, want := range map[string]string{
		`<java><main-class>M</main-class><arg/><arg/><file/></java>`:        "",
		`<shell xmlns="uri:oozie:shell-action:0.3"><exec/></shell>`:         "",
		`<java><main-class>M</main-class><file/><arg/></java>`:              "<arg> cannot stand here in <java>: uri:oozie:workflow:0.5 expects <file> or <archive> or <capture-output>",
		`<map-reduce><configuration/></map-reduce>`:                         "<configuration> ends too soon",
		`<map-reduce>text</map-reduce>`:                                     "cannot hold text",
		`<fs><mkdir/></fs>`:                                                 "needs the attribute path",
		`<fs mode="x"/>`:                                                    "has no attribute mode",
		`<shell><exec/></shell>`:                                            "an element with an xmlns of its own",
		`<shell xmlns="uri:oozie:shell-action:0.9"/>`:                       "its versions are 0.1, 0.2, 0.3, 1.0",
		`<hive xmlns="uri:oozie:shell-action:0.3"/>`:                        "has no element <hive>",
		`<fs/><ok to="1st"/><error to="e"/></action><action name="b"><fs/>`: `to="1st" is not a name`,
		`<fs/><ok to="e"/><error to="e"/></action><fork name="f"><path start="e"/></fork><action name="b"><fs/>`: "<fork> ends too soon",
	} {
		root, err := document.ParseXML("w", `<workflow-app xmlns="uri:oozie:workflow:0.5" name="w"><start to="a"/><action name="a">`+
			body+`<ok to="e"/><error to="e"/></action><end name="e"/></workflow-app>`)
		if err != nil {
			t.Fatal(err)
		}
		got := Validate(root)
		if len(got) != min(len(want), 1) || want != "" && !strings.Contains(got[0].Complaint, want) {
			t.Errorf("%s: got %v, want %q", body, got, want)
		}
	}
}

func TestEverySchemaLoads(t *testing.T) {
	for space, schema := range schemas() {
		if len(schema().Roots) == 0 {
			t.Errorf("%s allows no element", space)
		}
	}
}
