package classfile_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/classfile"
)

func TestAnnotations(t *testing.T) {
	for name, want := range map[string][]classfile.VisibleAnnotation{
		"app/Tool$Group": {{Type: "frame/Command", Names: []string{"group"}, Classes: []string{"app/Tool$Namesake"}}},
		"app/Deferred":   {{Type: "frame/Bean"}, {Type: "frame/Later"}},
		"app/FromXml":    nil,
	} {
		class, err := classfile.Parse(classIn(t, "jvm-frameworks/app.jar", name))
		if err != nil {
			t.Fatal(err)
		}
		got := class.Annotations()
		for i := range class.Methods {
			got = append(got, class.MemberAnnotations(&class.Methods[i])...)
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s: %s", name, diff)
		}
	}
}
