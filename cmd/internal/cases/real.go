package cases

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"jarscan/cmd/internal/artifacts"
)

const runTimeout = 3 * time.Minute

var (
	missedClass = regexp.MustCompile(`(?:NoClassDefFoundError|ClassNotFoundException): (?:Class )?([\w./$]+)`)
	failureLine = regexp.MustCompile(`.*(Error|Exception).*`)
)

// Real is the witness that runs the launch on a real JVM, in a copy of its folder.
func Real(l Launch) (Result, error) {
	scratch, err := os.MkdirTemp("", "jarscan-launch")
	if err != nil {
		return Result{}, err
	}
	defer os.RemoveAll(scratch)
	if err := os.CopyFS(scratch, os.DirFS(l.Dir)); err != nil {
		return Result{}, err
	}

	ctx, cancel := context.WithTimeout(context.Background(), runTimeout)
	defer cancel()
	cmd, err := l.realCommand(ctx)
	if err != nil {
		return Result{}, err
	}
	cmd.Dir = scratch
	out, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		return Result{}, err
	}

	detail := fmt.Sprintf("%v: %.400s", cmd.ProcessState, strings.Join(failureLine.FindAllString(string(out), 3), " / "))
	if failed := err != nil; failed != l.Fails || failed && !l.printedBy(string(out)) {
		return Result{l, Disagrees, detail}, nil
	}
	return Result{l, Agrees, detail}, nil
}

func (l Launch) printedBy(output string) bool {
	if !filepath.IsAbs(l.Subject) {
		return containsAny(output, l.Prints)
	}
	return slices.ContainsFunc(missedClass.FindAllStringSubmatch(output, -1), func(match []string) bool {
		return l.blames(match[1])
	})
}

// realCommand stands in for the hadoop and spark-submit scripts, which the installations lack.
func (l Launch) realCommand(ctx context.Context) (*exec.Cmd, error) {
	jdk, err := artifacts.JDK(l.Java)
	if err != nil {
		return nil, err
	}
	env, err := l.environment()
	if err != nil {
		return nil, err
	}
	java, args := filepath.Join(jdk, "bin", "java"), l.Command[1:]

	var cmd *exec.Cmd
	switch launcher := l.Command[0]; {
	case launcher == "java":
		cmd = exec.CommandContext(ctx, java, append([]string{quickStart}, args...)...)
	case (launcher == "hadoop" || launcher == "yarn") && len(args) > 0 && args[0] == "jar":
		runJar := []string{quickStart, "-cp", hadoopClassPath(env), "org.apache.hadoop.util.RunJar"}
		cmd = exec.CommandContext(ctx, java, append(runJar, args[1:]...)...)
	case launcher == "spark-submit":
		submit := []string{filepath.Join(getenv(env, "SPARK_HOME"), "bin", "spark-class"), "org.apache.spark.deploy.SparkSubmit"}
		cmd = exec.CommandContext(ctx, "bash", append(submit, args...)...)
	default:
		return nil, fmt.Errorf("cannot run %q for real", l.Command)
	}
	cmd.Env = slices.Concat(env, []string{"JAVA_HOME=" + jdk, pathWith(jdk)})
	return cmd, nil
}

func hadoopClassPath(env []string) string {
	entries := artifacts.HadoopClassPath(getenv(env, "HADOOP_HOME"))
	switch user := getenv(env, "HADOOP_CLASSPATH"); {
	case user == "":
	case getenv(env, "HADOOP_USER_CLASSPATH_FIRST") != "":
		entries = slices.Insert(entries, 0, user)
	default:
		entries = append(entries, user)
	}
	return joinPath(entries)
}

func getenv(env []string, name string) string {
	for _, setting := range slices.Backward(env) {
		if value, ok := strings.CutPrefix(setting, name+"="); ok {
			return value
		}
	}
	return ""
}
