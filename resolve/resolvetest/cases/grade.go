package cases

import "jarscan/resolve/finding"

// A Grade says what a report was worth to someone about to make the launch.
type Grade string

// The grades of a launch that fails.
const (
	Caught  Grade = "error"   // an error names the failure
	Warned  Grade = "warned"  // only a warning does
	Stopped Grade = "stopped" // nothing does, but the check does not pass
	Silent  Grade = "silent"
)

// The grades of a launch that works.
const (
	Passed     Grade = "pass"
	Incomplete Grade = "incomplete"
	FalseError Grade = "false error"
)

// Grade holds a report against the record.
func (l Launch) Grade(report *finding.Report) Grade {
	switch agreement := l.compare(report); {
	case !l.Fails && agreement == Agrees:
		return Passed
	case !l.Fails && report.Verdict == finding.Incomplete:
		return Incomplete
	case !l.Fails:
		return FalseError
	case agreement == Agrees:
		return Caught
	case agreement == OnlyWarns:
		return Warned
	case report.Verdict != finding.Pass:
		return Stopped
	}
	return Silent
}
