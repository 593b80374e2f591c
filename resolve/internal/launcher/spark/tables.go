package spark

import (
	"maps"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/texts"
)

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

func (use tableUse) isOfNamespace() bool {
	return use.action == useNamespace || use.action == selectNamespace
}

// useTable does what Spark does for a table. It gives what an action on the result of a read would run.
func (s *session) useTable(c *call, use tableUse) lineage {
	s.startAnalysis(c)
	if use.writes() {
		defer s.act(c, use.data)
	}
	if view, found := s.views[viewKey(strings.Join(use.name, "."))]; found && use.action != createTable && !use.isOfNamespace() {
		return view
	}
	catalogName, rest := s.splitCatalog(use)
	if use.action == selectNamespace {
		s.selectCatalog(c, catalogName)
	}
	var scan connector.Scan
	switch use.name = rest; {
	case !texts.IsKnown(catalogName):
	case catalogName == sessionCatalog:
		scan = s.useSessionTable(c, use)
	default:
		scan = s.enterCatalog(c, catalogName, use)
	}
	read := s.scanning(c, scan)
	_, hasUnknownView := s.views[unresolved]
	read.isOpen = hasUnknownView || len(s.views) > 0 && !texts.IsKnown(strings.Join(rest, ""))
	return read
}

// useSessionTable serves a table of spark_catalog, which keeps the name of each table's data source.
func (s *session) useSessionTable(c *call, use tableUse) connector.Scan {
	key := strings.TrimPrefix(viewKey(strings.Join(use.name, ".")), "default.")
	stored, isStored := s.tables[key]
	s.openMetastore(c)
	if use.action == createTable && len(use.paths) == 0 && use.options.get("path") == "" && !strings.Contains(key, ".") && s.queries.database == "" {
		c.Step("makes a table in spark.sql.warehouse.dir", func() { s.openPath(c, s.setting("spark.sql.warehouse.dir")) })
	}
	if use.action == createTable && use.format != "" && !strings.EqualFold(use.format, "hive") {
		stored, isStored = use.access, true
		s.tables[key] = stored
	}
	if s.Catalog(c, sessionCatalog) != interp.Null && (!isStored || s.keepsOwnTables(c, stored.format)) {
		return s.enterCatalog(c, sessionCatalog, use)
	}
	switch {
	case len(use.name) > 2 && use.action != lookUpTable && !use.isOfNamespace():
		s.failForCatalog(c, use.name[0])
	case isStored && use.action != lookUpTable && !use.isOfNamespace():
		stored.mode, stored.saveMode, stored.hasSchema = use.mode, use.saveMode, true
		return s.enterSource(c, stored)
	}
	for _, location := range use.paths {
		s.openPath(c, location)
	}
	return nil
}

// keepsOwnTables reports whether Spark leaves the tables of a format to a class that replaces spark_catalog.
func (s *session) keepsOwnTables(c *call, format string) bool {
	class := s.findDataSource(c, format)
	return class != nil && connector.HasTables(class)
}

func (s *session) enterCatalog(c *call, name string, use tableUse) (scan connector.Scan) {
	catalog := s.Catalog(c, name)
	u := s.useOf(name+"."+strings.ReplaceAll(strings.Join(use.name, "."), unresolved, "..."), use.access)
	u.Table = use.name
	c.EnterPlugin("uses the catalog "+name, func() {
		switch {
		case use.isOfNamespace():
			u.FindNamespace(c, catalog)
		case use.action == lookUpTable:
			u.LoadTable(c, catalog)
		case use.action == createTable:
			u.Options = tableProperties(use.access)
			u.CreateTable(c, catalog, use.writes())
		case use.mode == readStream:
			scan = u.ReadTableAsStream(c, u.LoadTable(c, catalog))
		case use.mode == writeStream:
			c.Concurrently(1, func() { u.WriteTableAsStream(c, u.LoadTable(c, catalog)) })
		case use.action == writeTable:
			u.WriteTable(c, u.LoadTable(c, catalog))
		default:
			scan = u.ReadTable(c, u.LoadTable(c, catalog))
		}
	})
	return scan
}

func tableProperties(a access) connector.Options {
	properties := connector.Options{}
	maps.Copy(properties, a.options)
	if a.format != "" {
		properties["provider"] = a.format
	}
	for _, location := range a.paths {
		properties["location"] = location
	}
	return properties
}

// defineView makes a temporary view.
func (s *session) defineView(name string, of lineage) {
	if !texts.IsKnown(name) {
		name = unresolved
	}
	s.views[viewKey(name)] = of
}

func viewKey(name string) string { return strings.TrimPrefix(strings.ToLower(name), "global_temp.") }
