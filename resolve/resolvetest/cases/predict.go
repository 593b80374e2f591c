package cases

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/request"
)

// Predicted is the runner that asks jarscan.
func Predicted(check Checker) Runner {
	return func(l Launch) (Result, error) {
		options, err := l.Options()
		if err != nil {
			return Result{}, err
		}
		return l.predict(check, options), nil
	}
}

// Options ask for a check of the launch, against the installation that it really runs on.
func (l Launch) Options() (request.Options, error) {
	env, err := l.environment()
	return l.options(env), err
}

// PredictedOnBuiltIn is [Predicted] with a built-in Hadoop in place of the real one, so that it
// needs nothing installed. The folders hold the site files for local mode and for YARN.
func PredictedOnBuiltIn(check Checker, localSite, yarnSite string) Runner {
	return func(l Launch) (Result, error) {
		site := localSite
		if l.Hadoop == YARN {
			site = yarnSite
		}
		options := l.options(append([]string{"HADOOP_CONF_DIR=" + site}, l.Env...))
		options.Platform = l.builtInHadoop()
		return l.predict(check, options), nil
	}
}

func (l Launch) builtInHadoop() string {
	switch {
	case l.Hadoop == YARN, strings.HasPrefix(l.Hadoop, "3."):
		return "hadoop-3.3"
	case strings.HasPrefix(l.Hadoop, "2.10."):
		return "hadoop-2.10"
	}
	return "hadoop-2.7"
}

// options ask for a check of the launch. One on the cluster is checked while no cluster runs.
func (l Launch) options(env []string) request.Options {
	options := request.Options{Command: l.Command, Dir: l.Dir, Environ: env, Java: l.Java}
	if l.Hadoop == YARN {
		options.Offline = true
		options.Map = []string{"hdfs:///=" + hdfsFolder}
	}
	return options
}

func (l Launch) predict(check Checker, options request.Options) Result {
	got, err := check(options)
	if err != nil {
		return Result{l, Disagrees, err.Error()}
	}
	return Result{l, l.compare(got), Describe(got)}
}

func (l Launch) compare(report *finding.Report) Agreement {
	isError := func(f finding.Finding) bool { return f.Severity == finding.Error }
	predicts := func(f finding.Finding) bool { return isError(f) && l.Blames(f.Subject) && l.throws(f.Throws) }
	warns := func(f finding.Finding) bool { return f.Severity == finding.Warning && l.Blames(f.Subject) }
	switch {
	case !l.Fails && report.Verdict == finding.Pass && !slices.ContainsFunc(report.Findings, isError):
		return Agrees
	case l.Fails && report.Verdict == finding.Fail && slices.ContainsFunc(report.Findings, predicts):
		return Agrees
	case l.Fails && slices.ContainsFunc(report.Findings, warns):
		return OnlyWarns
	}
	return Disagrees
}

// throws tells whether the record allows this throwable. Only plain java launches are held to it,
// since Hadoop and Spark wrap what their tasks throw.
func (l Launch) throws(class string) bool {
	named := false
	for _, text := range l.Prints {
		if strings.HasSuffix(text, "Error") || strings.HasSuffix(text, "Exception") {
			if strings.HasSuffix(class, text) {
				return true
			}
			named = true
		}
	}
	return !named || !slices.Contains(l.Command, "java")
}

// Describe gives a report's verdict and its first errors, on one line.
func Describe(report *finding.Report) string {
	const shown = 3
	var errs []string
	for _, f := range report.Findings {
		if f.Severity == finding.Error && len(errs) < shown {
			errs = append(errs, strings.TrimPrefix(f.Throws, "java.lang.")+": "+f.Subject)
		}
	}
	return fmt.Sprintf("%s, errors %q", report.Verdict, errs)
}
