package spark

import (
	"cmp"
	"slices"
	"strings"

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
	if s.mayNameCatalog(table) {
		s.isComputed(c, "catalog", table.Name[0])
	}
	use := tableUse{name: table.Name, action: tableActions[table.Use], access: accessTo(table, rows)}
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

// mayNameCatalog reports whether the first part of a name, whatever its computed parts come to, may be a catalog's.
func (s *session) mayNameCatalog(table sqltext.Table) bool {
	parts := len(table.Name)
	if parts > 0 && (table.Use == sqltext.UseNamespace || table.Use == sqltext.SelectNamespace) {
		parts++
	}
	if parts != 2 || texts.IsKnown(table.Name[0]) {
		return parts > 2
	}
	start, _, _ := strings.Cut(table.Name[0], unresolved)
	for key := range s.settings {
		if isCatalog(key) && key != catalogPrefix+sessionCatalog && strings.HasPrefix(key, catalogPrefix+start) {
			return true
		}
	}
	return false
}
