package spark

import (
	"cmp"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/hivemodel"
	"jarscan/resolve/internal/models/plugincall"
	"jarscan/resolve/internal/sqltext"
)

// hiveKey is "hive" in a session with Hive support.
const hiveKey = "spark.sql.catalogImplementation"

// A hiveTable is one that the job has made with classes of its choice. Any of them may be empty.
type hiveTable struct {
	serDe, inputFormat, outputFormat string
	hasRows                          bool
}

func hiveTableOf(table sqltext.Table, use tableUse) hiveTable {
	made := hiveTable{table.SerDe, table.InputFormat, table.OutputFormat, table.Location != ""}
	if strings.EqualFold(table.Format, "hive") {
		made.serDe, made.inputFormat, made.outputFormat = use.options.get("serde"), use.options.get("inputFormat"), use.options.get("outputFormat")
	}
	return made
}

// useHiveTable enters the classes of one of Hive's tables. It gives what an action on a read would run.
func (s *session) useHiveTable(c *call, table sqltext.Table, use tableUse) lineage {
	if table.Handler != "" {
		s.refuseHandler(c)
	}
	catalog, name := s.splitCatalog(use)
	if catalog != sessionCatalog || use.isOfNamespace() {
		return lineage{}
	}
	key := s.qualified(name)
	stored := s.queries.hiveTables[key]
	if named := hiveTableOf(table, use); named.serDe+named.inputFormat+named.outputFormat != "" {
		stored = s.defineHiveTable(c, key, named)
	}
	_, isView := s.views[viewKey(table.Name.String())]
	switch {
	case stored == nil, isView:
	case table.Use == sqltext.Drop:
		delete(s.queries.hiveTables, key)
	case use.writes():
		stored.hasRows = true
		s.writeHiveTable(c, *stored)
	case use.action == readTable:
		return s.scanning(c, func(c *call) { s.scanHiveTable(c, *stored) })
	case table.Location != "":
		stored.hasRows = true
	}
	return lineage{}
}

// qualified spells the name of a table or a function of spark_catalog with its database.
func (s *session) qualified(name []string) string {
	if len(name) == 1 {
		name = []string{cmp.Or(s.queries.database, "default"), name[0]}
	}
	return strings.ToLower(strings.Join(name[max(len(name)-2, 0):], "."))
}

func (s *session) refuseHandler(c *call) {
	refuse := func() {
		refuseStatement(c, "STORED BY", "Spark has no storage handlers; name a data source with USING")
	}
	if s.setting(extensionsKey) == "" {
		refuse()
	} else {
		c.Guess(refuse) // an extension may bring a parser that takes it
	}
}

// defineHiveTable does as CREATE and ALTER, which load the formats and ask the SerDe for the columns.
func (s *session) defineHiveTable(c *call, key string, named hiveTable) *hiveTable {
	s.needHiveSupport(c, "a table with Hive's classes")
	for _, format := range []string{named.inputFormat, named.outputFormat} {
		c.EnterPlugin("makes Spark load the file format "+format, func() { s.loadSQLClass(c, format) })
	}
	s.startSerDe(c, named.serDe)
	if s.queries.hiveTables == nil {
		s.queries.hiveTables = map[string]*hiveTable{}
	}
	if key != "" {
		s.queries.hiveTables[key] = &named
	}
	return &named
}

// openMetastore loads the JDBC driver of a metastore that runs in the driver's own JVM.
func (s *session) openMetastore(c *call) {
	const key = "javax.jdo.option.ConnectionDriverName"
	isEmbedded := s.hadoopSetting("hive.metastore.uris") == "" && s.hadoopSetting("hive.metastore.client.factory.class") == ""
	if s.setting(hiveKey) == "hive" && isEmbedded && s.setting("spark.sql.hive.metastore.jars") == "" {
		loadIfNamed(c, key, s.hadoopSetting(key))
	}
}

// needHiveSupport is sure only of a session that has been told to do without, since there are many ways to ask for it.
func (s *session) needHiveSupport(c *call, subject string) {
	refuse := func() {
		refuseStatement(c, subject, "the session has no Hive support: call enableHiveSupport(), or set "+hiveKey+"=hive")
	}
	switch s.setting(hiveKey) {
	case "in-memory":
		refuse()
	case "":
		c.Guess(refuse)
	}
}

func (s *session) startSerDe(c *call, name string) value {
	serDe := interp.Null
	c.EnterPlugin("makes Spark start the SerDe "+name, func() {
		if class := s.loadSQLClass(c, name); class != nil && !c.IsOpaque(class) {
			serDe = construct(c, class)
			hivemodel.StartSerDe(c, s.caller(), serDe)
		}
	})
	return serDe
}

// newFormat is null for a class that is absent, or is the platform's.
func (s *session) newFormat(c *call, name string) value {
	if class := s.loadSQLClass(c, name); class != nil && !c.IsOpaque(class) {
		return construct(c, class)
	}
	return interp.Null
}

func (s *session) scanHiveTable(c *call, table hiveTable) {
	hivemodel.Split(c, s.caller(), s.newFormat(c, table.inputFormat))
	if !table.hasRows {
		return
	}
	s.inExecutors(c, "reads one of Hive's tables", func(s *session, c *call) {
		hivemodel.Read(c, s.caller(), s.newFormat(c, table.inputFormat), s.startSerDe(c, table.serDe))
	})
}

func (s *session) writeHiveTable(c *call, table hiveTable) {
	s.inExecutors(c, "writes one of Hive's tables", func(s *session, c *call) {
		hivemodel.Write(c, s.caller(), s.newFormat(c, table.outputFormat), s.startSerDe(c, table.serDe))
	})
}

// caller calls Hive's plug-ins as this session does.
func (s *session) caller() plugincall.Caller { return connector.Use{Spark: s}.Caller() }

// inExecutors runs what makes its own objects there, from the names of their classes.
func (s *session) inExecutors(c *call, action string, run func(s *session, c *call)) {
	s.InExecutors(c, action, interp.Null, func(in connector.Spark, executor *call, _ value) {
		executor.EnterPlugin("", func() { run(in.(*session), executor) })
	})
}
