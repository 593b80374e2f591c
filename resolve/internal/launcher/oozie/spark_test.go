package oozie

import (
	"strings"
	"testing"
)

func TestSplitSparkOptions(t *testing.T) {
	for text, want := range map[string]string{
		"":                                "",
		"--verbose\n --jars=a.jar,b.jar ": "--verbose|--jars|a.jar,b.jar",
		"--conf spark.driver.extraJavaOptions=-Da=b -Dc=d --queue q": "--conf|spark.driver.extraJavaOptions=-Da=b -Dc=d|--queue|q",
		`--conf a.b="c d" --conf "e=f" --conf g="h" "i" --name 'j'`:  `--conf|a.b=c d|--conf|e=f|--conf|g="h" "i"|--name|'j'`,
	} {
		if got := strings.Join(splitSparkOptions(text), "|"); got != want {
			t.Errorf("%q: got %s, want %s", text, got, want)
		}
	}
}
