package script

import (
	"slices"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// A refusal is the Extra of a failure that a tool raises by a rule of its own.
type refusal struct{ outcome, fix string }

// Refuse fails the running statement. Outcome follows "will", and fix may be empty.
func (s *Session) Refuse(kind link.Kind, subject, outcome, cause, fix string) {
	s.Call.Fail(&link.Failure{Kind: kind, Subject: subject, Detail: cause, Extra: refusal{outcome, fix}})
}

// RefuseClass fails a statement for the type of the class that it names.
func (s *Session) RefuseClass(class *link.Class, cause string) { s.RefuseName(class.String(), cause) }

// RefuseName is [Session.RefuseClass] for a name that stands for no class.
func (s *Session) RefuseName(name, cause string) {
	s.Refuse(refusedClass, name, "refuse "+name, cause, "")
}

// RefuseUndefined fails a statement for a variable that has no value.
func (s *Session) RefuseUndefined(name, cause string) {
	s.Refuse(UndefinedParameter, name, "stop at the undefined variable "+name, cause, "")
}

// DoubtUndefined reports a variable that has no value, unless something that was not seen gives it one.
func (s *Session) DoubtUndefined(name, cause, fix string) {
	s.report(engine.Draft{
		Rule: string(UndefinedParameter), Certainty: engine.Possible, Subject: name, Incomplete: true,
		Statement: "the variable " + name + " may be undefined", Detail: cause, Fixes: []finding.Fix{{Action: fix}},
	})
}

// GiveUp reports a file, a jar or a place in a script that could not be checked. Fix may be empty.
func (s *Session) GiveUp(subject, cause, fix string) {
	d := engine.Draft{
		Rule: uncheckedStatement, Certainty: engine.Possible, Subject: subject, Incomplete: true, Statement: subject + " was not checked", Detail: cause,
	}
	if fix != "" {
		d.Fixes = []finding.Fix{{Action: fix}}
	}
	s.report(d)
}

// Warn reports what is likely a mistake, and stops nothing.
func (s *Session) Warn(kind link.Kind, subject, statement, cause string) {
	s.report(engine.Draft{Rule: string(kind), Certainty: engine.Possible, Subject: subject, Statement: statement, Detail: cause})
}

func (s *Session) report(d engine.Draft) {
	d.Chain = slices.Clone(s.Submitter.Lead)
	if s.line.Where != "" {
		d.Chain = append(d.Chain, s.line)
	}
	s.analysis.Report(d)
}

func (k *check) explain(d *engine.Draft, byHadoop engine.Explainer) {
	if refused, found := d.Need.Extra.(refusal); found {
		d.Outcome = refused.outcome
		d.Because(engine.Text(d.Need.Detail))
		if refused.fix != "" {
			d.Fixes = []finding.Fix{{Action: refused.fix}}
		}
		d.Need = nil
		return
	}
	absent := d.Need.Class
	byHadoop.Explain(d)
	for i, cause := range d.Causes {
		if other, isHidden := cause.(engine.InOtherLoader); isHidden && other.Copy.Loader.Name == addedLoaderName {
			why := "which comes too late"
			if d.Need.User != nil && !slices.ContainsFunc(other.Copy.Loader.Entries, func(e link.Entry) bool { return e.Source == d.Need.User.Source }) {
				why = "where the jars of " + k.tool.Name + "'s own class path cannot see it"
			}
			d.Causes[i] = engine.Text(other.Copy.Source.Path + " has the class, but is " + other.Copy.Why + ", " + why)
		}
	}
	k.explainLateProvider(d)
	k.doubtAbsence(d, absent)
}

// RefuseAbsent fails a statement for a file that the tool will not find.
func (s *Session) RefuseAbsent(name, cause, fix string) {
	s.Refuse(absentFile, name, "not find "+name, cause, fix)
}
