package java

import (
	"fmt"
	"slices"

	"jarscan/jarscan/jdk"
	"jarscan/resolve"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// Assume picks the Java release of a cluster that is not described, and of which this machine's
// Java says nothing: that of --java, else usual, or the later one that the job was found to need.
func Assume(r *request.Request, usual int) (Runtime, error) {
	if r.Java != 0 {
		return open(r.Java, "")
	}
	from := assumed
	if r.NeededJava > usual {
		from = fmt.Sprintf("assumed, as the job cannot run on the usual %d", usual)
	}
	runtime, err := open(max(usual, r.NeededJava), from)
	runtime.adapts = true
	return runtime, err
}

// Later is the release on which to try again, if this one is a guess and errors say that classes
// or options are for a later one. Otherwise it is zero.
func (r Runtime) Later(findings []resolve.Finding) (release int) {
	for _, f := range findings {
		if needed := neededBy(f); r.adapts && needed > r.API.Release && jdk.IsRelease(needed) {
			release = max(release, needed)
		}
	}
	return release
}

func neededBy(f resolve.Finding) int {
	switch {
	case !f.IsError():
	case f.Rule == string(link.NewerClass) && f.Need != nil:
		return f.Need.Java
	case f.Rule == RefusedOption:
		return firstWith(f.Subject)
	}
	return 0
}

// firstWith is the first recorded release that has an option, or zero.
func firstWith(option string) int {
	if l := lifetimeOf(option); l != nil {
		return slices.Max(recordedAround(l.since))
	}
	if flag, isFlag := parseFlag(option); isFlag && historyOf(flag.name) != nil {
		return historyOf(flag.name)[0].first
	}
	return 0
}

// AssumedLater is the warning for a check that took the release that the job needs.
func AssumedLater(release int) resolve.Finding {
	return resolve.Finding{
		Rule: AssumedJava, Severity: resolve.Warning, Subject: fmt.Sprintf("Java %d", release),
		Message: fmt.Sprintf("the job needs Java %d, and the cluster's release is not known", release),
		Cause:   "its classes or its JVM options are for that release, and this Hadoop usually runs on an earlier one",
	}
}
