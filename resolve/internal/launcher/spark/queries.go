package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// queryState is what earlier statements have left for later ones.
type queryState struct {
	// isStrict is set for a script, whose check is incomplete if a class, a format or a catalog is computed.
	isStrict bool
	// variables has what SET has set, under any key.
	variables map[string]string
	// database is the one that USE has selected.
	database   string
	functions  map[functionKey]sqlFunction
	hiveTables map[string]*hiveTable
	// pythonSources names the data sources that a script has registered.
	pythonSources []string
	// jars are those that statements have added, and loader is the one that has them in the driver.
	jars   []shipment
	loader *link.Loader
}

// runSQL does as SparkSession.sql, and gives what an action on the result would run.
func (s *session) runSQL(c *call, text string) lineage {
	statement := sqltext.Parse(sqltext.Substitute(text, s.variable))
	s.changeSession(c, statement)
	return s.runStatement(c, statement)
}

// changeSession does the part of a statement that decides where later ones look for classes.
func (s *session) changeSession(c *call, statement sqltext.Statement) {
	s.startAnalysis(c)
	if statement.Kind == sqltext.Set {
		s.setBySQL(c, statement.Key, statement.Value)
	}
	// A permanent function's jars are added at its first use.
	if statement.Kind == sqltext.AddJar || statement.Temporary {
		s.addSQLJars(c, statement.Jars)
	}
	for _, table := range statement.Tables {
		if table.Use == sqltext.SelectNamespace {
			s.useSQLTable(c, table, lineage{})
			s.queries.database = table.Name[len(table.Name)-1]
		}
	}
}

// runStatement does the rest. A command runs at once.
func (s *session) runStatement(c *call, statement sqltext.Statement) lineage {
	rows := s.rowsOf(c, statement)
	switch statement.Kind {
	case sqltext.Query:
		return rows
	case sqltext.Computed:
		s.isComputed(c, "statement", unresolved)
		return lineage{isOpen: true}
	case sqltext.CreateView:
		s.createView(c, statement, rows)
	case sqltext.CacheTable:
		s.createView(c, statement, rows)
		s.act(c, rows)
	case sqltext.CreateFunction:
		s.createFunction(c, statement)
	case sqltext.DropFunction:
		delete(s.queries.functions, s.functionKeyOf(statement.Name, statement.Temporary))
	case sqltext.Command:
		s.runCommand(c, statement, rows)
	}
	return lineage{}
}

// rowsOf finds the tables and the functions of a statement's query.
func (s *session) rowsOf(c *call, statement sqltext.Statement) (rows lineage) {
	for _, table := range statement.Tables {
		if table.Use == sqltext.Read {
			rows = rows.joined(s.useSQLTable(c, table, lineage{}))
		}
	}
	seen := map[string]bool{}
	for _, called := range statement.Calls {
		if key := strings.Join(slices.Concat(called.Name, called.Arguments), "\x00"); !seen[key] {
			seen[key] = true
			rows = rows.joined(s.callFunction(c, called))
		}
	}
	return rows
}

func (s *session) runCommand(c *call, statement sqltext.Statement, rows lineage) {
	writes := false
	for _, table := range statement.Tables {
		if table.Use != sqltext.Read && table.Use != sqltext.SelectNamespace {
			s.useSQLTable(c, table, rows)
			writes = true
		}
	}
	if !writes && len(rows.functions) > 0 {
		s.act(c, rows)
	}
}

func (s *session) createView(c *call, statement sqltext.Statement, rows lineage) {
	if len(statement.Name) == 0 {
		return
	}
	if !statement.Temporary {
		s.useSQLTable(c, sqltext.Table{Name: statement.Name[:len(statement.Name)-1], Use: sqltext.UseNamespace}, lineage{})
	}
	s.defineView(statement.Name.String(), rows)
}

// fixedKeys are the settings of a class path that people try to SET, in vain.
var fixedKeys = []string{extensionsKey, hiveKey, jarsKey, packagesKey}

func (s *session) setBySQL(c *call, key, text string) {
	key = strings.TrimPrefix(key, "hivevar:")
	if !slices.Contains(fixedKeys, key) {
		s.setVariable(c, key, text)
	} else if strings.HasPrefix(key, sqlPrefix) || isSpark3OrLater(c) && s.setting("spark.sql.legacy.setCommandRejectsSparkCoreConfs") == "" {
		refuseStatement(c, "SET "+key, "it is fixed once the session has started, so it belongs in --conf")
	}
}

// setVariable changes a setting of the session, which is also a variable.
func (s *session) setVariable(c *call, key, text string) {
	if known, _, isComputed := strings.Cut(key, unresolved); isComputed {
		if strings.HasPrefix(catalogPrefix, known) || strings.HasPrefix(known, catalogPrefix) {
			s.markUnsure(catalogPrefix)
		}
		return
	}
	if s.queries.variables == nil {
		s.queries.variables = map[string]string{}
	}
	if s.queries.variables[key] = text; !c.IsExpected() {
		s.queries.variables[key] = unresolved
	}
	if namesClasses(key) {
		s.isComputed(c, "class", text)
	}
	if !strings.HasPrefix(key, keyPrefix) {
		key = hadoopPrefix + key // the session hands all of its settings to Hadoop
	}
	s.set(c, key, text)
}

// variable gives the value of ${space:name}.
func (s *session) variable(space, name string) (text string, found bool) {
	switch space {
	case "env":
		if s.process.Getenv != nil {
			text = s.process.Getenv(name)
		}
	case "system":
		text = s.process.Properties[name]
	case "", "spark", "sparkconf", "hivevar", "hiveconf":
		if text, found = s.queries.variables[name]; found || slices.Contains(s.changed, name) {
			return text, found
		}
		text = s.setting(name)
	}
	return text, text != ""
}

// isComputed reports whether a name is not known. For a script that makes the check incomplete.
func (s *session) isComputed(c *call, what, name string) bool {
	if texts.IsKnown(name) {
		return false
	}
	if s.queries.isStrict {
		s.reportSQL(c, engine.Draft{
			Rule: uncheckedSQL, Certainty: engine.Possible, Subject: placeOf(c), Incomplete: true,
			Statement: "the SQL at " + placeOf(c) + " was not checked",
			Detail:    "the " + what + " is computed, or comes from a variable that has no value",
		})
	}
	return true
}

// refuseStatement fails as Spark's analyser does.
func refuseStatement(c *call, subject, cause string) {
	c.Fail(&link.Failure{Kind: refusedStatement, Throws: analysisException, Subject: subject, Detail: cause})
}
