package roles

import (
	"cmp"

	"jarscan/classfile"
)

// typeArguments gives the types that a class supplies for the type parameters of a supertype, through
// any generic classes between them. It is nil if the supertype is used raw.
func (h *Hierarchy) typeArguments(class *classfile.Class, supertype string) []classfile.Type {
	self := classfile.Type{Class: class.Name}
	for _, name := range signatureOf(class).Parameters {
		self.Arguments = append(self.Arguments, classfile.Type{Variable: name})
	}
	seen := map[string]bool{}
	for queue := []classfile.Type{self}; len(queue) > 0 && len(seen) < maxSupertypes; queue = queue[1:] {
		next := queue[0]
		if next.Class == supertype && next.Arguments != nil {
			return next.Arguments
		}
		if seen[next.Class] {
			continue
		}
		seen[next.Class] = true
		declaration := class
		if next.Class != class.Name {
			declaration = h.lookup(next.Class)
		}
		if declaration != nil {
			queue = append(queue, directSupertypes(declaration, next.Arguments)...)
		}
	}
	return nil
}

// directSupertypes puts arguments in place of a class's type variables. Without arguments, as for
// a raw type, each variable becomes "?".
func directSupertypes(class *classfile.Class, arguments []classfile.Type) []classfile.Type {
	signature := signatureOf(class)
	s := substitution{values: map[string]classfile.Type{}, budget: maxTypeSize}
	for i, name := range signature.Parameters {
		s.values[name] = unknown
		if i < len(arguments) {
			s.values[name] = arguments[i]
		}
	}
	return s.applyAll(signature.Supertypes, true)
}

// signatureOf falls back on the header, since the JVM loads a class whatever its signature says.
func signatureOf(class *classfile.Class) classfile.ClassSignature {
	signature, err := classfile.ParseClassSignature(class.Signature())
	if err != nil {
		for _, name := range append([]string{class.Super}, class.Interfaces...) {
			signature.Supertypes = append(signature.Supertypes, classfile.Type{Class: name})
		}
	}
	return signature
}

var unknown = classfile.Type{Wildcard: '*'}

// maxTypeSize bounds the parts of a type, which can double with each generic base.
const maxTypeSize = 1000

type substitution struct {
	values map[string]classfile.Type
	budget int
}

// applyAll copies types, and replaces their variables if replace is set.
func (s *substitution) applyAll(types []classfile.Type, replace bool) (results []classfile.Type) {
	for _, t := range types {
		value, isVariable := s.values[t.Variable]
		if isVariable = isVariable && replace; isVariable {
			value.Dimensions += t.Dimensions
			value.Wildcard = cmp.Or(value.Wildcard, t.Wildcard)
			t = value
		}
		if s.budget--; s.budget < 0 {
			t = unknown
		}
		t.Arguments = s.applyAll(t.Arguments, replace && !isVariable)
		results = append(results, t)
	}
	return results
}
