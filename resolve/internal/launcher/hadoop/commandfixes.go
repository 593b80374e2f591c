package hadoop

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/entrypoint"
	"jarscan/resolve/internal/launcher/hadoop/job"
)

// lostOptionRemedies proposes what makes a command's generic options reach its jobs.
func (cmd *command) lostOptionRemedies(s *session) []engine.Remedy {
	start := cmd.optionsStart(s)
	options := job.FindOptions(job.Texts(cmd.words[start:]))
	var how loss
	var submitted *job.Job
	for _, option := range options {
		if how == kept {
			how, submitted = s.firstLoss(option)
		}
	}
	changed := cmd.copy()
	head := cmd.words[:start]
	rest := without(cmd.words[start:], options)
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
			words = words[len(options[0].Words):]
			options = options[1:]
		} else {
			rest = append(rest, words[0])
			words = words[1:]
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

// lateSettingRemedies proposes to make on the job's own configuration what was set on the original.
func (cmd *command) lateSettingRemedies(s *session) []engine.Remedy {
	var late []job.Setting
	for _, submitted := range s.jvm.Jobs {
		late = append(late, submitted.Late...)
	}
	return []engine.Remedy{cmd.inDriver(finding.Fix{Action: "pass job.getConfiguration() to that call, or make it before the Job is created"}, late...)}
}

// driverNameRemedies proposes the jar's drivers, for a class that is misspelt or was left out.
func (cmd *command) driverNameRemedies(s *session) []engine.Remedy {
	survey := &entrypoint.Survey{Sources: []*jarscan.Source{cmd.jar}, Release: cmd.release(), Hierarchy: entrypoint.HierarchyOf(s.submitter.Loader, cmd.release())}
	drivers := entrypoint.Find(survey.OwnClasses(cmd.request.Own), survey.Hierarchy).Drivers
	rest := cmd.words
	action := "name the driver's class after the jar"
	if near := jarscan.NewSpeller(s.driver.Main).Nearest(drivers); len(near) > 0 {
		drivers = near[:1]
		rest = cmd.words[1:]
		action = "correct the driver's name"
	}
	var remedies []engine.Remedy
	for _, driver := range drivers {
		changed := cmd.copy()
		changed.words = slices.Concat([]string{classfile.BinaryName(driver)}, rest)
		remedies = append(remedies, changed.asRemedy(action, s))
	}
	return remedies
}

// programNameRemedies proposes the program that was meant, in the place where ProgramDriver looks for it.
func (cmd *command) programNameRemedies(s *session) []engine.Remedy {
	_, start := cmd.split()
	options, rest := job.ParseOptions(job.Texts(cmd.words[start:]))
	if len(rest) == 0 {
		return nil
	}
	name := NearestProgram(string(rest[0]), s.jvm.Programs)
	if name == "" {
		return nil
	}
	changed := cmd.copy()
	changed.words = slices.Concat(cmd.words[:start], []string{name}, wordsOf(options), knownWords(rest[1:]))
	return []engine.Remedy{changed.asRemedy("give "+name+" as the first argument", s)}
}

// classFirstRemedies proposes to move the generic options behind the class, for which the first was taken.
func (cmd *command) classFirstRemedies() []engine.Remedy {
	options, rest := job.ParseOptions(job.Texts(cmd.words))
	if len(rest) == 0 {
		return nil
	}
	changed := cmd.copy()
	changed.words = slices.Concat(knownWords(rest[:1]), wordsOf(options), knownWords(rest[1:]))
	return []engine.Remedy{{Fix: finding.Fix{Action: "put the generic options after " + string(rest[0])}, Launch: changed}}
}
