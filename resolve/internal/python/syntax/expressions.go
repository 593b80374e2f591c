package syntax

import (
	"slices"
	"strconv"
	"strings"
)

// keywords cannot name a variable.
var keywords = func() map[string]bool {
	set := map[string]bool{}
	for word := range strings.FieldsSeq(`and as assert async break class continue def del elif else except finally for from global
		if import in is lambda nonlocal not or pass raise return try while with yield`) {
		set[word] = true
	}
	return set
}()

func (p *parser) startsExpression() bool {
	t := p.next()
	return t.kind == nameToken && !keywords[t.text] || t.kind == numberToken || t.kind == stringToken || t.kind == formatStart ||
		t.is("not", "lambda", "yield", "(", "[", "{", "-", "+", "~", "*", "...")
}

// expressions reads one expression, or a tuple without brackets.
func (p *parser) expressions() Expr { return p.listOf(p.item) }

func (p *parser) listOf(read func() Expr) Expr {
	first := read()
	if !p.next().is(",") {
		return first
	}
	items := []Expr{first}
	for p.accept(",") && p.startsExpression() {
		items = append(items, read())
	}
	return &Sequence{items}
}

func (p *parser) item() Expr {
	if p.accept("*") {
		return &Starred{p.expression()}
	}
	return p.named()
}

// target reads an expression that stops before in, and before if.
func (p *parser) target() Expr {
	if p.accept("*") {
		return &Starred{p.primary()}
	}
	return p.binary(comparisonLevel + 1)
}

func (p *parser) loopTarget() Expr {
	target := p.listOf(p.target)
	p.expect("in")
	return target
}

// captured reads the "as NAME" that may follow a pattern.
func (p *parser) captured(pattern Expr) Expr {
	if !p.accept("as") {
		return pattern
	}
	return &Opaque{[]Expr{pattern, p.primary()}}
}

func (p *parser) named() Expr {
	e := p.expression()
	if p.accept(":=") {
		return &Binary{":=", e, p.expression()}
	}
	return e
}

func (p *parser) expression() Expr {
	defer p.nest()()
	switch line := p.next().line; {
	case p.accept("lambda"):
		return &Function{Name: "lambda", Parameters: p.parameters(":"), Body: []Stmt{{line, &Jump{"return", p.expression()}}}}
	case p.accept("yield"):
		p.yields = true
		if p.accept("from") {
			return &Yield{&Starred{p.expression()}}
		} else if p.startsExpression() {
			return &Yield{p.expressions()}
		}
		return &Yield{&Constant{}}
	}
	e := p.binary(0)
	if !p.accept("if") {
		return e
	}
	test := p.binary(0)
	p.expect("else")
	return &Conditional{test, e, p.expression()}
}

// levels lists the binary operators, the weakest first.
var levels = [][]string{
	{"or"}, {"and"}, {"<", ">", "==", ">=", "<=", "!=", "<>", "in", "is", "not"},
	{"|"}, {"^"}, {"&"}, {"<<", ">>"}, {"+", "-"}, {"*", "/", "//", "%", "@"}, {"**"},
}

const (
	comparisonLevel = 2
	powerLevel      = 9
)

// binary reads operands with operators of at least a level between them.
func (p *parser) binary(least int) Expr {
	defer p.nest()()
	var left, compared Expr
	switch first := p.next(); {
	case p.accept("not"):
		left = &Unary{"not", p.binary(comparisonLevel)}
	case p.accept("-", "+", "~"):
		left = &Unary{first.text, p.binary(powerLevel)}
	default:
		left = p.primary()
	}
	for {
		level := slices.IndexFunc(levels, func(operators []string) bool { return p.next().is(operators...) })
		if level < least {
			return left
		}
		operator := p.take().text
		if operator == "not" || operator == "is" && p.next().is("not") {
			operator += " " + p.take().text
		}
		right := p.binary(min(level+1, powerLevel))
		if level == comparisonLevel && compared != nil { // as in a < b < c
			left = &Binary{"and", left, &Binary{operator, compared, right}}
		} else {
			left = &Binary{operator, left, right}
		}
		compared = right
		if level != comparisonLevel {
			compared = nil
		}
	}
}

func (p *parser) primary() Expr {
	defer p.nest()()
	if p.next().is("await") && p.ahead(1).kind == nameToken {
		p.take()
	}
	e := p.atom()
	for {
		switch line := p.next().line; {
		case p.accept("."):
			e = &Attribute{e, p.expectKind(nameToken)}
		case p.accept("("):
			e = &Call{e, p.arguments(), line}
		case p.accept("["):
			e = p.subscript(e)
		default:
			return e
		}
	}
}

// arguments reads up to and including the closing bracket.
func (p *parser) arguments() (list []Expr) {
	p.separated(")", func() {
		switch {
		case p.accept("**"):
			list = append(list, &Pair{Value: p.expression()})
		case p.next().kind == nameToken && p.ahead(1).is("="):
			key := &Constant{p.take().text}
			p.take()
			list = append(list, &Pair{key, p.captured(p.expression())})
		default:
			list = append(list, p.comprehended(p.captured(p.item())))
		}
	})
	return list
}

func (p *parser) subscript(of Expr) Expr {
	var parts []Expr
	var shape string // an e for each expression, with the punctuation between them
	for !p.accept("]") {
		if p.next().is(":", ",") {
			shape += p.take().text
		} else {
			parts = append(parts, p.item())
			shape += "e"
		}
		shape = shape[:min(len(shape), 4)]
	}
	switch shape {
	case "e":
		return &Subscript{of, parts[0]}
	case ":":
		return &Slice{Of: of}
	case "e:":
		return &Slice{Of: of, Low: parts[0]}
	case ":e":
		return &Slice{Of: of, High: parts[0]}
	case "e:e":
		return &Slice{of, parts[0], parts[1]}
	}
	return &Subscript{of, &Opaque{parts}}
}

func (p *parser) atom() Expr {
	switch t := p.next(); {
	case t.kind == stringToken, t.kind == formatStart:
		return p.adjacentStrings()
	case t.kind == numberToken:
		if n, err := strconv.ParseInt(p.take().text, 0, 0); err == nil {
			return &Constant{int(n)}
		}
		return &Opaque{}
	case p.accept("None"):
		return &Constant{}
	case p.accept("True", "False"):
		return &Constant{t.text == "True"}
	case p.accept("..."):
		return &Opaque{}
	case p.accept("("):
		return p.display(")")
	case p.accept("["):
		return p.display("]")
	case p.accept("{"):
		return p.display("}")
	case keywords[t.text]:
		p.refuse()
	}
	return &Name{p.expectKind(nameToken)}
}

// display reads what follows an opening bracket.
func (p *parser) display(end string) Expr {
	var items []Expr
	// isAlone says that the brackets only enclose a value, and make no collection of it.
	isAlone := false
	p.separated(end, func() {
		var item Expr
		if end == "}" && p.accept("**") {
			item = &Pair{Value: p.expression()}
		} else if item = p.captured(p.item()); end == "}" && p.accept(":") {
			item = &Pair{item, p.captured(p.expression())}
		}
		loop := p.comprehended(item)
		isAlone = items == nil && !p.next().is(",") && (end == ")" || loop != item)
		items = append(items, loop)
	})
	if isAlone {
		return items[0]
	}
	if end == "}" && (len(items) == 0 || isPair(items[0])) {
		return &Dict{items}
	}
	return &Sequence{items}
}

func isPair(e Expr) bool {
	_, is := e.(*Pair)
	return is
}

// comprehended reads the clauses that may follow an item.
func (p *parser) comprehended(item Expr) Expr {
	if !p.next().is("for", "async") {
		return item
	}
	return &Comprehension{p.clause(item), isPair(item)}
}

func (p *parser) clause(item Expr) Stmt {
	defer p.nest()()
	line := p.next().line
	switch p.accept("async"); {
	case p.accept("for"):
		return Stmt{line, &For{Target: p.loopTarget(), Over: p.binary(0), Body: []Stmt{p.clause(item)}}}
	case p.accept("if"):
		return Stmt{line, &If{Test: p.binary(0), Then: []Stmt{p.clause(item)}}}
	}
	return Stmt{line, &Yield{item}}
}
