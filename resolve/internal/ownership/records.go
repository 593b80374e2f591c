package ownership

import (
	"path"
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/parallel"
)

// records is what Maven's files in some jars say about projects. A project goes by the last segment
// of its root, which a group and its packages share where the rest differs: org.apache.hbase has
// org/apache/hadoop/hbase.
type records struct {
	// own is the project of a lone jar's own coordinates.
	own string
	// built has those with a pom.xml, and required those that were merged in as another's dependencies.
	built, required map[string]bool
}

func projectOf(group string) string { return path.Base(RootOf(classfile.InternalName(group))) }

func readRecords(sources []*jarscan.Source) records {
	r := records{built: map[string]bool{}, required: map[string]bool{}}
	if group := sources[0].Coordinates().Group; len(sources) == 1 && group != "" {
		r.own = projectOf(group)
	}
	parallel.For(len(sources), func(i int) { sources[i].Metadata() })
	poms := 0
	for _, source := range sources {
		for _, pom := range source.Metadata().POMs {
			poms++
			project := projectOf(pom.Group)
			r.built[project] = true
			for _, d := range pom.Dependencies {
				isBundled := d.Group != "" && !d.Optional && slices.Contains([]string{"", "compile", "runtime"}, d.Scope)
				if needed := projectOf(d.Group); isBundled && needed != project {
					r.required[needed] = true
				}
			}
		}
	}
	if poms == 1 { // nothing shows that a dependency was merged in, so its packages may be the user's
		clear(r.required)
	}
	return r
}

// project ranks a root by the records alone.
func (r records) project(root string) *Project {
	name := path.Base(root)
	p := &Project{Root: root, WellKnown: isWellKnown(root) && name != r.own}
	switch {
	case name == r.own:
	case r.required[name]:
		p.Rank = Bundled
	case p.WellKnown && r.built[name]:
		p.Rank = Published
	}
	return p
}
