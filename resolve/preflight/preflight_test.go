package preflight_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/link/linktest"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
	"jarscan/resolve/rules"
)

// program is a main class that calls static methods, each given as a/B.c.
func program(calls ...string) string {
	return "public class app/Main\n\tpublic static main ([Ljava/lang/String;)V: invokestatic " + strings.Join(calls, " ()V, invokestatic ") + " ()V\n"
}

// library is a class with static methods, each a name or "name: code".
func library(class string, methods ...string) string {
	lines := []string{"public class " + class}
	for _, method := range methods {
		name, code, _ := strings.Cut(method, ":")
		lines = append(lines, "\tpublic static "+name+" ()V:"+code)
	}
	return strings.Join(lines, "\n") + "\n"
}

// jar packs assembled classes and other files.
func jar(t *testing.T, classes string, files map[string]string) string {
	t.Helper()
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	add := func(name string, data []byte) {
		w, err := archive.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Store})
		if err == nil {
			_, err = w.Write(data)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, data := range linktest.Assemble(classes) {
		add(name+".class", data)
	}
	for name, data := range files {
		add(name, []byte(data))
	}
	if err := archive.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// enter makes a working folder with these files.
func enter(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, data := range files {
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(data), 0o644)); err != nil {
			t.Fatal(err)
		}
	}
}

func check(t *testing.T, command string, policy preflight.Policy) *finding.Report {
	t.Helper()
	report, err := preflight.Check(request.Options{Command: strings.Fields(command), Environ: []string{}, Java: 17}, policy)
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func checkedFixes(f finding.Finding) []string {
	var actions []string
	for _, fix := range f.Fixes {
		if fix.Checked {
			actions = append(actions, fix.Action)
		}
	}
	return actions
}

func TestFixesAreTriedFirst(t *testing.T) {
	for name, test := range map[string]struct {
		jars      map[string]string
		classPath string
		want      []string
	}{
		"a jar that lacks the method is not offered": {
			map[string]string{"app.jar": program("lib/A.x"), "bad.jar": library("lib/A", "y"), "lib/good.jar": library("lib/A", "x")},
			"app.jar", []string{"add lib/good.jar to the class path"},
		},
		"a jar comes with the jars that it needs": {
			map[string]string{"app.jar": program("lib/A.x"), "a.jar": library("lib/A", "x: invokestatic deep/B.y ()V"), "b.jar": library("deep/B", "y")},
			"app.jar", []string{"add a.jar to the class path, and add b.jar to the class path"},
		},
		"a shadowed jar moves up": {
			map[string]string{"app.jar": program("lib/A.x"), "old.jar": library("lib/A", "y"), "new.jar": library("lib/A", "x")},
			"app.jar:old.jar:new.jar", []string{"put new.jar before old.jar", "take old.jar off the class path"},
		},
		"an order that breaks another call is not offered": {
			map[string]string{"app.jar": program("lib/A.y", "lib/A.x"), "old.jar": library("lib/A", "y"), "new.jar": library("lib/A", "x")},
			"app.jar:old.jar:new.jar", nil,
		},
		"a jar that is still needed stays": {
			map[string]string{"app.jar": program("lib/B.z", "lib/A.x"), "old.jar": library("lib/A", "y") + library("lib/B", "z"), "new.jar": library("lib/A", "x")},
			"app.jar:old.jar:new.jar", []string{"put new.jar before old.jar"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			for path, classes := range test.jars {
				test.jars[path] = jar(t, classes, nil)
			}
			enter(t, test.jars)
			report := check(t, "java -cp "+test.classPath+" app.Main", preflight.Policy{})
			if report.Count(finding.Error) != 1 {
				t.Fatalf("want one error, got %+v", report.Findings)
			}
			if got := checkedFixes(report.Findings[0]); !slices.Equal(got, test.want) {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestVerdicts(t *testing.T) {
	lib := jar(t, library("lib/A", "x"), nil)
	boot := map[string]string{"META-INF/MANIFEST.MF": "Main-Class: org.springframework.boot.loader.JarLauncher\nStart-Class: app.Main\n"}
	boot["BOOT-INF/classes/app/Main.class"] = string(linktest.Assemble(program("lib/A.x"))["app/Main"])
	boot["BOOT-INF/classes/"] = ""
	launcher := library("org/springframework/boot/loader/JarLauncher")
	bare := jar(t, launcher, boot)
	boot["BOOT-INF/lib/lib.jar"] = lib
	enter(t, map[string]string{
		"app.jar": jar(t, program("lib/A.x"), nil), "lib.jar": lib, "page.jar": "<html>", "log4j.properties": "a=b",
		"boot.jar": jar(t, launcher, boot), "bare.jar": bare,
		"agent.jar": jar(t, library("agent/A"), map[string]string{"META-INF/MANIFEST.MF": "Premain-Class: agent.A\nBoot-Class-Path: lib.jar\n"}),
	})
	for command, want := range map[string]string{
		"java -cp app.jar:lib.jar app.Main":                         "pass []",
		"java -cp app.jar:lib.jar:log4j.properties app.Main":        "pass [absent-entry]",
		"java -cp app.jar:lib.jar:page.jar app.Main":                "pass [damaged-jar]",
		"java -cp app.jar:page.jar app.Main":                        "fail [missing-class damaged-jar]",
		"java -cp app.jar -p mods --add-modules lib app.Main":       "incomplete [missing-class unchecked-option]",
		"java -cp app.jar:lib.jar -p mods app.Main":                 "pass []",
		"java -p mods -m app/app.Main":                              "incomplete [unchecked-option]",
		"java Main.java":                                            "incomplete [unchecked-option]",
		"java -javaagent:agent.jar -cp app.jar app.Main":            "incomplete [missing-class opaque-agent]",
		"java -javaagent:agent.jar -cp app.jar:lib.jar app.Main":    "pass [opaque-agent]",
		"exec -a job sudo -T 60 java -jar boot.jar":                 "pass []",
		"java -jar boot.jar":                                        "pass []",
		"java -jar bare.jar":                                        "fail [missing-class]",
		"CLASSPATH=app.jar:lib.jar sudo -u batch java app.Main":     "fail [missing-class dropped-variable]",
		"sudo -u batch env CLASSPATH=app.jar:lib.jar java app.Main": "pass []",
	} {
		report := check(t, command, preflight.Policy{})
		var rules []string
		for _, f := range report.Findings {
			rules = append(rules, f.Rule)
		}
		if got := fmt.Sprint(report.Verdict, " ", rules); got != want {
			t.Errorf("%s: got %s, want %s", command, got, want)
		}
	}
}

func TestWorkingFolder(t *testing.T) {
	enter(t, map[string]string{"site/app.jar": jar(t, program("lib/A.x"), nil), "site/lib/a.jar": jar(t, library("lib/A", "x"), nil)})
	if report := check(t, "env -C site java -cp app.jar:lib/* app.Main", preflight.Policy{}); report.Verdict != finding.Pass {
		t.Errorf("got %+v", report.Findings)
	}
}

func TestWrittenIgnoresLetOnlyNewFindingsFail(t *testing.T) {
	enter(t, map[string]string{
		"app-1.0.jar": jar(t, program("lib/A.x"), nil),
		"app-1.1.jar": jar(t, program("lib/A.x"), nil),
		"app-2.0.jar": jar(t, program("lib/A.x", "lib/B.x"), nil),
		"app-3.0.jar": jar(t, program("lib/A.x", "other/C.x"), nil),
	})
	policy := preflight.Policy{Ignores: preflight.Baseline(check(t, "java -cp app-1.0.jar app.Main", preflight.Policy{}), "known")}
	for version, want := range map[string]finding.Verdict{"1.0": finding.Pass, "1.1": finding.Pass, "2.0": finding.Fail, "3.0": finding.Fail} {
		if report := check(t, "java -cp app-"+version+".jar app.Main", policy); report.Verdict != want {
			t.Errorf("version %s: got %s with %+v", version, report.Verdict, report.Findings)
		}
	}
}

func TestRulesAreWellFormed(t *testing.T) {
	for _, rule := range rules.All() {
		if !strings.HasSuffix(rule.Summary, ".") || !strings.HasSuffix(rule.Detail, ".") {
			t.Errorf("%s lacks a summary or a detail that ends in a full stop", rule.ID)
		}
	}
}

func TestWhyKnowsAJarByAnyPath(t *testing.T) {
	enter(t, map[string]string{"app.jar": jar(t, program("lib/A.x"), nil), "a.jar": jar(t, library("lib/A", "x"), nil)})
	absolute, _ := filepath.Abs("a.jar")
	target, err := preflight.Open(request.Options{Command: []string{"java", "-cp", "app.jar:" + absolute, "app.Main"}, Environ: []string{}})
	if err != nil {
		t.Fatal(err)
	}
	defer target.Close()
	if where := target.Why("lib.A"); where.Verdict != finding.Pass || where.Nearby != nil {
		t.Errorf("got %s, with %q said to be on no class path", where.Verdict, where.Nearby)
	}
}
