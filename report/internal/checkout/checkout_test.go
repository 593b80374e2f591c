package checkout_test

import (
	"os"
	"path/filepath"
	"testing"
	"testing/fstest"

	"jarscan/report/internal/checkout"
	"jarscan/resolve/finding"
)

// open makes a repository of several modules, and works in its folder deploy.
func open(t *testing.T) (c *checkout.Checkout, root string) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		".git": "", "pom.xml": "", "feed/build.gradle": "", "feed/target/feed.jar": "", "deploy/report-1.jar": "", "deploy/app/workflow.xml": "",
		"feed/src/main/java/a/Main.java":         "/* licence */ package a;",
		"feed/src/it/test/a/Main.java":           "package a;",
		"feed/target/generated/a/Generated.java": "package a;",
		"report/src/main/java/a/Main.java":       "\ufeffpackage a;\r\n",
		"report/src/main/java/a/build/Plan.java": "package a.build;",
		"report/src/main/scala/Jobs.scala":       "package a\npackage spark\n",
		"report/src/main/scala/package.scala":    "package a\n\npackage object util {}\n",
		"report/src/main/kotlin/Tool.kt":         "package a.`in`\n",
		"scripts/Run.groovy":                     "println 1",
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	root = t.TempDir()
	if err := os.CopyFS(root, files); err != nil {
		t.Fatal(err)
	}
	c, err := checkout.Open(filepath.Join(root, "deploy"))
	if err != nil {
		t.Fatal(err)
	}
	return c, root
}

func TestLocate(t *testing.T) {
	c, root := open(t)
	const feed, report = "../feed/target/feed.jar", "report-1.jar"
	for step, want := range map[finding.Step]string{
		{Where: "a.Main$1.run", File: "Main.java", Jar: feed}:            "feed/src/main/java/a/Main.java",
		{Where: "a.Main.main", File: "Main.java", Jar: report}:           "report/src/main/java/a/Main.java",
		{Where: "a.build.Plan$Step", Jar: report}:                        "report/src/main/java/a/build/Plan.java",
		{Where: "a.spark.Count$.main", File: "Jobs.scala", Jar: report}:  "report/src/main/scala/Jobs.scala",
		{Where: "a.util.package$.f", File: "package.scala", Jar: report}: "report/src/main/scala/package.scala",
		{Where: "a.in.ToolKt.main", File: "Tool.kt", Jar: report}:        "report/src/main/kotlin/Tool.kt",
		{Where: "Run.run", File: "Run.groovy", Jar: "hdfs://nn/a.jar"}:   "scripts/Run.groovy",
		{File: "app/workflow.xml"}:                                       "deploy/app/workflow.xml",
		{File: filepath.Join(root, "deploy/app/workflow.xml")}:           "deploy/app/workflow.xml",

		{Where: "library.Main.main", File: "Main.java", Jar: feed}:    "",
		{Where: "a.Generated.get", File: "Generated.java", Jar: feed}: "",
		{File: "hdfs://nn/app/workflow.xml"}:                          "",
		{File: os.Args[0]}:                                            "",
		{Where: "3 more calls"}:                                       "",
	} {
		if at, found := c.Locate(step); found != (want != "") || found && at != (checkout.Location{Path: want, Line: 1}) {
			t.Errorf("%+v: got %v, %t, want %q", step, at, found, want)
		}
	}
}

func TestNearest(t *testing.T) {
	c, _ := open(t)
	for name, want := range map[string]string{
		"../feed/target/feed.jar!/lib/a.jar": "feed/build.gradle", "report-1.jar": "pom.xml", "s3a://bucket/a.jar": "pom.xml", "-Xmx": "pom.xml",
	} {
		if at, found := c.Nearest(name); !found || at.Path != want {
			t.Errorf("%s: got %v, want %s", name, at, want)
		}
	}
}
