package request_test

import (
	"slices"
	"strings"
	"testing"

	"mvdan.cc/sh/v3/shell"
	"pgregory.net/rapid"

	"jarscan/resolve/request"
)

func TestWrappers(t *testing.T) {
	for _, test := range []struct{ command, classPath, user, dropped string }{
		{"java Main", "outer", "", ""},
		{"CLASSPATH=a=b /opt/jdk/bin/java Main", "a=b", "", ""},
		{"env -i java Main", "", "", ""},
		{"/usr/bin/env -u CLASSPATH X=1 java Main", "", "", ""},
		{"sudo -u hdfs java Main", "", "hdfs", "CLASSPATH"},
		{"sudo -Euhdfs java Main", "outer", "hdfs", ""},
		{"sudo --preserve-env=CLASSPATH --user hdfs -- java Main", "outer", "hdfs", ""},
		{"sudo env CLASSPATH=inner java Main", "inner", "root", ""},
		{"nohup nice -n 5 timeout -s KILL 10m java.exe Main", "outer", "", ""},
	} {
		r, err := request.New(request.Options{Command: strings.Fields(test.command), Environ: []string{"CLASSPATH=outer"}})
		if err != nil {
			t.Fatalf("%s: %v", test.command, err)
		}
		got := []string{r.CommandName(), r.Words[1], r.Getenv("CLASSPATH"), r.User, strings.Join(r.Dropped, " ")}
		if want := []string{"java", "Main", test.classPath, test.user, test.dropped}; !slices.Equal(got, want) {
			t.Errorf("%s: got %q, want %q", test.command, got, want)
		}
	}
}

func TestWrongUsage(t *testing.T) {
	for _, command := range []string{"", "A=1", "sudo -u", "timeout", "env -S x java"} {
		if _, err := request.New(request.Options{Command: strings.Fields(command)}); err == nil {
			t.Errorf("%q is accepted", command)
		}
	}
}

func TestBlankOptions(t *testing.T) {
	for _, options := range []request.Options{
		{Libs: []string{"lib", ""}}, {Own: []string{" "}}, {Platform: " "}, {PlatformClassPath: "::"}, {Main: "\t"}, {Sharelib: " "},
		{Map: []string{"=x"}}, {Map: []string{"/x= "}}, {Map: []string{""}},
	} {
		options.Target = "job.jar"
		if _, err := request.New(options); err == nil {
			t.Errorf("%+v is accepted", options)
		}
	}
	// The output of "hadoop classpath" may have empty elements.
	if _, err := request.New(request.Options{Target: "job.jar", PlatformClassPath: "conf::lib/*", Map: []string{"/day=1=copy"}}); err != nil {
		t.Error(err)
	}
}

func FuzzWrappers(f *testing.F) {
	f.Add("A=1 sudo -Eu x env -i -C d timeout 1 java Main")
	f.Fuzz(func(t *testing.T, line string) {
		r, err := request.New(request.Options{Command: strings.Split(line, " "), Environ: []string{}})
		if err == nil && len(r.Words) == 0 {
			t.Error("no launcher and no error")
		}
	})
}

func TestRedact(t *testing.T) {
	for text, want := range map[string]string{
		"read s3a://KEY:se/cr@et@bucket/a.jar now": "read s3a://bucket/a.jar now",
		"s3a://KEY:/secret@bucket/a.jar":           "s3a://bucket/a.jar",
		"ftp://me:1234@host/a,hdfs://you@nn/b":     "ftp://host/a,hdfs://nn/b",
		"lib/s3a:/KEY:secret@bucket/a.jar":         "lib/s3a:/bucket/a.jar",
		"hdfs://nn:8020/user/me@REALM/a.jar":       "hdfs://nn:8020/user/me@REALM/a.jar",
		"jdbc:mysql://db/x?user=me&password=p ok":  "jdbc:mysql://db/x?*** ok",
		"s3a://KEY:12/secret@bucket/a.jar":         "s3a://bucket/a.jar",
		"ftp://me:123456/secret@host/a.jar":        "ftp://host/a.jar",
		"s3a://bucket/me@work/a.jar":               "s3a://bucket/me@work/a.jar",
		"a.jar:/ci/job@2/b.jar":                    "a.jar:/ci/job@2/b.jar",
	} {
		if got := request.Redact(text); got != want {
			t.Errorf("Redact(%q) = %q, want %q", text, got, want)
		}
	}
}

func TestHarmless(t *testing.T) {
	for key, want := range map[string]bool{
		"mapreduce.job.map.class": true, "mapred.mapper.new-api": true, "spark.driver.extraClassPath": true,
		"fs.s3a.secret.key": false, "my.own.path": false, "spark.executorEnv.DB_PATH": false, "mapreduce.map.java.opts": false, "": false,
	} {
		if request.Harmless(key) != want {
			t.Errorf("Harmless(%q) is not %v", key, want)
		}
	}
}

func TestSuggestedWordsSurviveAShell(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		words := append([]string{"java"}, rapid.SliceOf(rapid.StringMatching("[a=*$'\" ;~{,}`\n\x1b\\\\é-]{0,6}")).Draw(t, "words")...)
		got, err := shell.Fields(request.Suggest(words...), func(string) string { return "expanded" })
		if err != nil || !slices.Equal(got, words) {
			t.Fatalf("%s reads as %q, %v", request.Suggest(words...), got, err)
		}
	})
}
