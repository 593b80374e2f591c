package pyspark_test

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/python/pyspark"
	"jarscan/resolve/internal/texts"
)

// files holds modules by their paths.
type files map[string][]byte

func (f files) Read(element, name string) ([]byte, error) {
	if source, found := f[element+"/"+name]; found {
		return source, nil
	}
	return nil, fs.ErrNotExist
}

func (f files) List(element string) (names []string) {
	for _, path := range slices.Sorted(maps.Keys(f)) {
		if rest, isWithin := strings.CutPrefix(path, element+"/"); isWithin {
			names = texts.AppendNew(names, strings.Split(rest, "/")[0])
		}
	}
	return names
}

func read(source []byte, modules files) *pyspark.Job { return readIn("", source, modules) }

func readIn(dir string, source []byte, modules files) *pyspark.Job {
	return pyspark.Read(python.Launch{
		Script: "job.py", Source: source, Arguments: []string{"load", "in", "--format=orc", "-v"},
		Path: []string{"app"}, Sites: []string{"site"}, Files: modules, Dir: dir,
		Getenv: func(name string) python.Value {
			return cmp.Or(map[string]python.Value{"STAGE": "prod"}[name], python.None)
		},
	}, pyspark.Spark{
		Setting: func(key string) string { return map[string]string{"spark.job.format": "submitted"}[key] },
		Version: func() string { return "3.5.5" },
	})
}

func describe(request any) string {
	switch r := request.(type) {
	case pyspark.Start:
		words := []string{"start"}
		for _, s := range r.Settings {
			words = append(words, s.Key+"="+s.Value)
		}
		return strings.Join(words, " ")
	case pyspark.Setting:
		return "set " + r.Key + "=" + r.Value
	case pyspark.Access:
		words := append([]string{map[bool]string{false: "read", true: "write"}[r.Writes], r.Format, r.SaveMode, r.Table}, r.Paths...)
		for _, key := range slices.Sorted(maps.Keys(r.Options)) {
			words = append(words, key+"="+r.Options[key])
		}
		return strings.Join(texts.NonEmpty(words...), " ")
	case pyspark.Action:
		return fmt.Sprint("action on ", len(r.Data))
	case pyspark.View:
		return "view " + r.Name
	case pyspark.JavaCall:
		return "java " + r.Name
	}
	return strings.NewReplacer("pyspark.", "", "{", "", "}", "").Replace(fmt.Sprintf("%T %v", request, request))
}

// outcomes describes the requests and gaps of each line of job.py. A request in a module counts for the line that leads there.
func outcomes(job *pyspark.Job) map[int][]string {
	lines := map[int][]string{}
	for _, step := range job.Steps {
		text := strings.ReplaceAll(describe(step.Request), texts.Unresolved, "?")
		if step.Condition() != nil && step.NeedsSource {
			text = "somehow " + text
		} else if step.Condition() != nil {
			text = "maybe " + text
		}
		line := 0
		for _, frame := range step.Stack {
			if frame.File == "job.py" {
				line = frame.Line
			}
		}
		lines[line] = texts.AppendNew(lines[line], text)
	}
	for _, gap := range job.Gaps {
		lines[gap.Line] = append(lines[gap.Line], gap.Cause)
	}
	return lines
}

// scripts gives those in the test data, and the modules that they may import, whose names have a folder.
func scripts(t testing.TB) (list []txtar.File, modules files) {
	t.Helper()
	archive, err := txtar.ParseFile("testdata/scripts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	modules = files{}
	for _, file := range archive.Files {
		if strings.Contains(file.Name, "/") {
			modules[file.Name] = file.Data
		} else {
			list = append(list, file)
		}
	}
	return list, modules
}

// workingFolder holds the test data's files under work/, as a function saves them.
func workingFolder(t *testing.T, modules files, save func(text string) string) string {
	t.Helper()
	dir := t.TempDir()
	for _, name := range modules.List("work") {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(save(string(modules["work/"+name]))), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return dir
}

func TestScripts(t *testing.T) {
	list, modules := scripts(t)
	for system, save := range map[string]func(string) string{
		"Unix":    func(text string) string { return text },
		"Windows": func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		dir := workingFolder(t, modules, save)
		for _, script := range list {
			t.Run(script.Name+" from "+system, func(t *testing.T) {
				got := outcomes(readIn(dir, []byte(save(string(script.Data))), modules))
				for i, line := range append([]string{""}, strings.Split(string(script.Data), "\n")...) {
					_, want, _ := strings.Cut(line, "#> ")
					if described := strings.Join(got[i], "; "); described != want {
						t.Errorf("line %d: %s\n\tgot: %s", i, line, described)
					}
				}
			})
		}
	}
}

func TestConditionNamesItsLine(t *testing.T) {
	job := read([]byte("import os\nformat = 'a'\nif os.path.exists('x'):\n  format = 'b'\nspark.read.format(format).load()\n"), nil)
	if len(job.Steps) != 2 {
		t.Fatalf("got %d steps, want one for each format", len(job.Steps))
	}
	if on := job.Steps[0].Condition(); on == nil || on.Kind != python.Branch || on.Line != 3 {
		t.Errorf("the read hangs on %+v, want the test in line 3", on)
	}
}

func TestLimits(t *testing.T) {
	for name, source := range map[string]string{
		"steps":    "for a in range(99):\n for b in range(99):\n  for c in range(99):\n   for d in range(99): x = 1\n",
		"memory":   "x = 'ab'\nkept = []\nfor a in range(99):\n x += x\n kept.append(x)\n",
		"depth":    "x = 1" + strings.Repeat(" + 1", 100_000),
		"requests": "for a in range(99):\n for b in range(99):\n  for c in range(9): spark.sql('x')\n",
	} {
		if job := read([]byte(source), nil); len(job.Gaps) == 0 {
			t.Errorf("%s: the script passes the limit, and there is no gap", name)
		}
	}
}

func FuzzRead(f *testing.F) {
	list, modules := scripts(f)
	for _, script := range list {
		f.Add(script.Data)
	}
	f.Fuzz(func(t *testing.T, source []byte) {
		first, second := outcomes(read(source, modules)), outcomes(read(source, modules))
		if !maps.EqualFunc(first, second, slices.Equal) {
			t.Errorf("two readings differ: %v and %v", first, second)
		}
	})
}
