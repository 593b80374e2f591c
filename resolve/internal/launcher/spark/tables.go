package spark

import "strings"

// A tableUse is what a statement or a call does with one table or namespace.
type tableUse struct {
	// name has the parts between the dots, without quotes. The first may be a catalog's.
	name   []string
	action tableAction
	// access has the mode and the data. For a new table it also has the format, the options and the location.
	access
}

type tableAction uint8

const (
	// lookUpTable only finds it, as DESCRIBE, ALTER and DROP do.
	lookUpTable tableAction = iota
	readTable
	writeTable
	// createTable also writes it, if the mode says so.
	createTable
	// useNamespace creates, lists or drops a namespace, or calls a catalog's procedure.
	useNamespace
	// selectNamespace is USE, which may change the current catalog.
	selectNamespace
)

// useTable does what Spark does for a table. It gives what an action on the result of a read would run.
func (s *session) useTable(c *call, use tableUse) lineage {
	if use.action == createTable && use.format != "" {
		return s.open(c, use.access)
	}
	return s.views[viewKey(use.name[len(use.name)-1])]
}

// defineView makes a temporary view.
func (s *session) defineView(name string, of lineage) { s.views[viewKey(name)] = of }

func viewKey(name string) string { return strings.ToLower(name) }
