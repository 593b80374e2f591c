package app

import (
	"fmt"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/el"
)

const (
	// maxFileSize is the most bytes of a file, or of a property once it is expanded: twenty times
	// what Oozie takes for a workflow by default.
	maxFileSize = 2 << 20
	// maxDepth is Oozie's own limit on sub-workflows.
	maxDepth = 50
	maxJobs  = 2000
	// maxSettings is the most that one action may have.
	maxSettings = 5000
	// maxExpansion bounds the bytes of all definitions and settings, counted each time that they are
	// used. Each text counts as textOverhead more than its length.
	maxExpansion = 64 << 20
	textOverhead = 64
)

// spend counts bytes towards [maxExpansion], and reports whether reading goes on.
func (r *reader) spend(bytes int, at finding.Step) bool {
	if r.expansion += bytes + textOverhead; r.expansion > maxExpansion {
		r.giveUp(at, fmt.Sprintf("with its variables, defaults and sub-workflows it comes to over %d MiB", maxExpansion>>20))
	}
	return !r.stopped
}

// giveUp ends the reading at a limit.
func (r *reader) giveUp(at finding.Step, cause string) {
	if !r.stopped {
		r.leaveOut(at.Where, "the application was not read to its end", at, cause)
	}
	r.stopped = true
	r.Cut = true
}

func (r *reader) leaveOut(subject, message string, at finding.Step, cause string) {
	r.Drafts = append(r.Drafts, Unchecked(unreadFile, subject, at, message, cause, "check its parts one by one"))
}

// mayEnter stops at the limits, and at a workflow that starts itself, which a decision may make
// finite. That is followed once, since it then has other properties.
func (r *reader) mayEnter(j *job, file Place) bool {
	switch {
	case r.stopped || r.open[file.String()] > 1:
		return false
	case r.jobs >= maxJobs || j.depth > maxDepth:
		r.leaveOut(j.path, "the application "+j.path+" was not looked at", j.at,
			fmt.Sprintf("jarscan follows at most %d definitions, %d deep", maxJobs, maxDepth))
		return false
	}
	return true
}

// expanded is a property's value with its variables replaced, or unknown once reading has stopped.
func (r *reader) expanded(c *conf.Configuration, p conf.Property) string {
	if r.stopped {
		return el.Unknown
	}
	value := c.Trimmed(p.Key)
	at := step("property "+p.Key, "", p.Origin)
	// Expansion ends at a variable that is unset. If it ends at any other, it went round or too deep.
	if _, isSet := c.Property(firstVariable(value)); isSet {
		r.predict(RefusedProperty, engine.Certain, p.Key, at, "refuse the job",
			p.Key+" refers to itself, or needs 20 or more substitutions", "write its value out")
		r.stopped = true
	} else if len(value) > maxFileSize {
		r.giveUp(at, fmt.Sprintf("%s expands to over %d MiB", p.Key, maxFileSize>>20))
	}
	if !r.spend(len(p.Key)+len(value)+textOverhead, at) {
		return el.Unknown
	}
	return value
}

// firstVariable is the name in a text's first ${name}, or empty.
func firstVariable(text string) string {
	_, rest, _ := strings.Cut(text, "${")
	if name, _, closed := strings.Cut(rest, "}"); closed && !strings.Contains(name, " ") {
		return name
	}
	return ""
}
