package shellenv

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// The interpreter has a hook for commands and none for loops or expansions, so code is rewritten to
// call commands that only the sandbox knows.
const (
	// meterCommand is handed a value that is about to be expanded, and what may replace each of its characters.
	meterCommand = "jarscan:meter"
	// iterationCommand starts each turn of a loop.
	iterationCommand = "jarscan:turn"
	// returnCommand is a return from the script itself.
	returnCommand = "jarscan:return"
)

// parse reads code, which file holds, in the form that is safe to interpret.
func (b *sandbox) parse(code, file string) (*syntax.File, error) {
	script, err := parseCode(code)
	if err != nil {
		return nil, err
	}
	return script, b.prepare(script, file)
}

func parseCode(code string) (*syntax.File, error) {
	script, err := syntax.NewParser().Parse(codeReader(code), "")
	if fault, isFault := errors.AsType[syntax.ParseError](err); isFault {
		return nil, fmt.Errorf("syntax error on line %d", fault.Pos.Line()) // the parser would quote the text
	}
	if fault, isFault := errors.AsType[syntax.LangError](err); isFault {
		return nil, fmt.Errorf("line %d is for another shell than bash", fault.Pos.Line())
	}
	return script, err
}

// codeReader hands code to the parser, which unlike bash refuses a byte that is not UTF-8, even in a comment.
func codeReader(code string) io.Reader {
	return shallowReader{strings.NewReader(strings.ReplaceAll(strings.ToValidUTF8(code, "\uFFFD"), "\r", carriageReturn))}
}

func (b *sandbox) prepare(script *syntax.File, file string) error {
	nodes, err := checkedNodes(script)
	if err != nil {
		return err
	}
	source := "BASH_SOURCE_" + strconv.Itoa(len(b.sources))
	b.sources[source] = file
	for _, node := range nodes {
		if variable, ok := node.(*syntax.ParamExp); ok && variable.Param != nil && variable.Param.Value == "BASH_SOURCE" {
			variable.Param.Value = source // the interpreter does not keep track of it
		}
	}
	for _, node := range nodes {
		rewrite(node)
	}
	return nil
}

// checkedNodes lists a script's nodes, and refuses one that the sandbox could not contain.
func checkedNodes(script *syntax.File) (nodes []syntax.Node, err error) {
	var open []syntax.Node
	syntax.Walk(script, func(node syntax.Node) bool {
		if node == nil {
			open = open[:len(open)-1]
			return true
		}
		switch node.(type) {
		case *syntax.ProcSubst, *syntax.CoprocClause:
			err = fmt.Errorf("line %d starts a process, which jarscan does not", node.Pos().Line())
		}
		if len(open) >= maxNesting || replaces(node) && slices.ContainsFunc(open, replaces) {
			err = errTooDeep
		}
		if err == nil {
			spellOutAppends(node) // before the walk goes on, so that what it adds is listed too
			nodes = append(nodes, node)
			open = append(open, node)
		}
		return err == nil
	})
	return nodes, err
}

// replaces picks ${name/pattern/text} with a text that is more than a literal. Its meter repeats that text.
func replaces(node syntax.Node) bool {
	variable, ok := node.(*syntax.ParamExp)
	return ok && variable.Repl != nil && variable.Repl.With != nil && variable.Repl.With.Lit() == ""
}

func rewrite(node syntax.Node) {
	switch node := node.(type) {
	case *syntax.ForClause:
		node.Do = slices.Insert(node.Do, 0, command(iterationCommand))
	case *syntax.WhileClause:
		node.Do = slices.Insert(node.Do, 0, command(iterationCommand))
	case *syntax.Stmt:
		node.Background = false
		if pipe, ok := node.Cmd.(*syntax.BinaryCmd); ok && (pipe.Op == syntax.Pipe || pipe.Op == syntax.PipeAll) {
			serialize(node, pipe)
		}
	case *syntax.CmdSubst:
		if len(node.Stmts) == 1 && node.Stmts[0].Cmd == nil { // the interpreter's $(<file) mixes the name into the text
			node.Stmts[0].Cmd = command("cat").Cmd
		}
	case *syntax.DblQuoted:
		if len(node.Parts) > 1 { // "$@" keeps its meaning only alone
			node.Parts = metered(node.Parts)
		}
	case *syntax.Word:
		node.Parts = metered(node.Parts)
	case *syntax.CallExpr:
		meterBraces(node.Args...)
	case *syntax.WordIter:
		meterBraces(node.Items...)
	case *syntax.ArrayElem:
		meterBraces(node.Value)
	case *syntax.Assign:
		quoteEscapes(node.Value)
		meterBraces(node.Value)
	}
}

// quoteEscapes turns \x into "x" or 'x' in an assigned value, where the interpreter would keep the backslash.
func quoteEscapes(value *syntax.Word) {
	if value == nil {
		return
	}
	var parts []syntax.WordPart
	for _, part := range value.Parts {
		literal, isLiteral := part.(*syntax.Lit)
		if !isLiteral {
			parts = append(parts, part)
			continue
		}
		plain, rest, _ := strings.Cut(literal.Value, `\`)
		parts = append(parts, &syntax.Lit{Value: plain})
		for rest != "" {
			_, size := utf8.DecodeRuneInString(rest)
			escaped := quote(rest[:size])
			plain, rest, _ = strings.Cut(rest[size:], `\`)
			parts = append(parts, escaped, &syntax.Lit{Value: plain})
		}
	}
	value.Parts = parts
}

func quote(character string) syntax.WordPart {
	if character == "'" {
		return &syntax.DblQuoted{Parts: []syntax.WordPart{&syntax.Lit{Value: character}}}
	}
	return &syntax.SglQuoted{Value: character}
}

// serialize turns "x | y" into "(y) <<<$(x)". The interpreter would run x on a goroutine of its own,
// where a panic ends the program, and would let y set variables, which bash does not.
func serialize(statement *syntax.Stmt, pipe *syntax.BinaryCmd) {
	output := word(&syntax.DblQuoted{Parts: []syntax.WordPart{&syntax.CmdSubst{Stmts: []*syntax.Stmt{pipe.X}}}})
	statement.Cmd = &syntax.Subshell{Stmts: []*syntax.Stmt{pipe.Y}}
	statement.Redirs = append(statement.Redirs, &syntax.Redirect{Op: syntax.WordHdoc, Word: output})
}

// metered puts a meter before each variable among a word's parts.
func metered(parts []syntax.WordPart) (all []syntax.WordPart) {
	for _, part := range parts {
		inner := part
		if quoted, ok := part.(*syntax.DblQuoted); ok && len(quoted.Parts) == 1 {
			inner = quoted.Parts[0]
		}
		if variable, ok := inner.(*syntax.ParamExp); ok && variable.Param != nil {
			all = append(all, meterOf(variable))
		}
		all = append(all, part)
	}
	return all
}

func meterOf(variable *syntax.ParamExp) syntax.WordPart {
	whole := &syntax.ParamExp{Param: variable.Param, Exp: &syntax.Expansion{Op: syntax.DefaultUnset}}
	if variable.Excl && variable.Names == 0 && variable.Index == nil {
		whole.Excl = true
	} else if variable.Index != nil {
		whole.Index = word(&syntax.Lit{Value: "*"})
	}
	values := []*syntax.Word{word(&syntax.DblQuoted{Parts: []syntax.WordPart{whole}})}
	if variable.Repl != nil && variable.Repl.With != nil {
		text := &syntax.ParamExp{Param: &syntax.Lit{Value: "_unset"}, Exp: &syntax.Expansion{Op: syntax.DefaultUnset, Word: variable.Repl.With}}
		values = append(values, word(&syntax.DblQuoted{Parts: []syntax.WordPart{text}}))
	}
	return meter(values...)
}

// meter expands to nothing.
func meter(values ...*syntax.Word) syntax.WordPart {
	return &syntax.CmdSubst{Stmts: []*syntax.Stmt{command(meterCommand, values...)}}
}

// meterBraces adds a meter to each word that {a,b} or {1..9} may repeat.
func meterBraces(words ...*syntax.Word) {
	for _, w := range words {
		if w != nil && slices.ContainsFunc(w.Parts, opensBrace) {
			w.Parts = append(w.Parts, meter())
		}
	}
}

func opensBrace(part syntax.WordPart) bool {
	literal, ok := part.(*syntax.Lit)
	return ok && strings.Contains(literal.Value, "{")
}

// markReturns picks the returns that end the script, and not one of its functions.
func markReturns(script *syntax.File) {
	syntax.Walk(script, func(node syntax.Node) bool {
		if call, ok := node.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "return" {
			call.Args[0] = word(&syntax.Lit{Value: returnCommand})
		}
		_, isFunction := node.(*syntax.FuncDecl)
		return !isFunction
	})
}

func command(name string, args ...*syntax.Word) *syntax.Stmt {
	return &syntax.Stmt{Cmd: &syntax.CallExpr{Args: slices.Insert(args, 0, word(&syntax.Lit{Value: name}))}}
}

func word(part syntax.WordPart) *syntax.Word { return &syntax.Word{Parts: []syntax.WordPart{part}} }
