package app

import (
	"fmt"
	"strings"
	"testing"
)

func TestParseCommand(t *testing.T) {
	for line, want := range map[string]string{
		"job -config a.xml -config b.xml -run":          "map[config:a.xml]",
		"job --config=a.xml -doas ada -dryrun":          "map[config:a.xml doas:ada]",
		"-Xmx1g -Duser.name=ada job -rerun 1-W":         "ada map[rerun:1-W]",
		"job -Da=b=c -D d=e -D=f=g -Dh= -run":           "map[] a=b=c d=e f=g h=",
		"job -D a b -Dc d -De -run":                     "map[] a=b c=d e=true",
		"job -password -Dsecret -timezone config x.xml": "map[password:-Dsecret]",
	} {
		c, err := parseCommand(strings.Fields(line))
		if err != nil {
			t.Fatal(err)
		}
		parts := []string{c.account, fmt.Sprint(c.options)}
		for _, p := range c.defines {
			parts = append(parts, p.Key+"="+p.Value)
		}
		if got := strings.TrimSpace(strings.Join(parts, " ")); got != want {
			t.Errorf("%s: got %s, want %s", line, got, want)
		}
	}
}

func FuzzParseCommand(f *testing.F) {
	f.Add("-Duser.name=ada\njob\n--config=a.xml\n-D\na\nb\n-Dc=d\n-run")
	f.Fuzz(func(t *testing.T, lines string) {
		c, err := parseCommand(strings.Split(lines, "\n"))
		if err != nil {
			return
		}
		for _, p := range c.defines {
			if !strings.Contains(lines, p.Key) || strings.Contains(p.Key, "=") {
				t.Errorf("%q defines %q", lines, p.Key)
			}
		}
	})
}
