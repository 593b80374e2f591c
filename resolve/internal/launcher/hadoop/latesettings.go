package hadoop

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/distcache"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

// lateSettings reports what was set on a Configuration after the job had copied it, unless another job gets it.
func (s *session) lateSettings(submitted *job.Job) []engine.Draft {
	var drafts []engine.Draft
	for _, late := range submitted.Late {
		delivered := slices.ContainsFunc(s.jvm.Jobs, func(other *job.Job) bool {
			return strings.Contains(string(other.Get(late.Key)), string(late.Value))
		})
		if delivered || late.Origin.Line == 0 || late.Key == job.ClassPathFiles || late.Key == job.ClassPathArchives {
			continue
		}
		late.Origin.Action = "sets it"
		drafts = append(drafts, engine.Draft{
			Rule: lateSettingRule, Certainty: engine.Possible, Subject: late.Key, Chain: []finding.Step{late.Origin},
			Statement: late.Key + " is set too late to reach the job", Detail: distcache.TooLate,
		})
	}
	return drafts
}
