package launch

import (
	"fmt"
	"strings"
	"testing"

	"jarscan/jarscan/jdk"
)

// Whether real JVMs start is recorded in testdata/jvm-options.txt. This covers what they cannot show.
func TestOptionFindings(t *testing.T) {
	for _, test := range []struct {
		release       int
		options, want string
	}{
		{17, "-Xmx1gb", "error -Xmx: 1gb is not a whole number, with no unit but k, m, g or t"},
		{17, "-Xmxm", "error -Xmx: the number before m is missing"},
		{8, "-XX:MaxTenuringThreshold=31", "error -XX:MaxTenuringThreshold: 31 is not between 0 and 15"},
		{17, "-Xms2g -Xmx4g -Xmx1g", "error -Xms: -Xms2g is more than -Xmx1g"},
		{17, "'-Xmx1g -Dpassword=secret'", "error -Xmx: its value is not a whole number, with no unit but k, m, g or t"},
		{17, "-Xms2g -Xmx1g -Xmx${HEAP}m", "warning -Xmx: it holds a variable, which the JVM does not expand"},
		{17, "$OPTIONS", "warning $OPTIONS: it holds a variable, which the JVM does not expand"},
		{17, "-XX:+UseWisp2", "warning -XX:+UseWisp2: OpenJDK has no such flag, though another build may"},
		{8, "-Xshareclasses", "warning -Xshareclasses: OpenJDK has no such option, though another JVM may"},
		{8, "-XX:+UseShenandoahGC", "warning -XX:+UseShenandoahGC: only some vendors' builds of Java 8 have it"},
		{11, "-XX:-UseG1GC", "warning -XX:-UseG1GC: it turns off the default collector of all but small machines"},
		{17, "-cp a.jar", "warning -cp: it is the launcher's own, and may change the class path"},
		{14, "-XX:+UseConcMarkSweepGC -XX:+UseG1GC", ""},
		{15, "-XX:+UseZGC", ""},
		{19, "-XX:CMSWaitDuration=1", "error -XX:CMSWaitDuration: it was dropped after Java 11"},
	} {
		api, err := jdk.Open(test.release)
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, f := range ReadOptions(api, SplitOptions(test.options)).Drafts {
			got = append(got, fmt.Sprintf("%s %s: %s", f.Severity(), f.Subject, f.Finding().Cause))
		}
		if strings.Join(got, "\n") != test.want {
			t.Errorf("Java %d with %s: got %q, want %q", test.release, test.options, got, test.want)
		}
	}
}
