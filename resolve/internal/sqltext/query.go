package sqltext

import (
	"strings"

	"jarscan/resolve/internal/texts"
)

// A scope is the statement, or what lies between a pair of brackets in it.
type scope struct {
	// isQuery tells a FROM that names tables from one in EXTRACT or TRIM.
	isQuery bool
	// inFrom says that a comma brings another table, and inWith that it brings another definition.
	inFrom, inWith bool
	wantsTable     bool
	// defining is the name that WITH is giving to a query, which cannot yet refer to it.
	defining string
	defined  []string
}

// A queryReader follows the clauses of a query, and of the statements that write the rows of one.
type queryReader struct {
	*parser
	scopes []*scope
	// visible counts the open scopes that define each name, in lower case.
	visible map[string]int
}

// endsFrom lists the keywords after which a comma no longer separates tables.
const endsFrom = "WHERE GROUP ORDER HAVING LIMIT UNION EXCEPT INTERSECT MINUS WINDOW CLUSTER DISTRIBUTE SORT QUALIFY VALUES SET MAP REDUCE"

// query reads the rest of the statement.
func (p *parser) query() {
	p.accept("AS")
	r := queryReader{parser: p, scopes: []*scope{{isQuery: true}}, visible: map[string]int{}}
	for !p.isAtEnd() {
		in := r.scopes[len(r.scopes)-1]
		wantedTable := in.wantsTable
		in.wantsTable = false
		switch {
		case p.acceptAny("( ["):
			r.scopes = append(r.scopes, &scope{isQuery: wantedTable || p.head.is("FROM"), inFrom: wantedTable, wantsTable: wantedTable})
		case p.acceptAny(") ]"):
			r.closeScope()
		case len(r.scopes) == 1 && r.target(in), r.clause(in):
		case p.head.isName():
			r.nameIn(wantedTable)
		default:
			p.take()
		}
	}
}

func (r *queryReader) closeScope() {
	last := len(r.scopes) - 1
	if last == 0 {
		return
	}
	for _, name := range r.scopes[last].defined {
		r.visible[name]--
	}
	r.scopes = r.scopes[:last]
	r.define(r.scopes[last-1])
}

func (r *queryReader) define(in *scope) {
	if in.defining != "" {
		in.defined = append(in.defined, in.defining)
		r.visible[in.defining]++
		in.defining = ""
	}
}

// clause takes a keyword or a comma that says what the next name is.
func (r *queryReader) clause(in *scope) bool {
	switch {
	case r.accept("SELECT"):
		in.isQuery, in.inFrom, in.inWith = true, false, false
	case r.accept("IS DISTINCT FROM"), r.accept("IS NOT DISTINCT FROM"), r.accept("USING"):
	case in.isQuery && r.head.isAny("FROM JOIN") && mayStartTable(r.second()):
		r.take()
		in.inFrom, in.inWith, in.wantsTable = true, false, true
	case r.accept("LATERAL VIEW"), r.accept("| >"), r.acceptAny(endsFrom):
		in.inFrom = false
	case r.accept("LATERAL"):
		in.wantsTable = true
	case r.accept("WITH"), in.inWith && r.accept(","):
		r.definition(in)
	case in.inFrom && r.accept(","):
		in.wantsTable = true
	case r.head.is("TABLE") && mayStartTable(r.second()):
		r.take()
		in.wantsTable = true
	default:
		return false
	}
	return true
}

// mayStartTable tells a keyword from a column of that name, by the token that follows it.
func mayStartTable(t token) bool { return t.isName() && !t.isAny("FROM AS") || t.is("(") }

// definition reads what follows WITH, up to the query that gets the name.
func (r *queryReader) definition(in *scope) {
	isRecursive := r.second().isName() && !r.second().is("AS") && r.accept("RECURSIVE")
	if !r.head.isName() || !r.second().isAny("AS (") {
		return
	}
	in.isQuery, in.inWith, in.inFrom = true, true, false
	in.defining = strings.ToLower(r.take().text)
	if r.head.is("(") && !r.second().isAny(queryStarts) {
		r.skip() // its columns
	}
	if r.accept("AS"); isRecursive {
		r.define(in)
	}
}

// target takes the words that name what a statement writes.
func (r *queryReader) target(in *scope) bool {
	isFirst := r.Kind == Query && !in.inFrom && !r.second().isAny("FROM AS , . (")
	switch {
	case r.accept("INSERT INTO"):
		r.accept("TABLE")
		r.table(Write)
	case r.accept("INSERT OVERWRITE"):
		r.overwrite()
	case r.accept("MERGE INTO"), r.accept("MERGE WITH SCHEMA EVOLUTION INTO"):
		r.table(Write)
		for !r.isAtEnd() && !r.accept("USING") {
			r.take()
		}
		in.wantsTable = true
	case r.Kind == Query && !in.inFrom && r.accept("DELETE FROM"), isFirst && r.accept("UPDATE"):
		r.table(Write)
	default:
		return false
	}
	r.Kind, in.inFrom, in.inWith = Command, false, false
	return true
}

func (r *queryReader) overwrite() {
	if !r.accept("LOCAL DIRECTORY") && !r.accept("DIRECTORY") {
		r.accept("TABLE")
		r.table(Write).Overwrite = true
		return
	}
	r.storage(r.add(Table{Use: Write, Overwrite: true, Storage: Storage{Location: r.string()}}))
}

// nameIn reads a table, a call, or a name that is neither.
func (r *queryReader) nameIn(isTable bool) {
	if isTable && isNumber(r.head) {
		r.take()
		return
	}
	name := r.name()
	switch {
	case len(name) == 0:
	case r.head.is("("):
		r.Calls = append(r.Calls, Call{name, leadingStrings(r.cursor)})
	case isTable && (len(name) > 1 || r.visible[strings.ToLower(name[0])] == 0):
		r.add(Table{Name: name, Use: Read})
	}
}

// leadingStrings looks ahead from an opening parenthesis.
func leadingStrings(c cursor) (arguments []string) {
	for c.acceptAny("( ,") && c.isAtString() {
		argument := c.string()
		if !c.head.isAny(", )") {
			return append(arguments, argument+texts.Unresolved)
		}
		arguments = append(arguments, argument)
	}
	return arguments
}
