package el

import "slices"

// Limits on an expression's length, and so its nesting, and on the bytes that one text may read and build.
const (
	maxTokens = 10_000
	maxCost   = 4 << 20
)

// evaluator works an expression out while it parses it.
type evaluator struct {
	scope  *Scope
	tokens []token
	// doubtful counts the branches around this point that may not be taken.
	doubtful int
	problem  *Problem
	cost     int
}

func (e *evaluator) expression() value {
	// Oozie 5 also has the lambdas and assignments of EL 3.
	if slices.ContainsFunc(e.tokens, func(t token) bool { return t.is("->") || t.is(";") || t.is("=") }) {
		return Unknown
	}
	var result value
	if len(e.tokens) <= maxTokens {
		result = e.choice()
		e.expect("}")
	}
	if len(e.tokens) > maxTokens || e.cost > maxCost {
		e.problem = &Problem{Kind: TooLarge}
	}
	if e.problem != nil {
		return Unknown
	}
	return result
}

// afford adds to the cost, and ends the expression if that is then too high.
func (e *evaluator) afford(bytes int) bool {
	if e.cost += bytes; e.cost > maxCost {
		e.tokens = nil
	}
	return e.cost <= maxCost
}

// counted passes a value on, at the cost of its length.
func (e *evaluator) counted(v value) value {
	if text, isText := v.(string); isText && !e.afford(len(text)) {
		return Unknown
	}
	return v
}

func (e *evaluator) peek(ahead int) token {
	if ahead < len(e.tokens) {
		return e.tokens[ahead]
	}
	return token{}
}

func (e *evaluator) take() token {
	t := e.peek(0)
	e.tokens = e.tokens[min(1, len(e.tokens)):]
	return t
}

func (e *evaluator) accept(text string) bool {
	found := e.peek(0).is(text)
	if found {
		e.take()
	}
	return found
}

func (e *evaluator) expect(text string) {
	if !e.accept(text) {
		e.malformed()
	}
}

func (e *evaluator) malformed() {
	e.problem = &Problem{Kind: Malformed}
	e.tokens = nil
}

// fail notes the first problem that is sure to be met.
func (e *evaluator) fail(kind Kind, name string) value {
	if e.problem == nil && e.doubtful == 0 {
		e.problem = &Problem{kind, name}
	}
	return Unknown
}

func (e *evaluator) branch(surelyTaken bool, parse func() value) value {
	if !surelyTaken {
		e.doubtful++
		defer func() { e.doubtful-- }()
	}
	return parse()
}

func (e *evaluator) choice() value {
	condition := e.binary(0)
	if !e.accept("?") {
		return condition
	}
	known := isKnown(condition)
	then := e.branch(known && toBool(condition), e.choice)
	e.expect(":")
	otherwise := e.branch(known && !toBool(condition), e.choice)
	switch {
	case !known:
		return Unknown
	case toBool(condition):
		return then
	}
	return otherwise
}

// levels lists the binary operators, the loosest first.
var levels = [...][]string{{"||"}, {"&&"}, {"==", "!="}, {"<", ">", "<=", ">="}, {"+="}, {"+", "-"}, {"*", "/", "%"}}

func (e *evaluator) binary(level int) value {
	if level == len(levels) {
		return e.unary()
	}
	operand := func() value { return e.binary(level + 1) }
	left := operand()
	for slices.ContainsFunc(levels[level], e.peek(0).is) {
		switch operator := e.take().text; operator {
		case "||", "&&":
			left = e.logical(left, operator == "||", operand)
		default:
			left = e.counted(operate(operator, left, operand()))
		}
	}
	return left
}

// logical is an operator that stops at an operand whose value is decisive.
func (e *evaluator) logical(left value, decisive bool, operand func() value) value {
	decides := func(v value) bool { return isKnown(v) && toBool(v) == decisive }
	right := e.branch(isKnown(left) && !decides(left), operand)
	switch {
	case decides(left) || decides(right):
		return decisive
	case isKnown(left) && isKnown(right):
		return !decisive
	}
	return Unknown
}

func (e *evaluator) unary() value {
	switch {
	case e.accept("-"):
		return operate("-", int64(0), e.unary())
	case e.accept("!"):
		return operate("==", false, e.unary())
	case e.accept("empty"):
		if operand := e.unary(); isKnown(operand) {
			return toText(operand) == ""
		}
		return Unknown
	}
	return e.selections(e.primary())
}

// selections reads what follows a value: [index], .field and .method(...).
func (e *evaluator) selections(result value) value {
	for ; ; result = Unknown {
		switch {
		case e.accept("["):
			e.list("]")
		case e.accept("."):
			if e.take().kind != name {
				e.malformed()
			}
			if e.accept("(") {
				e.list(")")
			}
		default:
			return result
		}
	}
}

func (e *evaluator) primary() value {
	switch t := e.take(); {
	case t.kind == quoted:
		return t.text
	case t.kind == number:
		return toNumber(t.text)
	case t.kind == name:
		return e.counted(e.named(t.text))
	case t.is("("):
		result := e.choice()
		e.expect(")")
		return result
	case t.is("["):
		e.list("]")
	default:
		e.malformed()
	}
	return Unknown
}

func (e *evaluator) named(word string) value {
	if e.peek(0).is(":") && !e.peek(0).spaced && e.peek(1).kind == name && e.peek(2).is("(") {
		word += e.take().text + e.take().text
	}
	switch {
	case e.accept("("):
		return e.call(word, e.list(")"))
	case word == "true", word == "false":
		return word == "true"
	case word == "null":
		return nil
	}
	return e.variable(word)
}

func (e *evaluator) list(closing string) []value {
	var values []value
	for more := !e.peek(0).is(closing); more; more = e.accept(",") {
		values = append(values, e.choice())
	}
	e.expect(closing)
	return values
}

func (e *evaluator) variable(word string) value {
	if fixed, found := constant(word, e.scope.Scheduling); found {
		return fixed
	}
	text, defined := e.scope.Property(word)
	isField := e.peek(0).is(".") && !e.peek(2).is("(") && !slices.Contains([]string{"bytes", "class"}, e.peek(1).text)
	switch {
	case !defined:
		return e.fail(UndefinedVariable, e.asMeant(word))
	case isField && Known(text):
		return e.fail(DottedName, e.asMeant(word))
	}
	return text
}

// asMeant extends a name through the dots and hyphens that directly follow it.
func (e *evaluator) asMeant(word string) string {
	for i := 0; ; i += 2 {
		joint, part := e.peek(i), e.peek(i+1)
		if !joint.is(".") && !joint.is("-") || part.kind != name || joint.spaced || part.spaced || e.peek(i+2).is("(") {
			return word
		}
		word += joint.text + part.text
	}
}
