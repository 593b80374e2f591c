package report

import (
	"encoding/xml"
	"fmt"
	"io"

	"jarscan/resolve/finding"
)

type junitSuites struct {
	XMLName xml.Name `xml:"testsuites"`
	junitCounts
	Suite junitSuite `xml:"testsuite"`
}

type junitCounts struct {
	Name     string `xml:"name,attr"`
	Tests    int    `xml:"tests,attr"`
	Failures int    `xml:"failures,attr"`
	Errors   int    `xml:"errors,attr"`
}

type junitSuite struct {
	junitCounts
	Skipped int         `xml:"skipped,attr"`
	Cases   []junitCase `xml:"testcase"`
}

type junitCase struct {
	Class   string        `xml:"classname,attr"`
	Name    string        `xml:"name,attr"`
	Failure *junitOutcome `xml:"failure"`
	Error   *junitOutcome `xml:"error"`
	Skipped *junitOutcome `xml:"skipped"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitOutcome struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr,omitempty"`
	Text    string `xml:",chardata"`
}

// JUnit writes a report as JUnit XML. A finding that fails the check is a failure, what was not
// checked is an error, and a warning or an ignored finding is skipped: GitLab shows no text for a case that passes.
func JUnit(w io.Writer, r *finding.Report) error {
	suite := junitSuite{junitCounts: junitCounts{Name: "jarscan"}, Skipped: len(r.Ignored)}
	if r.Verdict == finding.Pass {
		suite.Cases = []junitCase{{Class: "jarscan", Name: "loads its classes", Output: "Checked against " + Safe(r.Against) + "."}}
	}
	for _, f := range r.Findings {
		if f.Severity != finding.Note || f.Incomplete {
			suite.add(f, r.Fails(f))
		}
	}
	for _, f := range r.Ignored {
		suite.Cases = append(suite.Cases, junitCase{Class: "jarscan." + f.Rule, Name: Safe(f.Subject), Skipped: &junitOutcome{Message: Safe(f.Reason)}})
	}
	numberNamesakes(suite.Cases)
	suite.Tests = len(suite.Cases)
	text, err := xml.MarshalIndent(junitSuites{junitCounts: suite.junitCounts, Suite: suite}, "", "  ")
	if err != nil {
		return err
	}
	_, err = io.WriteString(w, xml.Header+string(text)+"\n")
	return err
}

// numberNamesakes makes each case's name its own, since GitLab keeps only one of those that share a name.
func numberNamesakes(cases []junitCase) {
	seen := map[[2]string]int{}
	for i, c := range cases {
		name := [2]string{c.Class, c.Name}
		if seen[name]++; seen[name] > 1 {
			cases[i].Name += fmt.Sprintf(" (%d)", seen[name])
		}
	}
}

func (s *junitSuite) add(f finding.Finding, fails bool) {
	p := &page{verbose: true}
	p.finding(f)
	c := junitCase{Class: "jarscan." + f.Rule, Name: Safe(f.Subject)}
	switch outcome := (&junitOutcome{Message: Safe(f.Message), Type: Safe(f.Throws), Text: p.text.String()}); {
	case fails:
		c.Failure = outcome
		s.Failures++
	case f.Incomplete:
		c.Error = outcome
		s.Errors++
	default:
		c.Skipped = &junitOutcome{Message: "warning: " + outcome.Message, Text: outcome.Text}
		s.Skipped++
	}
	s.Cases = append(s.Cases, c)
}
