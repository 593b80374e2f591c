//go:build unix

package main

import (
	"path/filepath"
	"slices"

	"jarscan/cmd/internal/artifacts"
	"jarscan/cmd/internal/cases"
)

// A benchmark is one piece of work that both jarscan and a peer can do.
type benchmark struct {
	name         string
	time, memory target
	// prepare fetches the inputs. jarscan's command lacks the program's name.
	prepare func() (jarscan, peer command, err error)
}

var benchmarks = []benchmark{
	{"find", target{ratio: 0.6}, target{limit: 100}, findInSpark},
	{"audit", target{ratio: 1.0 / 3}, target{ratio: 1.0 / 4}, auditSpark},
	{"launch", target{ratio: 1.0 / 5}, target{}, launchWordCount},
	{"hadoop", target{ratio: 1.0 / 10}, target{ratio: 1.0 / 3}, checkHadoopJob},
	{"oozie", target{ratio: 3}, target{}, checkOozieActions},
	{"spark", target{ratio: 1.0 / 10}, target{}, checkSparkJob},
	{"explain", target{limit: logSize / 300e6}, target{limit: 100}, explainLongLog},
}

func findInSpark() (jarscan, peer command, err error) {
	const name = "QuasiMonteCarlo"
	dir, jars, err := sparkJars(3)
	return command{args: []string{"find", name, dir}}, command{args: append([]string{"grep", "-l", name}, jars...)}, err
}

// auditSpark checks every class. Spark ships without many optional libraries, so jarscan exits 1.
func auditSpark() (jarscan, peer command, err error) {
	dir, jars, err := sparkJars(2)
	if err != nil {
		return jarscan, peer, err
	}
	peer, err = jdeps(jars...)
	return command{args: []string{"check", "--all", "--java", "8", dir}, exit: 1}, peer, err
}

func launchWordCount() (jarscan, peer command, err error) {
	dir, err := artifacts.SparkJars(2)
	if err != nil {
		return jarscan, peer, err
	}
	built, err := buildCase("real-wordcount")
	if err != nil {
		return jarscan, peer, err
	}
	app, libs := filepath.Join(built, "app.jar"), filepath.Join(dir, "*")
	peer, err = jdeps("-R", "-cp", libs, app)
	return command{args: []string{"check", "--java", "8", "--", "java", "-cp", cases.JoinPath(app, libs), "app.Main"}}, peer, err
}

func checkHadoopJob() (jarscan, peer command, err error) {
	home, examples, err := hadoopAndExamples()
	if err != nil {
		return jarscan, peer, err
	}
	libs, err := filepath.Glob(filepath.Join(home, "share", "hadoop", "*", "lib", "*.jar"))
	if err != nil {
		return jarscan, peer, err
	}
	own, err := filepath.Glob(filepath.Join(home, "share", "hadoop", "*", "*.jar"))
	if err != nil {
		return jarscan, peer, err
	}
	peer, err = jdeps("-R", "-cp", cases.JoinPath(slices.Concat(libs, own)...), examples)
	launch := []string{"hadoop", "jar", examples, "wordcount", "in", "out"}
	return command{args: append([]string{"check", "--java", "8", "--platform", home, "--"}, launch...)}, peer, err
}

func checkSparkJob() (jarscan, peer command, err error) {
	dir, err := artifacts.SparkJars(3)
	if err != nil {
		return jarscan, peer, err
	}
	built, err := buildCase("spark-scala")
	if err != nil {
		return jarscan, peer, err
	}
	app, dep := filepath.Join(built, "app_2.12.jar"), filepath.Join(built, "dep.jar")
	peer, err = jdeps("-R", "-cp", cases.JoinPath(filepath.Join(dir, "*"), dep), app)
	launch := []string{"spark-submit", "--master", "yarn", "--class", "app.Frames", "--jars", dep, app}
	return command{args: append([]string{"check", "--java", "17", "--platform", filepath.Dir(dir), "--"}, launch...)}, peer, err
}

func buildCase(name string) (dir string, err error) {
	loaded, err := cases.Load("testdata/cases", name)
	if err != nil {
		return "", err
	}
	return loaded[0].Build()
}

func hadoopAndExamples() (home, examples string, err error) {
	const version = "3.3.6"
	if home, err = artifacts.HadoopHome(version); err == nil {
		examples, err = artifacts.HadoopExamples(version)
	}
	return home, examples, err
}

func sparkJars(major int) (dir string, jars []string, err error) {
	if dir, err = artifacts.SparkJars(major); err == nil {
		jars, err = filepath.Glob(filepath.Join(dir, "*.jar"))
	}
	return dir, jars, err
}

func jdeps(args ...string) (command, error) {
	tool, err := artifacts.JDKTool(25, "jdeps")
	return command{args: append([]string{tool, "--multi-release", "base", "--missing-deps"}, args...)}, err
}
