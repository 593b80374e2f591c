package hadoop

import (
	"slices"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

// fallbacks runs a driver once more, with its catch blocks as branches, and gives what differs from its usual jobs.
func (r *ProgramReader) fallbacks(class string, args []job.Text, usual []*job.Job) (found []job.Setting) {
	if len(usual) == 0 {
		return nil
	}
	s, _ := r.observe(class, args, engine.Root{Run: (*interp.Call).ExpectBadInput})
	for _, other := range s.jvm.Jobs {
		if len(usual) == 0 || usual[0].Submitted != other.Submitted {
			return append(found, job.Setting{Origin: other.Submitted})
		}
		for _, setting := range other.Settings {
			if !setting.Implied && isLessSure(setting, usual[0].Settings) {
				found = append(found, setting)
			}
		}
		usual = usual[1:]
	}
	return found
}

// isLessSure reports whether a setting has a value, or a way to be unset, that it has not among the usual ones.
func isLessSure(setting job.Setting, usual []job.Setting) bool {
	i := slices.IndexFunc(usual, func(s job.Setting) bool { return s.Key == setting.Key })
	if i < 0 {
		return true
	}
	was := usual[i]
	isUsual := func(value job.Text) bool {
		return slices.ContainsFunc(was.Values(), func(v job.Text) bool { return v == value || !v.Known() && !value.Known() })
	}
	return setting.Unsure && !was.Unsure || slices.ContainsFunc(setting.Values(), func(v job.Text) bool { return !isUsual(v) })
}
