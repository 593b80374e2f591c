package launch

import (
	"fmt"
	"slices"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/engine"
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
func (r Runtime) Later(drafts []engine.Draft) (release int) {
	for _, d := range drafts {
		if needed := neededBy(d); r.adapts && needed > r.API.Release && jdk.IsRelease(needed) {
			release = max(release, needed)
		}
	}
	return release
}

func neededBy(d engine.Draft) int {
	switch {
	case !d.IsError():
	case d.Rule == string(link.NewerClass) && d.Need != nil:
		return d.Need.Java
	case d.Rule == RefusedOption:
		return d.AcceptedBy
	}
	return 0
}

// firstAccepting is the first later release that takes a refused option, and refuses no other of the
// words that this one takes. It is zero if there is none.
func (o *Options) firstAccepting(option string, words []string) int {
	blocks := func(d engine.Draft) bool {
		return d.IsError() && (d.Subject == option || !slices.ContainsFunc(o.Drafts, func(here engine.Draft) bool {
			return here.IsError() && here.Subject == d.Subject
		}))
	}
	for _, release := range jdk.Releases() {
		if release <= o.Java.Release {
			continue
		}
		if api, err := jdk.Open(release); err == nil && !slices.ContainsFunc(readOptions(api, words).Drafts, blocks) {
			return release
		}
	}
	return 0
}

// AssumedLater is the warning for a check that took the release that the job needs.
func AssumedLater(release int) engine.Draft {
	return engine.Draft{
		Rule: assumedJavaRule, Certainty: engine.Possible, Subject: fmt.Sprintf("Java %d", release),
		Statement: fmt.Sprintf("the job needs Java %d, and the cluster's release is not known", release),
		Detail:    "its classes or its JVM options are for that release, and this platform usually runs on an earlier one",
	}
}
