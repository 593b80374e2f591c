package spark

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
)

var tableActions = map[sqltext.Use]tableAction{
	sqltext.Read: readTable, sqltext.Write: writeTable, sqltext.Create: createTable, sqltext.CreateAndWrite: createTable,
	sqltext.LookUp: lookUpTable, sqltext.Drop: lookUpTable, sqltext.UseNamespace: useNamespace, sqltext.SelectNamespace: selectNamespace,
}

// useSQLTable does what a statement asks of one table. A write takes the rows.
func (s *session) useSQLTable(c *call, table sqltext.Table, rows lineage) lineage {
	if s.isFiles(table.Name) {
		table.Format, table.Location, table.Name = cmp.Or(table.Format, table.Name[0]), table.Name[1], nil
	}
	s.isComputed(c, "format", table.Format)
	use := tableUse{name: table.Name, action: tableActions[table.Use], access: accessTo(table, rows)}
	if s.hasComputedCatalog(use) {
		s.isComputed(c, "catalog", unresolved)
	}
	use = s.settle(c, use)
	stored := s.useHiveTable(c, table, use)
	switch {
	case len(use.name) > 0 || use.isOfNamespace():
		if table.Use == sqltext.Drop {
			defer delete(s.views, viewKey(table.Name.String()))
		}
		return s.useTable(c, use).joined(stored)
	case use.format != "" && use.action != lookUpTable:
		return s.open(c, use.access)
	}
	if s.openPath(c, table.Location); use.writes() {
		s.act(c, rows)
	}
	return lineage{}
}

func accessTo(table sqltext.Table, rows lineage) access {
	a := access{format: table.Format, options: options{}, paths: texts.NonEmpty(table.Location), hasSchema: table.HasColumns}
	for _, option := range table.Options {
		a.options.set(option.Key, option.Value)
	}
	if table.Use == sqltext.Write || table.Use == sqltext.CreateAndWrite {
		a.mode, a.data = writeBatch, rows
	}
	if table.Overwrite {
		a.saveMode = "overwrite"
	} else if table.Use == sqltext.Write {
		a.saveMode = "append"
	}
	return a
}

// fileFormats are the names that are taken for a format, and not a database, before a path that is computed.
var fileFormats = strings.Fields("avro binaryfile csv delta json orc parquet text xml")

// isFiles reports whether a table's name is a format and a path: parquet.`/data/sales`.
func (s *session) isFiles(name sqltext.Name) bool {
	if len(name) != 2 || s.setting(catalogPrefix+name[0]) != "" {
		return false
	}
	return strings.ContainsAny(name[1], "/.") || !texts.IsKnown(name[1]) && slices.Contains(fileFormats, strings.ToLower(name[0]))
}

// settle decides what a computed name or a Python source leaves open of a table's use.
func (s *session) settle(c *call, use tableUse) tableUse {
	if s.isPythonSource(c, use.format) {
		use.format = unresolved
	}
	// A read may be of a view, whose name has no catalog.
	if len(use.name) > 0 && !texts.IsKnown(use.name[0]) && use.action != readTable && !s.hasComputedCatalog(use) && !s.mayBeCatalog(use.name[0]) {
		use.name = slices.Concat([]string{s.currentCatalog()}, use.name)
	}
	return use
}

// hasComputedCatalog reports whether the first part of a name is not known, and may be a catalog's.
func (s *session) hasComputedCatalog(use tableUse) bool {
	if len(use.name) == 0 || texts.IsKnown(use.name[0]) {
		return false
	}
	parts := len(use.name)
	if use.isOfNamespace() {
		parts++
	}
	return parts > 2 || parts == 2 && s.mayBeCatalog(use.name[0])
}

// mayBeCatalog reports whether a computed name may come to that of a catalog which the job has added.
func (s *session) mayBeCatalog(name string) bool {
	start, _, _ := strings.Cut(name, unresolved)
	for added := range s.settingsUnder(catalogPrefix) {
		if added != sessionCatalog && texts.IsKnown(added) && isCatalog(catalogPrefix+added) && strings.HasPrefix(added, start) {
			return true
		}
	}
	return false
}

// isPythonSource reports whether a format is one that a script has written in Python. If the name of such
// a source is not known, a format that no jar has may be that one, and is only a warning.
func (s *session) isPythonSource(c *call, format string) bool {
	sources := s.queries.pythonSources
	if slices.ContainsFunc(sources, func(name string) bool { return strings.EqualFold(name, format) }) {
		return true
	}
	if format == "" || !texts.IsKnown(format) || isBuiltInSource(format) || texts.IsKnown(strings.Join(sources, "")) {
		return false
	}
	_, failure := lookUpDataSource(c, c.StartLoader(), format)
	if failure != nil {
		other := &engine.Condition{Step: engine.CallSite(c), Clause: "that is not the name of a source which the script registers"}
		other.Action = "names a format"
		engine.OnCondition(c, other, func() { s.findDataSource(c, format) })
	}
	return failure != nil
}
