package finding

import (
	"slices"
	"strings"
)

// ProjectFile is the name of the file that holds a project's defaults and ignore entries.
const ProjectFile = ".jarscan.toml"

// Ignore silences the findings that match all that it sets. In a pattern, * stands for any text.
// A finding about something that was not checked cannot be silenced.
type Ignore struct {
	Rule string `toml:"rule,omitempty" json:"rule,omitempty"`
	// Subject is a pattern for the finding's subject.
	Subject string `toml:"subject,omitempty" json:"subject,omitempty"`
	// Related, if it is not nil, has patterns for the other subjects with the same cause, so that
	// a further one is reported. Otherwise they go with the first.
	Related *[]string `toml:"related,omitempty" json:"related,omitempty"`
	// Jar is a pattern for the file name of the jar whose code fails.
	Jar string `toml:"jar,omitempty" json:"jar,omitempty"`
	// Severity, if it is "warning", leaves errors alone.
	Severity Severity `toml:"severity,omitempty" json:"severity,omitempty"`
	Reason   string   `toml:"reason" json:"reason"`
}

func (e Ignore) String() string {
	set := slices.DeleteFunc([]string{e.Rule, e.Subject, e.Jar}, func(s string) bool { return s == "" })
	return strings.Join(set, " ")
}
