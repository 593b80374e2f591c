package shellenv

import "mvdan.cc/sh/v3/syntax"

// usage is what some statements may do with variables.
type usage struct {
	read, assigned, appended []string
	branches                 bool
}

// usageOf follows calls into the functions.
func usageOf(nodes []syntax.Node, functions map[string]*syntax.Stmt) usage {
	var use usage
	entered := map[string]bool{}
	var visit func(syntax.Node) bool
	visit = func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.FuncDecl:
			return false
		case *syntax.ParamExp:
			if node.Param != nil {
				use.read = append(use.read, node.Param.Value)
			}
		case *syntax.Assign:
			if node.Name != nil && !node.Naked {
				use.assigned = append(use.assigned, node.Name.Value)
			}
			if node.Name != nil && node.Append {
				use.read = append(use.read, node.Name.Value)
				use.appended = append(use.appended, node.Name.Value)
			}
		case *syntax.CallExpr:
			if len(node.Args) > 0 {
				if name := node.Args[0].Lit(); functions[name] != nil && !entered[name] {
					entered[name] = true
					syntax.Walk(functions[name], visit)
				}
			}
		case *syntax.IfClause, *syntax.CaseClause, *syntax.WhileClause, *syntax.ForClause, *syntax.BinaryCmd:
			use.branches = true
		}
		return true
	}
	for _, node := range nodes {
		syntax.Walk(node, visit)
	}
	return use
}
