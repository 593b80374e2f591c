package hadoop

import (
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// assumedLibraries warns of each library of a guessed platform that the user's code uses and does not bring.
func assumedLibraries(vm *link.VM, inTool func(class string) bool) []engine.Draft {
	provided := map[string]*link.Entry{}
	for _, class := range vm.Classes {
		if class.Entry != nil && class.Entry.Platform && class.Entry.Wildcard != ShippedJars && !strings.HasPrefix(class.Name, "org/apache/hadoop/") {
			provided[class.Name] = class.Entry
		}
	}
	var drafts []engine.Draft
	warned := map[*link.Entry]bool{}
	for _, class := range vm.Classes {
		if len(provided) == 0 || class.Entry == nil || class.Entry.Platform || inTool(class.Name) {
			continue
		}
		for _, name := range class.File.References() {
			entry := provided[name]
			if entry == nil || warned[entry] || slices.ContainsFunc(class.Loader.Copies(name, vm.Java.Release), func(at link.Location) bool { return !at.Platform }) {
				continue
			}
			warned[entry] = true
			library := filepath.Base(entry.Source.Path)
			drafts = append(drafts, engine.Draft{
				Rule: assumedLibraryRule, Certainty: engine.Possible, Subject: library,
				Statement: "the job uses " + library + ", which only the guessed platform supplies",
				Detail:    "no Hadoop was named or found, and the real cluster may have another version of it, or none",
				Chain:     []finding.Step{{Where: class.String(), Action: "uses " + classfile.BinaryName(name), Jar: class.Entry.Source.Path}},
			})
		}
	}
	return drafts
}
