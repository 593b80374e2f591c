package hadoop

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model"
	"jarscan/resolve/internal/texts"
)

// checkCommandLine reports what became of the words that the driver was given.
func (s *session) checkCommandLine() {
	var drafts []engine.Draft
	if asked := s.jvm.Program; asked != nil && asked.Class == "" && len(s.jvm.Jobs) == 0 {
		drafts = append(drafts, unknownProgram(asked.Name, s.jvm.Programs))
	} else {
		drafts = slices.Concat(s.lostOptions(), s.repeatedMain())
	}
	if quit := s.jvm.Quit; quit != nil && !s.failed && !slices.ContainsFunc(drafts, engine.Draft.IsError) {
		drafts = append(drafts, engine.Draft{
			Rule: unfinishedDriverRule, Certainty: engine.Possible, Incomplete: true, Subject: s.driverClass(), Chain: []finding.Step{*quit},
			Statement: s.driverClass() + " seems to give up before it submits a job, so no job was checked",
			Detail:    "with these arguments and settings it " + quit.Action,
		})
	}
	s.analysis.ReportIn([]string{s.process.Name}, slices.Concat(drafts, s.optionFiles(), s.checkScripts(), s.unreadLists(), s.strayReturn())...)
}

// driverClass is the main class, or the one to which its ProgramDriver hands over.
func (s *session) driverClass() string {
	if program := s.jvm.Program; program != nil {
		return program.Class
	}
	return s.driver.Main
}

func unknownProgram(name string, programs []model.Program) engine.Draft {
	names := make([]string, len(programs))
	for i, program := range programs {
		names[i] = program.Name
	}
	slices.Sort(names)
	d := engine.Draft{
		Rule: unknownProgramRule, Certainty: engine.Certain, Subject: name, Statement: "the jar has no program called " + name,
		Detail: "its main class picks a program by the first argument, and knows " + texts.And(names),
	}
	if len(names) == 0 {
		d.Detail = "its main class picks a program by the first argument, and registers none"
	}
	switch {
	case name == "":
		d.Subject = "PROGRAM"
		d.Statement = "the command names none of the jar's programs"
	case strings.HasPrefix(name, "-"):
		d.Subject, _, _ = strings.Cut(name, "=") // the value may be a secret
		d.Statement = d.Subject + " is taken for the name of a program"
	}
	return d
}

// NearestProgram is the program that a name which the jar does not know may stand for, or empty.
func NearestProgram(name string, programs []model.Program) string {
	var names []string
	for _, program := range programs {
		if program.Class == name || strings.HasSuffix(program.Class, "."+name) {
			return program.Name
		}
		names = append(names, program.Name)
	}
	return append(jarscan.NewSpeller(name).Nearest(names), "")[0]
}

// takenForPath finds the job whose input or output is a word of the command line.
func (s *session) takenForPath(word job.Text) (setting job.Setting, found bool) {
	for _, submitted := range s.jvm.Jobs {
		for _, key := range []string{job.InputDir, job.InputFormats, job.OutputDir} {
			setting, _ = submitted.Lookup(key)
			list := "," + string(setting.Value) + ","
			start := "," + string(word)
			if !setting.Unsure && slices.ContainsFunc([]string{",", "/", ";"}, func(end string) bool { return strings.Contains(list, start+end) }) {
				setting.Origin.Action = "takes it for the job's " + cmp.Or(job.RoleOf(key), "input")
				return setting, true
			}
		}
	}
	return setting, false
}

// repeatedMain reports a class that was typed though the manifest names one, and so became an argument.
func (s *session) repeatedMain() []engine.Draft {
	jar := s.submitter.JobJar
	if len(s.driver.Args) == 0 || s.driver.isDirect || jar == nil || MainClassOf(jar, s.cluster.release()) == "" {
		return nil
	}
	word := s.driver.Args[0]
	if word == "" || !word.Known() || !jar.HasClass(classfile.InternalName(string(word)), s.cluster.release()) {
		return nil
	}
	d := engine.Draft{
		Rule: repeatedMainRule, Certainty: engine.Certain, Subject: string(word),
		Who: string(word), Outcome: "be the driver's first argument, and not its class",
		Detail: "the jar's manifest has Main-Class: " + s.driver.Main + ", so Hadoop takes no class from the command line",
	}
	if setting, isPath := s.takenForPath(word); isPath {
		d.Chain = []finding.Step{setting.Origin}
	} else if s.jvm.Quit != nil {
		d.Chain = []finding.Step{*s.jvm.Quit}
	} else {
		return nil
	}
	return []engine.Draft{d}
}
