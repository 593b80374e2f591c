//go:build conformance

package syntax

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/resolve/resolvetest/artifacts"
)

type listedToken struct {
	Kind tokenKind
	Text string
	Line int
}

// normalised drops what the two may spell differently to no effect: where an f-string's text is cut, and the layout's own text.
func normalised(tokens []listedToken) (kept []listedToken) {
	for _, t := range tokens {
		switch last := len(kept) - 1; {
		case t.Kind == formatMiddle && t.Text == "":
		case t.Kind == formatMiddle && kept[last].Kind == formatMiddle:
			kept[last].Text += t.Text
		case t.Kind == newlineToken, t.Kind == indentToken, t.Kind == dedentToken, t.Kind == endToken:
			kept = append(kept, listedToken{Kind: t.Kind})
		default:
			kept = append(kept, t)
		}
	}
	return kept
}

// The files are our own corner cases, the top of Python's standard library, and PySpark's SQL package.
func TestTokensAreCPythons(t *testing.T) {
	python, err := artifacts.Python()
	if err != nil {
		t.Fatal(err)
	}
	jars, err := artifacts.SparkJars(4)
	if err != nil {
		t.Fatal(err)
	}
	own := t.TempDir()
	for name, source := range valid {
		if err := os.WriteFile(filepath.Join(own, name+".py"), []byte(source), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	var paths []string
	for _, folder := range []string{own, filepath.Join(python, "../../lib/python3.12"), filepath.Join(jars, "../sql")} {
		found, _ := filepath.Glob(filepath.Join(folder, "*.py"))
		if paths = append(paths, found...); len(found) == 0 {
			t.Fatalf("%s holds no source", folder)
		}
	}
	judge := exec.Command(python, "testdata/tokens.py")
	judge.Stdin, judge.Stderr = strings.NewReader(strings.Join(paths, "\n")), t.Output()
	output, err := judge.Output()
	if err != nil {
		t.Fatal(err)
	}
	listed := json.NewDecoder(bytes.NewReader(output))
	for _, path := range paths {
		var got, want []listedToken
		if err := listed.Decode(&want); err != nil {
			t.Fatal(err)
		}
		source, _ := os.ReadFile(path)
		if _, err := Parse(source); err != nil {
			t.Errorf("%s: %v", path, err)
			continue
		}
		for _, token := range tokenize(decode(source)) {
			got = append(got, listedToken{token.kind, token.text, token.line})
		}
		if got, want = normalised(got), normalised(want); !slices.Equal(got, want) {
			t.Errorf("%s (-CPython +ours):\n%s", path, cmp.Diff(want, got))
		}
	}
}
