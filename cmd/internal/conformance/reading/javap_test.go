//go:build conformance

package reading

import (
	"fmt"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/resolvetest/artifacts"
)

// run gives the output of a JDK's program.
func run(t *testing.T, release int, program string, args ...string) string {
	t.Helper()
	cmd := exec.Command(artifacts.Must(artifacts.JDKTool(release, program)), args...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		t.Fatalf("%s: %v\n%s", program, err, &stderr)
	}
	return string(out)
}

func TestAgreesWithJavap(t *testing.T) {
	spark := artifacts.Must(artifacts.SparkJars(2))
	paths := []string{
		artifacts.Must(artifacts.HadoopExamples("3.3.6")),
		filepath.Join(spark, "oro-2.0.8.jar"),                      // from before Java 5
		filepath.Join(spark, "spark-graphx_2.11-2.4.6.jar"),        // from scalac
		"../../../../testdata/built/fixture-features/features.jar", // Java 25
	}
	var opener jarscan.Opener
	defer opener.Close()
	for _, path := range paths {
		source := artifacts.Must(opener.Open(path))
		args, ours := []string{"-cp", path}, []string{}
		for _, name := range source.ClassNames(25) {
			args, ours = append(args, name), append(ours, listing(artifacts.Must(source.Class(name, 25)))...)
		}
		if err := firstDifference(ours, javap(t, args)); err != nil {
			t.Errorf("%s: %v", path, err)
		}
	}
}

func TestEachJavaReleaseAgreesWithJavap(t *testing.T) {
	dir := t.TempDir()
	run(t, 25, "java", "testdata/EachRelease.java", dir)
	var opener jarscan.Opener
	var files, ours []string
	for release := 8; release <= 25; release++ {
		source := artifacts.Must(opener.Open(filepath.Join(dir, strconv.Itoa(release))))
		class := artifacts.Must(source.Class("EachRelease", release))
		if class.Release() != release {
			t.Errorf("a class of Java %d is read as one of %d", release, class.Release())
		}
		files, ours = append(files, source.PathOf("EachRelease.class")), append(ours, listing(class)...)
	}
	if err := firstDifference(ours, javap(t, files)); err != nil {
		t.Error(err)
	}
}

// javap lists each member's descriptor, and each instruction's offset with its constant or target.
func javap(t *testing.T, args []string) (lines []string) {
	member := regexp.MustCompile(`^    descriptor: (.*)`)
	instruction := regexp.MustCompile(`^ +(\d+): (?:(?:if\w+|goto\w*|jsr\w*) +(\d+)|[a-z]\w*(?: +(#\d+))?)`)
	for line := range strings.Lines(run(t, 25, "javap", append([]string{"-p", "-s", "-c"}, args...)...)) {
		if m := member.FindStringSubmatch(line); m != nil {
			lines = append(lines, m[1])
		} else if m := instruction.FindStringSubmatch(line); m != nil {
			lines = append(lines, m[1]+": "+m[2]+m[3])
		}
	}
	return lines
}

// listing is what javap gives, from our parser.
func listing(class *classfile.Class) (lines []string) {
	for _, member := range slices.Concat(class.Fields, class.Methods) {
		lines = append(lines, member.Descriptor)
		code := artifacts.Must(class.Code(&member))
		if code == nil {
			continue
		}
		for _, in := range code.Instructions {
			line := fmt.Sprint(in.Offset, ": ")
			if in.Op.Jumps() {
				line += fmt.Sprint(code.Instructions[in.A].Offset)
			} else if usesPool(in.Op) {
				line += fmt.Sprint("#", in.A)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

func usesPool(op classfile.Opcode) bool {
	return op >= classfile.Getstatic && op <= classfile.New || slices.Contains([]classfile.Opcode{
		classfile.Ldc, classfile.Ldc2, classfile.Anewarray, classfile.Checkcast, classfile.Instanceof, classfile.Multianewarray}, op)
}
