package shellenv

import (
	"fmt"
	"path/filepath"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
)

const (
	byteOrderMark = "\uFEFF"
	// carriageReturn stands for one in code. The parser takes a real one for a blank, and bash for a letter.
	carriageReturn = "\uE00D"
)

// A Misreading is a script that bash reads otherwise than its author meant, since it was saved for Windows.
type Misreading struct {
	File string `json:"file"`
	// CRLF is set if it has carriage returns, and BOM if it starts with a byte order mark.
	CRLF bool `json:"crlf,omitempty"`
	BOM  bool `json:"bom,omitempty"`
	// Stop is the line from which bash runs nothing, for the syntax error that those make, or zero.
	Stop int `json:"stop,omitempty"`
}

// Finding is the warning about the file.
func (m Misreading) Finding() engine.Draft {
	var marks, effects []string
	if m.BOM {
		marks = append(marks, "a byte order mark")
		effects = append(effects, "the mark becomes a part of the first command")
	}
	if m.CRLF {
		marks = append(marks, "a carriage return (CR) at its line ends")
		effects = append(effects, "each CR becomes a part of the line's last word")
	}
	if m.Stop > 0 {
		effects = append(effects, fmt.Sprintf("that makes a syntax error, so nothing from line %d on is run", m.Stop))
	}
	return engine.Draft{
		Rule: misreadScript, Certainty: engine.Possible, Subject: m.File, Detail: strings.Join(effects, "; "),
		Statement: "bash misreads " + filepath.Base(m.File) + ", which has " + strings.Join(marks, " and "),
		Chain:     []finding.Step{{Where: m.File}},
	}
}

// withoutWindowsMarks is a script as it was meant.
func withoutWindowsMarks(text string) string {
	return strings.ReplaceAll(strings.TrimPrefix(text, byteOrderMark), "\r", "")
}

// hasWindowsMark tells the names that no program has.
func hasWindowsMark(name string) bool {
	return strings.Contains(name, carriageReturn) || strings.HasPrefix(name, byteOrderMark)
}

// parseMisread reads a script that is sound but for its marks. As bash runs each command before it
// reads the next, it keeps those before a syntax error.
func (b *sandbox) parseMisread(text, path string) (*syntax.File, error) {
	if _, err := parseCode(withoutWindowsMarks(text)); err != nil {
		return nil, err
	}
	misread := Misreading{File: path, CRLF: strings.Contains(text, "\r"), BOM: strings.HasPrefix(text, byteOrderMark)}
	script := &syntax.File{}
	lastLine := 0
	for statement, err := range syntax.NewParser().StmtsSeq(codeReader(text)) {
		if err != nil {
			misread.Stop = lastLine + 1
			break
		}
		script.Stmts = append(script.Stmts, statement)
		lastLine = int(statement.End().Line())
	}
	if b.misread == nil {
		b.misread = &misread
	}
	return script, b.prepare(script, path)
}
