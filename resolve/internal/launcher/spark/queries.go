package spark

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
)

// queryState is what earlier statements have left for later ones.
type queryState struct {
	// variables has what SET has set, under any key.
	variables map[string]string
}

// runSQL does as SparkSession.sql, and gives what an action on the result would run.
func (s *session) runSQL(c *call, text string) lineage {
	text = sqltext.Substitute(text, s.variable)
	statement := sqltext.Parse(text)
	s.callUDFsIn(c, text)
	rows := s.rowsOf(c, statement)
	switch statement.Kind {
	case sqltext.Query:
		return rows
	case sqltext.CreateView:
		s.createView(c, statement, rows)
	case sqltext.CacheTable:
		s.createView(c, statement, rows)
		s.act(c, rows)
	case sqltext.Set:
		s.setBySQL(c, statement.Key, statement.Value)
	default:
		s.runCommand(c, statement, rows)
	}
	return lineage{}
}

// rowsOf reads the tables of a statement's query.
func (s *session) rowsOf(c *call, statement sqltext.Statement) (rows lineage) {
	for _, table := range statement.Tables {
		if table.Use == sqltext.Read {
			rows = rows.joined(s.useSQLTable(c, table, lineage{}))
		}
	}
	return rows
}

func (s *session) runCommand(c *call, statement sqltext.Statement, rows lineage) {
	targets := slices.DeleteFunc(slices.Clone(statement.Tables), func(table sqltext.Table) bool { return table.Use == sqltext.Read })
	for _, table := range targets {
		s.useSQLTable(c, table, rows)
	}
	if len(targets) == 0 {
		s.act(c, rows)
	}
}

func (s *session) createView(c *call, statement sqltext.Statement, rows lineage) {
	if len(statement.Name) == 0 {
		return
	}
	if !statement.Temporary {
		s.useTable(c, tableUse{name: statement.Name, action: lookUpTable})
	}
	s.defineView(statement.Name[len(statement.Name)-1], rows)
}

var tableActions = map[sqltext.Use]tableAction{
	sqltext.Read: readTable, sqltext.Write: writeTable, sqltext.Create: createTable, sqltext.CreateAndWrite: createTable,
	sqltext.LookUp: lookUpTable, sqltext.Drop: lookUpTable, sqltext.UseNamespace: useNamespace, sqltext.SelectNamespace: selectNamespace,
}

// useSQLTable does what a statement asks of one table. A write takes the rows.
func (s *session) useSQLTable(c *call, table sqltext.Table, rows lineage) lineage {
	if s.isFiles(table.Name) {
		table.Format, table.Location, table.Name = cmp.Or(table.Format, table.Name[0]), table.Name[1], nil
	}
	use := tableUse{name: table.Name, action: tableActions[table.Use], access: accessTo(table, rows)}
	switch {
	case len(use.name) > 0:
	case use.action == useNamespace:
		use.name = []string{"default"} // any name without a catalog's stands for the current one
	case use.format != "":
		return s.open(c, use.access)
	default:
		s.openPath(c, table.Location)
		s.act(c, rows)
		return lineage{}
	}
	if use.action != createTable {
		s.openPath(c, table.Location)
	}
	return s.useTable(c, use)
}

func accessTo(table sqltext.Table, rows lineage) access {
	a := access{format: table.Format, options: options{}, paths: texts.NonEmpty(table.Location)}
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
	if len(name) != 2 || s.settings.get(catalogPrefix+name[0]) != "" {
		return false
	}
	return strings.ContainsAny(name[1], "/.") || !texts.IsKnown(name[1]) && slices.Contains(fileFormats, strings.ToLower(name[0]))
}

func (s *session) setBySQL(c *call, key, value string) {
	key = strings.TrimPrefix(key, "hivevar:")
	if s.queries.variables == nil {
		s.queries.variables = map[string]string{}
	}
	if s.queries.variables[key] = value; !c.IsExpected() {
		s.queries.variables[key] = unresolved
	}
	if !strings.HasPrefix(key, keyPrefix) {
		key = hadoopPrefix + key // the session hands all of its settings to Hadoop
	}
	s.set(c, key, value)
}

// variable gives the value of ${space:name}.
func (s *session) variable(space, name string) (value string, found bool) {
	if !slices.Contains([]string{"", "spark", "sparkconf", "hivevar", "hiveconf"}, space) {
		return "", false
	}
	if value, found = s.queries.variables[name]; found || slices.Contains(s.unsure, name) || slices.Contains(s.changed, name) {
		return value, found
	}
	stored, found := s.settings[name]
	return stored.value, found
}
