//go:build conformance

package realoozie

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

// hadoopJar runs a program in local mode, and returns the folder that it ran in.
func hadoopJar(t *testing.T, words ...string) string {
	t.Helper()
	dir := write(t, files{"in.txt": read(t, "sample/in.txt"), "Keeping.java": string(must(os.ReadFile("testdata/Keeping.java"))(t))}.under("data"))
	entries := append(artifacts.HadoopClassPath(must(artifacts.HadoopHome(cluster.Version))(t)), "data", must(filepath.Abs(testdata+"/sample/lib/text.jar"))(t))
	classPath := strings.Join(entries, string(os.PathListSeparator))
	for _, command := range [][]string{
		{"javac", "-proc:none", "-cp", classPath, "data/Keeping.java"},
		append([]string{"java", "-XX:TieredStopAtLevel=1", "-cp", classPath, "org.apache.hadoop.util.RunJar"}, words...),
	} {
		cmd := exec.Command(must(artifacts.JDKTool(8, command[0]))(t), command[1:]...)
		cmd.Dir = dir
		if out, err := cmd.CombinedOutput(); err != nil {
			t.Fatalf("%v\n%s", err, out)
		}
	}
	return dir
}

func addFolder(t *testing.T, tree fstest.MapFS, dir, folder string) {
	t.Helper()
	must(0, fs.WalkDir(os.DirFS(dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() && !strings.HasPrefix(entry.Name(), ".") {
			tree[folder+"/"+name] = &fstest.MapFile{Data: must(os.ReadFile(filepath.Join(dir, name)))(t)}
		}
		return err
	}))(t)
}

// TestGeneratedApplications runs generated applications in Oozie, and their programs with hadoop jar.
func TestGeneratedApplications(t *testing.T) {
	examples, sample := must(artifacts.HadoopExamples(cluster.Version))(t), must(filepath.Abs(testdata+"/sample/job.jar"))(t)
	pi := must(filepath.Glob(hadoopJar(t, examples, "pi", "-Dfs.file.impl=Keeping", "2", "100") + "/QuasiMonteCarlo_*"))(t)[0]
	type program struct {
		options           request.Application
		settings          string
		reference, output string
	}
	const text, part = "inputDir=/data/in.txt\n", "part-r-00000"
	of := func(jar, name, action string) request.Application {
		return request.Application{Options: request.Options{Target: jar, Libs: []string{testdata + "/sample/lib"}}, Program: name, Action: action, DeleteOutput: true}
	}
	programs := map[string]program{"pi": {of(examples, "pi", ""), "inputDir=/data/pi\n", pi, "reduce-out"}}
	if *everything {
		const pattern = "[a-z]o[a-z]|he"
		programs["grep"] = program{of(examples, "grep", ""), text + "mapperRegex=" + pattern, hadoopJar(t, examples, "grep", "data/in.txt", "out", pattern), part}
		programs["wordcount"] = program{of(examples, "wordcount", ""), text, hadoopJar(t, examples, "wordcount", "data/in.txt", "out"), part}
		reference := hadoopJar(t, sample, "sample.WordCount", "data/in.txt", "out")
		programs["with-lib"] = program{of(sample, "", ""), text, reference, part}
		programs["java"] = program{of(sample, "", finding.JavaAction), text, reference, part}
	}

	tree := fstest.MapFS{}
	addFolder(t, tree, pi+"/in", "data/pi")
	var jobs []string
	for name, p := range programs {
		p.options.Folder, p.options.Platform = filepath.Join(t.TempDir(), name), "hadoop-3.3"
		pending := must(preflight.PrepareApplication(t.Context(), p.options))(t)
		must(0, pending.Save(t.Context()))(t)
		written := pending.Result
		if report := check(t, written.Folder); report.Verdict != finding.Pass || written.Incomplete {
			t.Errorf("%s: %+v, %+v", name, written.Caveats, report.Findings)
		}
		addFolder(t, tree, written.Folder, home(t)+"/"+written.Remote)
		file := filepath.Join(written.Folder, properties)
		settings := string(must(os.ReadFile(file))(t)) + "nameNode=hdfs://" + cluster.NameNode + "\njobTracker=localhost:14823\n" + p.settings
		must(0, os.WriteFile(file, []byte(settings), 0o644))(t)
		jobs = append(jobs, file)
	}
	c := startCluster(t, tree)
	for i, outcome := range must(Run(jobs...))(t) {
		if !outcome.OK() {
			t.Fatalf("%s: %v", jobs[i], outcome)
		}
	}
	for name, p := range programs {
		got := must(c.Read("/" + home(t) + "/" + name + "-data/output/" + p.output))(t)
		want := must(os.ReadFile(filepath.Join(p.reference, "out", p.output)))(t)
		if name == "pi" { // a SequenceFile's header has random bytes; it ends in the two counts
			got, want = got[len(got)-16:], want[len(want)-16:]
		}
		if !bytes.Equal(got, want) || len(want) == 0 {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}
