package spark_test

import (
	"maps"
	"strings"
	"testing"
)

// The outcomes are those of Spark 2.4.6, 3.5.5 and 4.1.2, which come with these releases of Ivy.
func TestClassifiersAndProfiles(t *testing.T) {
	const repository = ".m2/repository/org/example/"
	classified := func(artifact, element string) string {
		return strings.Replace(dependency(artifact, ""), "<exclusions>", element+"<exclusions>", 1)
	}
	const linux = "<classifier>linux</classifier>"
	files := map[string]string{
		repository + "dep/1/dep-1-linux.jar":   jar(tool),
		repository + "dep/1/dep-1-tests.jar":   jar(tool),
		repository + "main/1/main-1.jar":       jar(tool),
		repository + "main/1/main-1-linux.jar": jar("public class other/Unused"),
		repository + "main/1/main-1.pom":       "<project/>",
		".ivy2/jars/org.example_cached-1.jar":  jar("public class other/Unused"),
		".ivy2/cache/org.example/cached/ivy-1.xml": `<ivy-module xmlns:m="m"><dependencies><dependency org="org.example" name="dep" rev="1">
			<artifact name="dep" conf="compile" m:classifier="linux"/></dependency></dependencies></ivy-module>`,
		repository + "profile/1/profile-1.pom": `<project><packaging>pom</packaging><profiles><profile><activation><jdk>[9,)</jdk></activation>
			<dependencies>` + dependency("main", "") + "</dependencies></profile></profiles></project>",
	}
	for artifact, dependencies := range map[string]string{
		"native": classified("dep", linux), "tests": classified("dep", "<type>test-jar</type>"), "absent": classified("dep", "<classifier>mac</classifier>"),
		"deeper": dependency("dep", "") + dependency("native", ""),
		"both":   dependency("main", "") + classified("main", linux), "other": classified("main", linux),
	} {
		files[repository+artifact+"/1/"+artifact+"-1.pom"] = listing(dependencies)
	}
	expect := func(ivy string, outcomes map[string]string) {
		t.Helper()
		files := maps.Clone(files)
		files["spark/jars/ivy-"+ivy+".jar"] = jar("public class org/apache/ivy/Ivy")
		submissions := map[string]string{}
		for artifacts, want := range outcomes {
			submissions["--packages org.example:"+strings.ReplaceAll(artifacts, ",", ":1,org.example:")+":1 app.jar"] = want
		}
		site{files: files}.expect(t, submissions)
	}
	expect("2.4.0", map[string]string{"profile": lacking})
	expect("2.5.1", map[string]string{
		"native": "pass", "tests": "pass", "cached": "pass", "deeper": "pass", "profile": "pass", "both": lacking, "main,other": "pass",
		"absent": "incomplete missing-class[executor] absent-package[]",
	})
	expect("2.5.3", map[string]string{"both": "pass", "main,other": lacking})
}
