package shellenv

import (
	"slices"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// spellOutAppends turns m+=([k]=v) into m[k]=v, and m[k]+=v into m[k]=${m[k]-}v. The interpreter
// drops the first, and adds the second to another element.
func spellOutAppends(node syntax.Node) {
	call, isCall := node.(*syntax.CallExpr)
	if !isCall {
		return
	}
	var plain []*syntax.Assign
	for _, assign := range call.Assigns {
		switch {
		case assign.Append && assign.Index != nil && assign.Value != nil:
			old := &syntax.ParamExp{Param: assign.Name, Index: assign.Index, Exp: &syntax.Expansion{Op: syntax.DefaultUnset}}
			value := &syntax.Word{Parts: append([]syntax.WordPart{old}, assign.Value.Parts...)}
			plain = append(plain, &syntax.Assign{Name: assign.Name, Index: assign.Index, Value: value})
		case assign.Append && assign.Array != nil && len(assign.Array.Elems) > 0 && !slices.ContainsFunc(assign.Array.Elems, lacksKey):
			for _, element := range assign.Array.Elems {
				plain = append(plain, &syntax.Assign{Name: assign.Name, Index: element.Index, Value: element.Value})
			}
		default:
			plain = append(plain, assign)
		}
	}
	call.Assigns = plain
}

func lacksKey(element *syntax.ArrayElem) bool { return element.Index == nil }

// unknownArrays names the associative arrays that a statement has changed in another way that the
// interpreter gets wrong: by any other +=, or by a list that it takes for an indexed array.
func (r *Result) unknownArrays(use usage) (names []string) {
	for name, variable := range r.vars {
		isAssociative := variable.Kind == expand.Associative
		if isAssociative && slices.Contains(use.appended, name) || r.associative[name] && variable.Kind == expand.Indexed {
			names = append(names, name)
		}
		r.associative[name] = isAssociative
	}
	return names
}
