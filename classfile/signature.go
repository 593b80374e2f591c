package classfile

import (
	"errors"
	"strings"
)

// Type is a type in a generic signature (JVMS 4.7.9.1). One of Class, Variable and Primitive is
// set, except in the unbounded wildcard.
type Type struct {
	Class      string // internal name
	Arguments  []Type // of Class itself, without those of an enclosing class
	Variable   string
	Primitive  string // as in Java source
	Dimensions int
	Wildcard   byte // '*' for ?, '+' for ? extends, '-' for ? super; else zero
}

// String spells the type as Java source does, but with binary names.
func (t Type) String() string {
	name := wildcards[t.Wildcard] + BinaryName(t.Class) + t.Variable + t.Primitive
	if len(t.Arguments) > 0 {
		arguments := make([]string, len(t.Arguments))
		for i, argument := range t.Arguments {
			arguments[i] = argument.String()
		}
		name += "<" + strings.Join(arguments, ", ") + ">"
	}
	return name + strings.Repeat("[]", t.Dimensions)
}

var wildcards = [256]string{'*': "?", '+': "? extends ", '-': "? super "}

// ClassSignature is what a class's generic signature says.
type ClassSignature struct {
	Parameters []string // the names of its type variables
	Supertypes []Type   // the superclass, then the interfaces
}

var errBadSignature = errors.New("malformed generic signature")

// ParseClassSignature parses the result of [Class.Signature].
func ParseClassSignature(text string) (ClassSignature, error) {
	p := signatureParser{rest: text}
	signature := ClassSignature{Parameters: p.typeParameters()}
	for p.rest != "" {
		p.require(p.rest[0] == 'L')
		signature.Supertypes = append(signature.Supertypes, p.javaType(0))
	}
	if p.failed || len(signature.Supertypes) == 0 {
		return ClassSignature{}, errBadSignature
	}
	return signature, nil
}

// maxTypeDepth bounds the nesting of type arguments. Real signatures stay below ten.
const maxTypeDepth = 100

// signatureParser empties its input at the first failure, which ends every loop.
type signatureParser struct {
	rest   string
	failed bool
}

func (p *signatureParser) require(ok bool) {
	if !ok {
		p.rest = ""
		p.failed = true
	}
}

func (p *signatureParser) accept(token string) (found bool) {
	p.rest, found = strings.CutPrefix(p.rest, token)
	return found
}

// name reads an identifier, or several with slashes between them.
func (p *signatureParser) name() (name string) {
	end := max(strings.IndexAny(p.rest, ".;[<>:"), 0)
	name, p.rest = p.rest[:end], p.rest[end:]
	p.require(name != "")
	return name
}

func (p *signatureParser) typeParameters() (names []string) {
	for more := p.accept("<"); more; more = !p.failed && !p.accept(">") {
		names = append(names, p.name())
		p.require(strings.HasPrefix(p.rest, ":"))
		for p.accept(":") {
			if p.rest != "" && strings.ContainsRune("LT[", rune(p.rest[0])) { // the class bound may be empty
				p.javaType(0)
			}
		}
	}
	return names
}

func (p *signatureParser) javaType(depth int) (t Type) {
	for p.accept("[") {
		t.Dimensions++
	}
	switch {
	case p.rest == "" || depth > maxTypeDepth:
		p.require(false)
	case p.accept("T"):
		t.Variable = p.name()
		p.require(p.accept(";"))
	case p.accept("L"):
		var names []string
		for more := true; more; more = p.accept(".") {
			names = append(names, p.name())
			t.Arguments = p.typeArguments(depth + 1)
		}
		t.Class = strings.Join(names, "$")
		p.require(p.accept(";"))
	default:
		t.Primitive = primitiveName(p.rest[0])
		p.rest = p.rest[1:]
		p.require(t.Primitive != "")
	}
	return t
}

func (p *signatureParser) typeArguments(depth int) (arguments []Type) {
	for more := p.accept("<"); more; more = !p.failed && !p.accept(">") {
		var argument Type
		var wildcard byte
		if p.rest != "" && wildcards[p.rest[0]] != "" {
			wildcard, p.rest = p.rest[0], p.rest[1:]
		}
		if wildcard != '*' {
			argument = p.javaType(depth)
		}
		argument.Wildcard = wildcard
		arguments = append(arguments, argument)
	}
	return arguments
}
