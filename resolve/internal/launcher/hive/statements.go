package hive

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/models/hivemodel"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// A table is one that the script has made or altered. Its classes may be empty.
type table struct {
	sqltext.Storage
	isEmpty bool
	// folders are the latest locations that were given to it or to its partitions, as far as they need a connector.
	folders []string
}

// A step is something that a query does with its rows.
type step struct {
	action string
	run    func(*script.Session)
}

// compile does what Hive does for a statement that is no command of its shell.
func (s *session) compile(statement sqltext.Statement) {
	s.loadHooks()
	switch statement.Kind {
	case sqltext.CreateFunction:
		s.createFunction(statement)
		return
	case sqltext.DropFunction:
		delete(s.functions, s.functionKey(statement.Name, statement.Temporary))
		return
	}
	var steps []step
	reads, hasRows, writes := false, false, false
	for _, mention := range statement.Tables {
		known := s.findTable(mention)
		if mention.Use == sqltext.Read {
			reads, hasRows = true, hasRows || !known.isEmpty
		}
		writes = writes || mention.Use == sqltext.Write || mention.Use == sqltext.CreateAndWrite
		steps = slices.Concat(steps, s.useLocation(mention, known), s.useTable(mention, known))
	}
	seen := map[string]bool{}
	for _, called := range statement.Calls {
		if key := strings.Join(slices.Concat(called.Name, called.Arguments), "\x00"); !seen[key] {
			seen[key] = true
			steps = append(steps, s.callFunction(called)...)
		}
	}
	if statement.Kind != sqltext.CreateView && (hasRows || !reads) {
		if reads {
			s.useJobSettings(statement, writes)
		}
		for _, next := range steps {
			s.execute(next, reads, writes)
		}
	}
}

// execute picks the JVM. Hive answers a simple query itself, and what another engine ships to its tasks is not known.
func (s *session) execute(next step, reads, writes bool) {
	usesTasks := reads && !s.IsLocal() && slices.Contains([]string{"", "mr"}, s.Settings.Trimmed(engineKey))
	if usesTasks && writes && !s.Settings.Bool("hive.exec.mode.local.auto", false) {
		s.InTasks(next.action, next.run)
		return
	}
	s.Call.EnterPlugin(next.action, func() { next.run(s.Session) })
	if usesTasks {
		s.Perhaps("the query at "+s.Place()+" needs a job", func() { s.InTasks(next.action, next.run) })
	}
}

func (s *session) loadHooks() {
	for _, key := range hookKeys {
		set := s.hooks[key]
		delete(s.hooks, key)
		for _, name := range texts.Items(set.classes, ",", strings.TrimSpace) {
			start := func() {
				hook := s.load(name, s.Load)
				s.New(hook)
				s.LinkCall(hook, "run")
			}
			s.At(set.setAt, func() { s.Call.EnterPlugin("sets the hook "+name, start) })
		}
	}
}

// load gives nil for a class that a server would load.
func (s *session) load(name string, load func(string) *link.Class) *link.Class {
	if s.onServer {
		s.nameToServer(name)
		return nil
	}
	return load(name)
}

// qualified spells the name of a table or a permanent function with its database.
func (s *session) qualified(name sqltext.Name) string {
	if len(name) == 1 {
		name = sqltext.Name{s.database, name[0]}
	}
	return strings.ToLower(name.String())
}

func (s *session) functionKey(name sqltext.Name, isTemporary bool) string {
	if isTemporary {
		return strings.ToLower(name.String())
	}
	return s.qualified(name)
}

// otherFunctionTypes are those that Hive takes beside [hivemodel.FunctionTypes]. They are only loaded.
var otherFunctionTypes = []string{hivemodel.Generic + "GenericUDAFResolver", hivePackage + "ql/udf/ptf/TableFunctionResolver"}

func typeOf(class *link.Class) *hivemodel.FunctionType {
	for i, kind := range hivemodel.FunctionTypes {
		if class != nil && class.Extends(kind.Class) {
			return &hivemodel.FunctionTypes[i]
		}
	}
	return nil
}

func (s *session) createFunction(statement sqltext.Statement) {
	s.addResources(statement)
	s.Call.EnterPlugin("creates the function "+strings.ReplaceAll(statement.Name.String(), texts.Unresolved, "..."), func() {
		switch class := s.load(statement.Class, s.LoadOwn); {
		case typeOf(class) != nil:
			s.functions[s.functionKey(statement.Name, statement.Temporary)] = statement.Class
		case class != nil && !slices.ContainsFunc(otherFunctionTypes, class.Extends):
			s.RefuseClass(class, "it is none of Hive's UDF, GenericUDF, GenericUDTF, UDAF, GenericUDAFResolver and TableFunctionResolver")
		}
	})
}

// callFunction does what the compiler does for a call, and gives what is left for the rows.
func (s *session) callFunction(called sqltext.Call) []step {
	name := strings.ToLower(called.Name.String())
	action := "calls the function " + name
	if name == "reflect" || name == "java_method" {
		return s.reflect(action, append(slices.Clip(called.Arguments), texts.Unresolved, texts.Unresolved))
	}
	class, found := s.functions[s.functionKey(called.Name, true)]
	if !found {
		class, found = s.functions[s.functionKey(called.Name, false)]
	}
	if !found || !texts.IsKnown(name) {
		return nil
	}
	use := func(in *script.Session, evaluates bool) {
		loaded := in.Load(class)
		if kind := typeOf(loaded); kind != nil {
			function := in.New(loaded)
			if kind.Start(in.Call, script.Caller, function); evaluates {
				kind.Evaluate(in.Call, script.Caller, function)
			}
		}
	}
	s.Call.EnterPlugin(action, func() { use(s.Session, false) })
	return []step{{action, func(in *script.Session) { use(in, true) }}}
}

// reflect does as reflect('CLASS', 'METHOD', ...), which looks for the class on its first row.
func (s *session) reflect(action string, arguments []string) []step {
	if s.onServer {
		s.nameToServer(arguments[0])
		return nil
	}
	return []step{{action, func(in *script.Session) {
		if class := in.Load(arguments[0]); class != nil && !in.Call.IsOpaque(class) {
			hivemodel.CallOverloads(in.Call, hivemodel.StaticMethods(in.Call, class, arguments[1]), interp.Null)
		}
	}}}
}

// findTable gives what is known of a table, and keeps what the mention adds.
func (s *session) findTable(mention sqltext.Table) *table {
	key := s.qualified(mention.Name)
	known := s.tables[key]
	if known == nil || mention.Use == sqltext.Create || mention.Use == sqltext.CreateAndWrite {
		known = &table{}
	}
	switch mention.Use {
	case sqltext.Read, sqltext.UseNamespace:
	case sqltext.SelectNamespace:
		s.database = strings.ToLower(mention.Name.String())
	case sqltext.Drop:
		delete(s.tables, key)
	default:
		known.isEmpty = mention.Use == sqltext.Create && !mention.MayExist && mention.Location+mention.Handler == ""
		if mention.SerDe+mention.InputFormat+mention.OutputFormat != "" {
			known.Storage = mention.Storage
		}
		if len(mention.Name) > 0 && texts.IsKnown(key) {
			s.tables[key] = known
		}
	}
	return known
}

// useLocation opens the file systems that a mention names, and gives what is left for the rows.
func (s *session) useLocation(mention sqltext.Table, known *table) (steps []step) {
	if s.onServer {
		return nil
	}
	named := script.NeedingConnectors(append(slices.Clip(mention.EarlierLocations), mention.Location)...)
	isOpenedHere := len(mention.Name) == 0 || mention.LoadsFiles || s.Unseen == nil && s.Settings.Trimmed("hive.metastore.uris") == ""
	for _, folder := range named {
		if isOpenedHere {
			s.OpenPath(folder)
		} else {
			s.Perhaps("the metastore runs in Hive's own JVM, or lacks the file system of "+s.Place()+" too", func() { s.OpenPath(folder) })
		}
	}
	if mention.Location != "" && !mention.LoadsFiles {
		known.folders = named
	}
	if !slices.Contains([]sqltext.Use{sqltext.Read, sqltext.Write, sqltext.CreateAndWrite}, mention.Use) {
		return nil
	}
	for _, folder := range known.folders {
		s.OpenPath(folder)
		steps = append(steps, step{"opens the folder of a table", func(in *script.Session) { in.OpenPath(folder) }})
	}
	return steps
}

// useTable loads the classes that a mention names, and gives what is left for the rows.
func (s *session) useTable(mention sqltext.Table, known *table) []step {
	for _, format := range texts.NonEmpty(mention.InputFormat, mention.OutputFormat) {
		s.Call.EnterPlugin("names the file format "+format, func() { s.load(format, s.Load) })
	}
	if strings.ContainsAny(mention.Handler, "."+texts.Unresolved) { // a bare word, such as ICEBERG, is one of Hive's own
		s.Call.EnterPlugin("names the storage handler "+mention.Handler, func() { s.New(s.load(mention.Handler, s.Load)) })
	}
	if mention.SerDe != "" {
		s.Call.EnterPlugin("names the SerDe "+mention.SerDe, func() { hivemodel.StartSerDe(s.Call, script.Caller, s.New(s.load(mention.SerDe, s.Load))) })
	}
	stored := known.Storage
	switch {
	case s.onServer || stored.SerDe+stored.InputFormat+stored.OutputFormat == "":
	case mention.Use == sqltext.Read && !known.isEmpty:
		return []step{{"reads a table", func(in *script.Session) {
			serDe := in.New(in.Load(stored.SerDe))
			hivemodel.StartSerDe(in.Call, script.Caller, serDe)
			hivemodel.Read(in.Call, script.Caller, in.New(in.Load(stored.InputFormat)), serDe)
		}}}
	case mention.Use == sqltext.Write || mention.Use == sqltext.CreateAndWrite:
		return []step{{"writes a table", func(in *script.Session) {
			serDe := in.New(in.Load(stored.SerDe))
			hivemodel.StartSerDe(in.Call, script.Caller, serDe)
			hivemodel.Write(in.Call, script.Caller, in.New(in.Load(stored.OutputFormat)), serDe)
		}}}
	}
	return nil
}
