package cases

import (
	"os/exec"
	"regexp"
	"strings"

	"jarscan/resolve/finding"
)

var linkageError = regexp.MustCompile(`NoClassDefFound|ClassNotFound|NoSuch(Method|Field)Error|IncompatibleClassChange|IllegalAccessError|` +
	`AbstractMethodError|InstantiationError|UnsupportedClassVersion|VerifyError|LinkageError|ClassCircularity|ServiceConfigurationError|` +
	`Could not find or load main class \w|Failed to load class |Failed to find (the )?data source|No FileSystem for`)

// Explained is the runner that hands what a failing launch printed to jarscan explain, and agrees
// if the first finding has the recorded subject. A launch with no excerpt on record is run.
//
// Where the log lacks the subject, as when Java 8 names a field without its class, explain is
// given the launch too. A launch that dies of something other than linking is passed over.
func Explained(jarscan string) Runner {
	return func(l Launch) (Result, error) {
		output := l.Output
		if output == "" {
			var err error
			if _, output, err = l.run(); err != nil {
				return Result{}, err
			}
		}
		if !linkageError.MatchString(output) {
			return Result{l, Agrees, "no linkage error"}, nil
		}
		env, err := l.environment()
		if err != nil {
			return Result{}, err
		}
		args := []string{"explain", "--format", "json", "-"}
		if !strings.HasPrefix(l.Subject, "/") && !l.Blames(strings.ReplaceAll(output, "/", ".")) {
			args = append(args, arguments(l.options(env))...)
		}
		cmd := exec.Command(jarscan, args...)
		cmd.Dir = l.Dir
		cmd.Env = env
		cmd.Stdin = strings.NewReader(output)
		report, err := readReport(cmd)
		if err != nil {
			return Result{l, Disagrees, err.Error()}, nil
		}
		if report.Verdict != finding.Fail || !explains(l, output, report.Findings[0].Subject) {
			return Result{l, Disagrees, Describe(report)}, nil
		}
		return Result{l, Agrees, Describe(report)}, nil
	}
}

// explains reports whether explain has found the right subject. Where the fault lies in the command, a
// check blames a jar or a setting that the log never names, and the log shows only a class that is not found.
func explains(l Launch, log, subject string) bool {
	return l.Blames(subject) || !l.Blames(strings.ReplaceAll(log, "/", ".")) && strings.Contains(log, "ClassNotFoundException: "+subject)
}
