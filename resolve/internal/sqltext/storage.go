package sqltext

import "jarscan/resolve/internal/texts"

// storage reads the clauses that follow a table's name, up to a query or the end.
func (p *parser) storage(t *Table) {
	for !p.isAtEnd() && !p.isAtQuery() {
		switch {
		case t.Use != LookUp && p.accept("USING"):
			t.Format = p.dotted().String()
		case p.accept("OPTIONS ("):
			t.Options = p.options()
		case p.accept("TBLPROPERTIES ("):
			t.Properties = p.options()
		case p.accept("STORED BY"):
			if t.Handler = p.string(); t.Handler == "" {
				t.Handler = p.take().text
			}
		case p.accept("STORED AS"):
			if !p.head.isAny("INPUTFORMAT DIRECTORIES") {
				t.StoredAs = p.take().text
			}
		case p.accept("WITH SERDEPROPERTIES"), p.accept("WITH DBPROPERTIES"), p.accept("WITH PROPERTIES"):
		default:
			p.stringClause(t)
		}
	}
}

// stringClause reads a keyword and its string, or else passes over something.
func (p *parser) stringClause(t *Table) {
	var field *string
	switch {
	case p.head.is("LOCATION"):
		if field = &t.Location; t.Location != "" && p.second().kind == literal {
			t.EarlierLocations = append(t.EarlierLocations, t.Location)
		}
	case p.head.is("SERDE"):
		field = &t.SerDe
	case p.head.is("INPUTFORMAT"):
		field = &t.InputFormat
	case p.head.is("OUTPUTFORMAT"):
		field = &t.OutputFormat
	}
	if p.skip(); field != nil && p.isAtString() {
		*field = p.string()
	}
}

func (p *parser) isAtColumns() bool { return p.head.is("(") && !p.isAtQuery() }

func (p *parser) isAtQuery() bool {
	switch {
	case p.head.is("AS"):
		next := p.second()
		return next.isAny(queryStarts) || next.kind == word && !texts.IsKnown(next.text)
	case p.head.is("("):
		return p.second().is("SELECT")
	case p.head.is("WITH"):
		return !p.second().isAny("SERDEPROPERTIES DBPROPERTIES PROPERTIES")
	}
	return p.head.isAny("SELECT FROM VALUES")
}

// options reads keys and values up to the closing parenthesis.
func (p *parser) options() (options []Option) {
	for !p.isAtEnd() && !p.accept(")") {
		key := p.dotted().String()
		if key == "" {
			key = p.take().text
		}
		p.accept("=")
		options = append(options, Option{key, p.value()})
		p.accept(",")
	}
	return options
}
