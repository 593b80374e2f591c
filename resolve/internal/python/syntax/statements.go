package syntax

import (
	"slices"
	"strings"
)

// Parse reads a file. An error is an [*Error].
func Parse(data []byte) (body []Stmt, err error) {
	defer catch(&err)
	p := &parser{tokens: tokenize(decode(data))}
	for p.next().kind != endToken {
		body = append(body, p.statement()...)
	}
	return body, nil
}

type parser struct {
	// tokens are those that have not been read. The last one stays.
	tokens []token
	depth  int
	// yields is set once the function that is being read has a yield.
	yields bool
}

func (p *parser) next() token { return p.tokens[0] }

func (p *parser) ahead(n int) token { return p.tokens[min(n, len(p.tokens)-1)] }

func (p *parser) take() token {
	t := p.next()
	if t.kind == endToken {
		p.refuse()
	}
	p.tokens = p.tokens[1:]
	return t
}

func (t token) is(words ...string) bool {
	return (t.kind == nameToken || t.kind == operatorToken) && slices.Contains(words, t.text)
}

// accept takes the next token if it is one of some keywords or operators.
func (p *parser) accept(words ...string) bool {
	found := p.next().is(words...)
	if found {
		p.take()
	}
	return found
}

func (p *parser) expect(word string) {
	if !p.accept(word) {
		p.refuse()
	}
}

func (p *parser) expectKind(kind tokenKind) string {
	if p.next().kind != kind {
		p.refuse()
	}
	return p.take().text
}

func (p *parser) refuse() { fail(p.next().line, "it is not valid Python") }

// nest counts one more level, until the function that it returns is called.
func (p *parser) nest() (leave func()) {
	if p.depth++; p.depth > maxDepth {
		fail(p.next().line, tooDeep)
	}
	return func() { p.depth-- }
}

// block reads a colon and the statements under it.
func (p *parser) block() (body []Stmt) {
	p.expect(":")
	if p.next().kind != newlineToken {
		return p.simpleStatements()
	}
	p.indented(func() { body = append(body, p.statement()...) })
	return body
}

func (p *parser) indented(read func()) {
	p.expectKind(newlineToken)
	p.expectKind(indentToken)
	for p.next().kind != dedentToken {
		read()
	}
	p.take()
}

func (p *parser) blockAfter(keyword string) []Stmt {
	if !p.accept(keyword) {
		return nil
	}
	return p.block()
}

func (p *parser) statement() []Stmt {
	defer p.nest()()
	line := p.next().line
	p.accept("async")
	var node any
	switch {
	case p.accept("if"):
		node = p.ifStatement()
	case p.accept("while"):
		node = &While{p.named(), p.block(), p.blockAfter("else")}
	case p.accept("for"):
		node = &For{p.loopTarget(), p.expressions(), p.block(), p.blockAfter("else")}
	case p.accept("try"):
		node = p.tryStatement()
	case p.accept("with"):
		node = p.withItems(line, p.hasBracketedItems() && p.accept("("))
	case p.next().is("@", "def", "class"):
		name, value := p.definition()
		node = &Assign{Targets: []Expr{&Name{name}}, Value: value}
	case p.next().is("match") && p.opensBlock():
		node = p.matchStatement()
	default:
		return p.simpleStatements()
	}
	return []Stmt{{line, node}}
}

func (p *parser) ifStatement() *If {
	defer p.nest()()
	s := &If{Test: p.named(), Then: p.block()}
	if line := p.next().line; p.accept("elif") {
		s.Else = []Stmt{{line, p.ifStatement()}}
	} else {
		s.Else = p.blockAfter("else")
	}
	return s
}

func (p *parser) tryStatement() *Try {
	s := &Try{Body: p.block()}
	for p.next().is("except") {
		h := Handler{Line: p.take().line}
		if p.accept("*"); !p.next().is(":") {
			h.Type = p.expressions()
		}
		if p.accept("as") {
			h.Target = p.primary()
		}
		h.Body = p.block()
		s.Handlers = append(s.Handlers, h)
	}
	s.Else = p.blockAfter("else")
	s.Finally = p.blockAfter("finally")
	return s
}

// closing gives the distance to the bracket that closes the next token.
func (p *parser) closing() int {
	open := 0
	return slices.IndexFunc(p.tokens, func(t token) bool {
		if t.is("(", "[", "{") {
			open++
		} else if t.is(")", "]", "}") {
			open--
		}
		return open == 0
	})
}

// hasBracketedItems tells with (a as b, c): from with (a).b as c:.
func (p *parser) hasBracketedItems() bool { return p.next().is("(") && p.ahead(p.closing()+1).is(":") }

func (p *parser) withItems(line int, inBrackets bool) *With {
	defer p.nest()()
	s := &With{Context: p.named()}
	if p.accept("as") {
		s.Target = p.primary()
	}
	if p.accept(",") && !p.next().is(")") {
		s.Body = []Stmt{{line, p.withItems(line, inBrackets)}}
		return s
	}
	if inBrackets {
		p.expect(")")
	}
	s.Body = p.block()
	return s
}

// opensBlock reports whether the line ends in a colon, which makes a keyword of match.
func (p *parser) opensBlock() bool {
	return p.ahead(slices.IndexFunc(p.tokens, func(t token) bool { return t.kind == newlineToken }) - 1).is(":")
}

func (p *parser) matchStatement() *Match {
	p.take()
	s := &Match{Subject: p.listOf(p.item)}
	p.expect(":")
	p.indented(func() {
		p.expect("case")
		c := Case{Pattern: p.listOf(func() Expr { return p.captured(p.target()) })}
		if p.accept("if") {
			c.Guard = p.named()
		}
		c.Body = p.block()
		s.Cases = append(s.Cases, c)
	})
	return s
}

func (p *parser) definition() (name string, value Expr) {
	defer p.nest()()
	if p.accept("@") {
		decorator := p.named()
		p.expectKind(newlineToken)
		name, value = p.definition()
		return name, &Decorated{decorator, value}
	}
	p.accept("async")
	isClass := p.accept("class")
	if !isClass {
		p.expect("def")
	}
	name = p.expectKind(nameToken)
	if p.next().is("[") { // parameters of types
		p.tokens = p.tokens[p.closing()+1:]
	}
	if isClass {
		class := &Class{Name: name}
		if p.accept("(") {
			class.Bases = p.arguments()
		}
		class.Body = p.block()
		return name, class
	}
	p.expect("(")
	f := &Function{Name: name, Parameters: p.parameters(")")}
	if p.accept("->") {
		p.expression()
	}
	outer := p.yields
	p.yields = false
	f.Body = p.block()
	f.IsGenerator, p.yields = p.yields, outer
	return name, f
}

// parameters reads up to and including the bracket of a def, or the colon of a lambda.
func (p *parser) parameters(end string) (list []Parameter) {
	p.separated(end, func() {
		if p.accept("/") {
			return
		}
		var parameter Parameter
		if p.next().is("*", "**") {
			parameter.Stars = p.take().text
		}
		if parameter.Stars != "*" || !p.next().is(",") {
			parameter.Name = p.expectKind(nameToken)
		}
		if end != ":" && p.accept(":") {
			p.item()
		}
		if p.accept("=") {
			parameter.Default = p.expression()
		}
		list = append(list, parameter)
	})
	return list
}

// separated reads items with commas between them, up to and including end.
func (p *parser) separated(end string, read func()) {
	for !p.accept(end) {
		if read(); !p.next().is(end) {
			p.expect(",")
		}
	}
}

func (p *parser) simpleStatements() (list []Stmt) {
	for {
		line := p.next().line
		for _, node := range p.simpleStatement() {
			list = append(list, Stmt{line, node})
		}
		if !p.accept(";") || p.next().kind == newlineToken {
			p.expectKind(newlineToken)
			return list
		}
	}
}

func (p *parser) simpleStatement() (nodes []any) {
	switch first := p.next(); {
	case p.accept("pass"):
		return nil
	case p.accept("return", "raise", "break", "continue"):
		jump := &Jump{Keyword: first.text}
		if p.startsExpression() {
			jump.Value = p.expressions()
		}
		if p.accept("from") {
			p.expression()
		}
		return []any{jump}
	case p.accept("global", "nonlocal"):
		for more := true; more; more = p.accept(",") {
			nodes = append(nodes, &Outer{p.expectKind(nameToken), first.text == "global"})
		}
		return nodes
	case p.accept("import"):
		for more := true; more; more = p.accept(",") {
			nodes = append(nodes, &Import{Module: p.moduleName(), As: p.alias()})
		}
		return nodes
	case p.accept("from"):
		return p.importFrom()
	case p.accept("del"):
		return []any{&Delete{p.expressions()}}
	case p.accept("assert"):
		return []any{p.expressions()}
	case first.is("print") && (p.ahead(1).kind != operatorToken && p.ahead(1).kind != newlineToken && !keywords[p.ahead(1).text]): // Python 2's
		p.take()
		return []any{p.expressions()}
	case first.is("type") && p.ahead(1).kind == nameToken && p.ahead(2).is("=", "[") && !keywords[p.ahead(1).text]:
		for p.next().kind != newlineToken && !p.next().is(";") {
			p.take()
		}
		return nil
	}
	return []any{p.assignment()}
}

func (p *parser) moduleName() string {
	var name strings.Builder
	for p.next().is(".", "...") || p.next().kind == nameToken && !p.next().is("import", "as") {
		name.WriteString(p.take().text)
	}
	if name.Len() == 0 {
		p.refuse()
	}
	return name.String()
}

func (p *parser) alias() string {
	if !p.accept("as") {
		return ""
	}
	return p.expectKind(nameToken)
}

func (p *parser) importFrom() (nodes []any) {
	module := p.moduleName()
	p.expect("import")
	read := func() { nodes = append(nodes, &Import{module, p.expectKind(nameToken), p.alias()}) }
	switch {
	case p.accept("*"):
		return []any{&Import{Module: module, Name: "*"}}
	case p.accept("("):
		p.separated(")", read)
	default:
		for more := true; more; more = p.accept(",") {
			read()
		}
	}
	return nodes
}

// assignment reads an expression, with whatever makes a target of it.
func (p *parser) assignment() any {
	value := p.expressions()
	if t := p.next(); t.is("+=", "-=", "*=", "/=", "//=", "%=", "&=", "|=", "^=", "@=", "**=", ">>=", "<<=") {
		p.take()
		return &Update{strings.TrimSuffix(t.text, "="), value, p.expressions()}
	}
	s := &Assign{IsAnnotated: p.accept(":")}
	if s.IsAnnotated {
		if p.expression(); !p.next().is("=") {
			s.Targets = []Expr{value}
			return s
		}
	}
	for p.accept("=") {
		s.Targets = append(s.Targets, value)
		value = p.expressions()
	}
	if s.Targets == nil {
		return value
	}
	s.Value = value
	return s
}
