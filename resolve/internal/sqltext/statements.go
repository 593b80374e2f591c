package sqltext

import (
	"strings"

	"jarscan/resolve/internal/texts"
)

// A parser fills in a statement as it takes the tokens.
type parser struct {
	cursor
	Statement
}

const (
	queryStarts       = "SELECT WITH FROM VALUES TABLE ("
	namespaceKeywords = "DATABASE SCHEMA NAMESPACE"
)

// Parse reads one statement, whose variables have been substituted.
func Parse(text string) Statement {
	p := parser{cursor: newCursor(text)}
	if p.accept("EXECUTE IMMEDIATE") {
		if !p.isAtString() {
			return Statement{Kind: Computed}
		}
		p.cursor = newCursor(p.string())
	}
	p.statement()
	return p.Statement
}

func (p *parser) statement() {
	switch {
	case p.head.kind == word && !texts.IsKnown(p.head.text):
		p.Kind = Computed
	case p.accept("DELETE JAR"), p.accept("DELETE JARS"):
		p.Kind, p.Jars = DeleteJar, p.paths()
	case p.head.isAny(queryStarts + " MAP REDUCE INSERT MERGE UPDATE DELETE"):
		p.Kind = Query
		p.query()
	case p.accept("CREATE OR REPLACE"), p.accept("REPLACE"):
		p.create(true)
	case p.accept("CREATE"):
		p.create(false)
	case p.accept("DROP"):
		p.drop()
	case p.accept("ALTER"):
		p.alter()
	case p.acceptAny("DESCRIBE DESC"):
		p.describe()
	case p.accept("SHOW"):
		p.show()
	case p.accept("CACHE"):
		p.cache()
	default:
		p.sessionCommand()
	}
}

// sessionCommand reads the statements that change the session, and else goes on to those that tend a table.
func (p *parser) sessionCommand() {
	switch {
	case p.accept("USE"):
		if p.second().isName() {
			p.acceptAny(namespaceKeywords + " CATALOG")
		}
		p.table(SelectNamespace)
	case p.accept("SET"):
		p.set()
	case p.accept("ADD JAR"), p.accept("ADD JARS"):
		p.Kind, p.Jars = AddJar, p.paths()
	case p.accept("ADD FILE"), p.accept("ADD FILES"), p.accept("ADD ARCHIVE"), p.accept("ADD ARCHIVES"):
		p.Kind, p.Files = AddFile, p.paths()
	case p.acceptAny("! DFS"):
		p.Kind = Shell
	case p.accept("SOURCE"):
		p.Kind, p.Script = Source, p.rest()
	case p.acceptAny("EXIT QUIT"):
		p.Kind = Exit
	case p.head.is("RELOAD") && p.second().kind == endOfText:
		p.Kind = Reload
	case p.accept("CALL"):
		if name := p.name(); len(name) > 0 {
			p.Tables = append(p.Tables, Table{Name: name[:len(name)-1], Use: UseNamespace})
		}
	case p.accept("LOAD DATA"):
		p.accept("LOCAL")
		p.accept("INPATH")
		location := p.string()
		p.accept("OVERWRITE")
		p.accept("INTO TABLE")
		loaded := p.table(LookUp)
		loaded.Location, loaded.LoadsFiles = location, true
	case p.acceptAny("OPTIMIZE VACUUM"):
		p.table(LookUp)
	case p.acceptAny("TRUNCATE REFRESH ANALYZE UNCACHE MSCK REPAIR RESTORE"), p.accept("COMMENT ON"):
		p.accept("REPAIR")
		if p.accept("TABLE") {
			p.table(LookUp)
		}
	}
}

// table takes a name and lists it. Without one, what it gives belongs to no list.
func (p *parser) table(use Use) *Table {
	p.accept("IF EXISTS")
	mayExist := p.accept("IF NOT EXISTS")
	name := p.name()
	if len(name) == 0 {
		return &Table{}
	}
	return p.add(Table{Name: name, Use: use, MayExist: mayExist})
}

// add gives the table's place in the list, which is good until the next is added.
func (p *parser) add(t Table) *Table {
	p.Tables = append(p.Tables, t)
	return &p.Tables[len(p.Tables)-1]
}

func (p *parser) create(replaces bool) {
	p.accept("GLOBAL")
	p.Temporary = p.acceptAny("TEMPORARY TEMP")
	p.acceptAny("EXTERNAL TRANSACTIONAL MATERIALIZED")
	switch {
	case p.accept("FUNCTION"):
		p.createFunction()
	case p.accept("VIEW"):
		p.createView()
	case p.acceptAny(namespaceKeywords):
		p.storage(p.table(UseNamespace))
	case p.accept("TABLE"):
		created := p.table(Create)
		created.Overwrite, created.HasColumns = replaces, p.isAtColumns()
		if p.storage(created); !p.isAtEnd() {
			created.Use = CreateAndWrite
		}
		p.query()
	}
}

func (p *parser) createView() {
	p.accept("IF NOT EXISTS")
	p.Kind, p.Name = CreateView, p.name()
	source := Table{HasColumns: p.isAtColumns()}
	if p.storage(&source); source.Format != "" {
		p.add(source)
	}
	p.query()
}

func (p *parser) createFunction() {
	p.accept("IF NOT EXISTS")
	name := p.name()
	if !p.accept("AS") || !p.isAtString() {
		return // its body is SQL
	}
	p.Kind, p.Name, p.Class = CreateFunction, name, p.string()
	for p.acceptAny("USING ,") {
		if isJar, resource := p.take().is("JAR"), p.string(); isJar {
			p.Jars = append(p.Jars, resource)
		}
	}
}

func (p *parser) drop() {
	p.Temporary = p.accept("TEMPORARY")
	switch {
	case p.accept("FUNCTION"):
		p.accept("IF EXISTS")
		p.Kind, p.Name = DropFunction, p.name()
	case p.acceptAny(namespaceKeywords):
		p.table(UseNamespace)
	case p.acceptAny("TABLE VIEW"):
		p.table(Drop)
	}
}

func (p *parser) alter() {
	switch {
	case p.acceptAny(namespaceKeywords):
		p.storage(p.table(UseNamespace))
	case p.accept("VIEW"):
		if name := p.name(); p.head.is("AS") {
			p.Kind, p.Name = CreateView, name
			p.query()
		}
	case p.accept("TABLE"):
		p.storage(p.table(LookUp))
	}
}

func (p *parser) describe() {
	switch {
	case p.head.isAny("FUNCTION QUERY SELECT WITH FROM VALUES ("):
	case p.acceptAny(namespaceKeywords):
		p.accept("EXTENDED")
		p.table(UseNamespace)
	default:
		for p.second().isName() && p.head.isAny("TABLE EXTENDED FORMATTED HISTORY DETAIL") {
			p.take()
		}
		p.table(LookUp)
	}
}

func (p *parser) show() {
	switch {
	case p.acceptAny("TABLES VIEWS DATABASES SCHEMAS NAMESPACES"), p.accept("TABLE EXTENDED"):
		if listed := p.add(Table{Use: UseNamespace}); p.acceptAny("FROM IN") {
			listed.Name = p.name()
		}
	case p.accept("CREATE TABLE"), p.acceptAny("PARTITIONS TBLPROPERTIES"), p.accept("COLUMNS FROM"), p.accept("COLUMNS IN"):
		p.table(LookUp)
	}
}

func (p *parser) cache() {
	isLazy := p.accept("LAZY")
	p.accept("TABLE")
	name := p.name()
	p.storage(&Table{})
	switch {
	case len(name) == 0:
	case p.isAtEnd() && isLazy:
		p.add(Table{Name: name, Use: LookUp})
	case p.isAtEnd():
		p.add(Table{Name: name, Use: Read})
	case isLazy:
		p.Kind, p.Name, p.Temporary = CreateView, name, true
	default:
		p.Kind, p.Name, p.Temporary = CacheTable, name, true
	}
	p.query()
}

func (p *parser) set() {
	isPhrase := p.second().kind != symbol
	switch {
	case isPhrase && p.accept("CATALOG"):
		if p.head.kind == literal {
			p.add(Table{Name: Name{p.string()}, Use: SelectNamespace})
		} else {
			p.table(SelectNamespace)
		}
	case isPhrase && p.acceptAny("VAR VARIABLE"):
		p.query()
	default:
		if key, value, found := strings.Cut(p.rest(), "="); found {
			p.Kind, p.Key, p.Value = Set, unticked(key), unticked(value)
		}
	}
}

func unticked(text string) string {
	text = strings.TrimSpace(text)
	if len(text) > 1 && text[0] == '`' && text[len(text)-1] == '`' {
		return text[1 : len(text)-1]
	}
	return text
}

var pathWord = texts.LazyPattern(`"[^"]*"|'[^']*'|\S+`)

// paths takes the rest, and cuts it at the white space outside quotes.
func (p *parser) paths() (paths []string) {
	for _, path := range pathWord().FindAllString(p.rest(), -1) {
		p.QuotesPaths = p.QuotesPaths || path[0] == '"' || path[0] == '\''
		paths = append(paths, strings.Trim(path, `"'`))
	}
	return paths
}
