//go:build unix

package main

import (
	"path/filepath"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

const (
	casesDir      = "testdata/cases"
	hadoopVersion = "3.3.6"
)

// A job is a launch that works.
type job struct {
	jar   string
	libs  []string // the rest of its class path, with wildcards
	check command
}

// wordCountOn is a plain Java program that runs Hadoop in its own process.
func wordCountOn(folder jarFolder) func() (job, error) {
	return func() (job, error) {
		dir, err := folder()
		if err != nil {
			return job{}, err
		}
		built, err := buildCase("real-wordcount")
		app, libs := filepath.Join(built, "app.jar"), filepath.Join(dir, "*")
		return job{app, []string{libs}, jarscan("check", "--java", "8", "--", "java", "-cp", cases.JoinPath(app, libs), "app.Main")}, err
	}
}

// hadoopJob is one of Hadoop's examples, in a jar of its own that takes 5 KB.
func hadoopJob() (job, error) {
	const driver = "org.apache.hadoop.examples.WordMean"
	home, examples, err := hadoopAndExamples()
	if err != nil {
		return job{}, err
	}
	jar, err := extract(examples, driver)
	launch := jarscan("check", "--java", "8", "--platform", home, "--", "hadoop", "jar", jar, driver, "in", "out")
	return job{jar, artifacts.HadoopClassPath(home)[1:], launch}, err
}

func sparkJob() (job, error) {
	dir, err := spark3Jars()
	if err != nil {
		return job{}, err
	}
	built, err := buildCase("spark-scala")
	app, dep := filepath.Join(built, "app_2.12.jar"), filepath.Join(built, "dep.jar")
	launch := jarscan("check", "--java", "17", "--platform", filepath.Dir(dir), "--",
		"spark-submit", "--master", "spark://master:7077", "--class", "app.Frames", "--jars", dep, app)
	return job{app, []string{filepath.Join(dir, "*"), dep}, launch}, err
}

func buildCase(name string) (dir string, err error) {
	loaded, err := cases.Load(casesDir, name)
	if err != nil {
		return "", err
	}
	return loaded[0].Build()
}

func hadoopAndExamples() (home, examples string, err error) {
	if home, err = artifacts.HadoopHome(hadoopVersion); err == nil {
		examples, err = artifacts.HadoopExamples(hadoopVersion)
	}
	return home, examples, err
}
