package generate

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/request"
)

func TestSecretsOfTheDriver(t *testing.T) {
	g := &generator{Application: request.Application{Args: []string{"--password", "sesame"}}}
	g.program.Jobs = []*job.Job{{Base: conf.New(), Settings: []job.Setting{
		{Key: job.InputDir, Value: "ftp://me:open,sesame@host/in"},
		{Key: "mapreduce.map.env", Value: "TZ=UTC,AWS_SECRET_ACCESS_KEY=k"},
		{Key: "feed.login", Value: "me/sesame"},
		{Key: job.New.Mapper, Value: "sesame.Seeds"},
	}}}
	ps := &parameters{byText: map[job.Text]*parameter{}, secrets: g.findSecrets()}
	ps.addPaths(g.program.Jobs)
	var got []string
	for _, s := range g.program.Jobs[0].Settings {
		got = append(got, ps.spell(s))
	}
	for _, p := range ps.all {
		got = append(got, p.Name+"="+p.value)
	}
	want := []string{
		"${inputDir},${inputDir2}", "${wf:conf('mapEnv')}", "${wf:conf('feedLogin')}", "sesame.Seeds",
		"inputDir=CHANGE_ME", "inputDir2=CHANGE_ME", "mapEnv=", "feedLogin=",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestParameters(t *testing.T) {
	between, extra := job.Argument(1)+"/_tmp", job.Argument(2)
	first := &job.Job{Base: conf.New(), Settings: []job.Setting{
		{Key: job.InputFormats, Value: job.Argument(0) + ";a.Format,/fixed;b.Format"},
		{Key: job.OutputDir, Value: between},
		{Key: "feed.cut.off", Value: "from ${x} " + extra},
		{Key: "feed.skip", Value: "true", Unsure: true},
		{Key: job.New.Combiner, Value: "a.Sum", Unsure: true},
	}}
	second := &job.Job{Base: conf.New(), Settings: []job.Setting{
		{Key: job.InputDir, Value: between},
		{Key: job.OutputDir, Value: job.Argument(1)},
		{Key: "feed.limit", Value: extra},
	}}
	ps := &parameters{home: "/home", byText: map[job.Text]*parameter{}}
	ps.addPaths([]*job.Job{first, second})
	var got []string
	for _, s := range slices.Concat(first.Settings, second.Settings) {
		got = append(got, ps.spell(s))
	}
	for _, p := range ps.all {
		got = append(got, p.Name+"="+p.value)
	}
	want := []string{
		"${inputDir};a.Format,${inputDir2};b.Format", "${tempDir}", `from \${x} ${cutOff}`, "${wf:conf('feedSkip')}", "${combineClass}",
		"${tempDir}", "${outputDir}", "${cutOff}",
		"inputDir=/home/input", "inputDir2=/fixed", "tempDir=${outputDir}/_tmp", "outputDir=/home/output",
		"cutOff=CHANGE_ME", "feedSkip=", "combineClass=a.Sum",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestAFailedRollBackKeepsWhatWasSetAside(t *testing.T) {
	deleted := false
	steps := transaction{undo: []func() error{
		func() error { deleted = true; return nil },
		func() error { return os.ErrPermission },
	}}
	if err := steps.rollBack(); err == nil || deleted {
		t.Errorf("got %v, and deleted is %t", err, deleted)
	}
}

func TestAFailedWriteIsTakenBack(t *testing.T) {
	dir := t.TempDir()
	old := filepath.Join(dir, "workflow.xml")
	if err := os.WriteFile(old, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := install(t.Context(), dir, []file{{"workflow.xml", []byte("new")}, {"lib/a.jar", nil}, {"no/such/folder", nil}}, true); err == nil {
		t.Fatal("the last file cannot be written")
	}
	left, _ := os.ReadDir(dir)
	if text, _ := os.ReadFile(old); string(text) != "old" || len(left) != 1 {
		t.Errorf("got %q among %v", text, left)
	}
}

func TestACancelledWriteLeavesNothing(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	err := install(ctx, filepath.Join(dir, "new/app"), []file{{"workflow.xml", []byte("new")}}, false)
	if left, _ := os.ReadDir(dir); !errors.Is(err, context.Canceled) || len(left) > 0 {
		t.Errorf("got %v, and %v is left", err, left)
	}
}

func TestOnlyAValueThatCouldBeASecretIsLeftOut(t *testing.T) {
	ps := &parameters{}
	for _, c := range []struct {
		job.Setting
		want bool
	}{
		{job.Setting{Key: "xml.start.token", Value: "<page>"}, false},
		{job.Setting{Key: "token.separator", Value: "semicolon"}, false},
		{job.Setting{Key: "tokenFilter", Value: "com.acme.LowerCaseTokenFilterFactory"}, false},
		{job.Setting{Key: "password.min.length", Value: "8", Typed: true}, false},
		{job.Setting{Key: "feed.token", Value: "hunter2"}, true},
		{job.Setting{Key: "auth.token", Value: "abc"}, true},
		{job.Setting{Key: "token.value", Value: "9f8e7d6c5b4a39281706"}, true},
		{job.Setting{Key: "token.password", Value: "x"}, true},
	} {
		if got := ps.holdsSecret(c.Setting); got != c.want {
			t.Errorf("%s: got %t", c.Key, got)
		}
	}
}

func TestNoAlternativeIsTakenForAFact(t *testing.T) {
	ps := &parameters{byText: map[job.Text]*parameter{}}
	ps.spell(job.Setting{Key: job.MapOutputValue, Value: "a.Flag", Others: []job.Text{"a.Score"}, Unsure: true})
	if p := ps.all[0]; p.value != "CHANGE_ME" || !p.isGuess || p.example != ", such as a.Flag or a.Score" {
		t.Errorf("got %+v", p)
	}
}
