package hadoop

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/entrypoint"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/engine"
)

// keepingOptions proposes what makes a command's generic options reach its jobs.
func (l *command) keepingOptions(at *scene) []engine.Remedy {
	s := at.session
	start := l.optionsStart(s)
	options := job.FindOptions(job.Texts(l.words[start:]))
	var how loss
	var submitted *job.Job
	for _, option := range options {
		if how == kept {
			how, submitted = s.firstLoss(option)
		}
	}
	changed := l.copy()
	head, rest := l.words[:start], without(l.words[start:], options)
	switch how {
	case kept:
		return nil
	case misplaced:
		changed.words = slices.Concat(head, wordsOf(options), rest)
		return []engine.Remedy{{Fix: finding.Fix{Action: "move the generic options in front of the program's own arguments"}, Launch: changed}}
	case repeated:
		changed.words = slices.Concat(head, wordsOf(merged(options)), rest)
		return []engine.Remedy{{Fix: finding.Fix{Action: "give the option once, with its files separated by commas"}, Launch: changed}}
	case neverParsed, readAnyway:
		changed.words = slices.Concat(head, rest)
	case freshConfiguration:
	}
	for _, option := range job.InForce(options) {
		changed.overrides = append(changed.overrides, option.Settings()...)
	}
	changed.passesOptions = true
	return []engine.Remedy{{Fix: parsingFix(how, submitted, s), Launch: changed}}
}

// without takes the words of some options out of a list that has them in that order.
func without(words []string, options []job.Option) []string {
	var rest []string
	for len(words) > 0 {
		if len(options) > 0 && words[0] == string(options[0].Words[0]) {
			words, options = words[len(options[0].Words):], options[1:]
		} else {
			words, rest = words[1:], append(rest, words[0])
		}
	}
	return rest
}

// merged joins the lists of the options that count only once.
func merged(options []job.Option) []job.Option {
	var joined []job.Option
	for _, option := range options {
		at := slices.IndexFunc(joined, func(earlier job.Option) bool { return earlier.Name == option.Name })
		if at < 0 || option.Name == "D" || option.Name == "conf" {
			joined = append(joined, option)
			continue
		}
		joined[at].Value += "," + option.Value
		joined[at].Words = []job.Text{job.Text("-" + option.Name), joined[at].Value}
	}
	return joined
}

// parsingFix is the few lines of Java that make a driver take its generic options.
func parsingFix(how loss, submitted *job.Job, s *session) finding.Fix {
	class := s.driverClass()
	build := "Job job = Job.getInstance(%s);"
	if submitted != nil && submitted.MapAPI() == job.Old {
		build = "JobConf job = new JobConf(%s, " + sourceName(class) + ".class);"
	}
	switch how {
	case freshConfiguration:
		return finding.Fix{Action: "build the job from the Configuration that was parsed; in a Tool, that is getConf()", Command: fmt.Sprintf(build, "getConf()")}
	case readAnyway:
		return finding.Fix{Action: "read the arguments that the parser leaves", Command: "args = parser.getRemainingArgs();"}
	default:
		return finding.Fix{Action: "parse the options in " + sourceName(class) + ".main, and build the job from the result", Command: strings.Join([]string{
			"Configuration parsed = new Configuration();",
			"args = new GenericOptionsParser(parsed, args).getRemainingArgs();",
			fmt.Sprintf(build, "parsed"),
		}, "\n")}
	}
}

// inTime proposes to make on the job's own configuration what was set on the original.
func (l *command) inTime(at *scene) []engine.Remedy {
	var late []job.Setting
	for _, submitted := range at.jvm.Jobs {
		late = append(late, submitted.Late...)
	}
	return []engine.Remedy{l.inDriver(finding.Fix{Action: "pass job.getConfiguration() to that call, or make it before the Job is created"}, late...)}
}

// namingDriver proposes the jar's drivers, for a class that is misspelt or was left out.
func (l *command) namingDriver(s *session) []engine.Remedy {
	survey := &entrypoint.Survey{Sources: []*jarscan.Source{l.jar}, Release: l.release(), Hierarchy: entrypoint.HierarchyOf(s.Loader, l.release())}
	drivers := entrypoint.Find(survey.OwnClasses(l.request.Own), survey.Hierarchy).Drivers
	rest, action := l.words, "name the driver's class after the jar"
	if near := jarscan.NewSpeller(s.Main).Nearest(drivers); len(near) > 0 {
		drivers, rest, action = near[:1], l.words[1:], "correct the driver's name"
	}
	var remedies []engine.Remedy
	for _, driver := range drivers {
		changed := l.copy()
		changed.words = slices.Concat([]string{classfile.BinaryName(driver)}, rest)
		remedies = append(remedies, changed.remedy(action, s))
	}
	return remedies
}

// namingProgram proposes the program that was meant, in the place where ProgramDriver looks for it.
func (l *command) namingProgram(s *session) []engine.Remedy {
	_, start := l.split()
	options, rest := job.ParseOptions(job.Texts(l.words[start:]))
	if len(rest) == 0 {
		return nil
	}
	name := NearestProgram(string(rest[0]), s.jvm.Programs)
	if name == "" {
		return nil
	}
	changed := l.copy()
	changed.words = slices.Concat(l.words[:start], []string{name}, wordsOf(options), knownWords(rest[1:]))
	return []engine.Remedy{changed.remedy("give "+name+" as the first argument", s)}
}

// classFirst proposes to move the generic options behind the class, for which the first was taken.
func (l *command) classFirst() []engine.Remedy {
	options, rest := job.ParseOptions(job.Texts(l.words))
	if len(rest) == 0 {
		return nil
	}
	changed := l.copy()
	changed.words = slices.Concat(knownWords(rest[:1]), wordsOf(options), knownWords(rest[1:]))
	return []engine.Remedy{{Fix: finding.Fix{Action: "put the generic options after " + string(rest[0])}, Launch: changed}}
}
