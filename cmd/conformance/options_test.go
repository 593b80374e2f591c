//go:build conformance

package main

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"jarscan/cmd/internal/artifacts"
	"jarscan/jarscan/jdk"
	"jarscan/resolve"
	"jarscan/resolve/java"
)

// TestRefusedOptions holds the options that are said to stop a JVM against each real one.
func TestRefusedOptions(t *testing.T) {
	options := strings.Fields(`-ea -verbose:jni -server -noverify -mx64m -nonsense -d64 -Xincgc -Xbootclasspath/p:x -Xlog:gc=off
		-Djava.ext.dirs=x -Djava.ext.dirs= -Djava.endorsed.dirs=x -XX:+PrintGCDateStamps -XX:+PrintGCTimeStamps
		-XX:+PrintGCApplicationStoppedTime -XX:+PrintHeapAtGC -XX:+PrintTenuringDistribution -XX:+UseGCLogFileRotation
		-XX:NumberOfGCLogFiles=2 -XX:GCLogFileSize=1m -XX:+UseParNewGC -XX:+AggressiveOpts -XX:+UseConcMarkSweepGC
		-XX:+CMSClassUnloadingEnabled -XX:CMSInitiatingOccupancyFraction=70 -XX:+UseCMSInitiatingOccupancyOnly
		-XX:+CMSParallelRemarkEnabled -XX:+UseParallelOldGC -XX:MaxPermSize=64m -XX:PermSize=64m -XX:-UseBiasedLocking
		--add-opens=a/b=ALL-UNNAMED --add-opens=a --add-modules=java.sql --add-modules=java.xml.bind --illegal-access=permit
		--enable-preview --enable-native-access=ALL-UNNAMED --finalization=disabled --sun-misc-unsafe-memory-access=allow
		--illegal-native-access=warn`)
	for _, release := range jdk.Releases() {
		api, launcher := artifacts.Must(jdk.Open(release)), artifacts.Must(artifacts.JDKTool(release, "java"))
		for _, option := range options {
			refused := slices.ContainsFunc(java.ReadOptions(api, []string{option}).Findings, func(f resolve.Finding) bool {
				return f.Severity == resolve.Error
			})
			if output, err := exec.Command(launcher, option, "-version").CombinedOutput(); refused != (err != nil) {
				t.Errorf("Java %d with %s: predicted refusal is %v, and it printed: %s", release, option, refused, output)
			}
		}
	}
}
