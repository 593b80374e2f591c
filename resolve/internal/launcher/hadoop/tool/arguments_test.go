package tool

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/internal/launcher/hadoop/job"
)

func wordsOf(line string) []job.Text { return job.Texts(strings.Fields(line)) }

func outcome(result any, refusal *Refusal) string {
	if refusal != nil {
		return "refuses " + refusal.Word
	}
	return fmt.Sprint(result)
}

func TestShellPaths(t *testing.T) {
	for line, want := range map[string]string{
		"":                                      "refuses COMMAND",
		"ls /":                                  "refuses ls",
		"-help put":                             "{[] []}",
		"-ls":                                   "{[.] []}",
		"-put -f /tmp/a s3a://b/c":              "{[] [s3a://b/c]}",
		"-get s3a://b/c /tmp/a":                 "{[s3a://b/c] []}",
		"-cp /a gs://b/c":                       "{[/a] [gs://b/c]}",
		"-setfacl -m user:me:rw- /a":            "{[/a] []}",
		"-setfattr -n user.a -v ssh://host /a":  "{[/a] []}",
		"-count -h -v s3a://b/c hdfs://other/d": "{[s3a://b/c hdfs://other/d] []}",
	} {
		if got := outcome(ShellPaths(wordsOf(line))); got != want {
			t.Errorf("%q gives %s, want %s", line, got, want)
		}
	}
}

func TestReadCopy(t *testing.T) {
	for line, want := range map[string]string{
		"-update -pugp -m 4 a b c": "{[a b] c []}",
		"-diff s1 s2 -update a b":  "{[a] b []}",
		"-f list -log logs b":      "{[] b [list logs]}",
		"-update a":                "refuses TARGET",
		"-m":                       "refuses -m",
	} {
		if got := outcome(ReadCopy(wordsOf(line))); got != want {
			t.Errorf("%q gives %s, want %s", line, got, want)
		}
	}
}

func TestStreamOptionsInAnyOrder(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	groups := []string{"-input a b", "-output c", "--mapper cat", "-lazyOutput", "-file d e", "-cmdenv A=1"}
	for range 100 {
		random.Shuffle(len(groups), func(i, j int) { groups[i], groups[j] = groups[j], groups[i] })
		const want = "map[cmdenv:[A=1] file:[d e] input:[a b] lazyOutput:[] mapper:[cat] output:[c]]"
		if got := outcome(ReadStreamOptions(wordsOf(strings.Join(groups, " ")))); got != want {
			t.Fatalf("%q gives %s", groups, got)
		}
	}
}

func FuzzArguments(f *testing.F) {
	f.Add("-input a b -output c -mapper cat")
	f.Add("-put a s3a://b/c")
	f.Add("-diff s1 s2 -f list b")
	f.Fuzz(func(t *testing.T, line string) {
		words := wordsOf(line)
		paths, _ := ShellPaths(words)
		asked, _ := ReadCopy(words)
		options, _ := ReadStreamOptions(words)
		for _, path := range slices.Concat(paths.Written, asked.Sources, asked.Others, options["input"]) {
			if !slices.Contains(words, path) {
				t.Errorf("%q is no word of %q", path, line)
			}
		}
	})
}
