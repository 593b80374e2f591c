package ownership

import (
	"testing"

	"jarscan/jarscan"
	"jarscan/resolve/link"
)

func TestCode(t *testing.T) {
	job, library := &jarscan.Source{}, &jarscan.Source{}
	for _, test := range []struct {
		named       []string
		main, class string
		from        *jarscan.Source
		want        bool
	}{
		{nil, "acme.Main", "acme/util/Text", job, true},
		{nil, "acme.Main", "acme/util/Text", library, false},
		{nil, "acme.Main", "acmeish/Text", job, false},
		{nil, "Main", "Helper", job, true},
		{nil, "Main", "lib/Text", job, false},
		{[]string{"lib.*"}, "acme.Main", "lib/util/Text", library, true},
		{[]string{"lib"}, "acme.Main", "acme/Text", job, false},
	} {
		class := &link.Class{Name: test.class, Entry: &link.Entry{Source: test.from}}
		if got := Code(test.named, EntryClass{job, test.main})(class); got != test.want {
			t.Errorf("%s under %s with %q: got %v", test.class, test.main, test.named, got)
		}
	}
}
