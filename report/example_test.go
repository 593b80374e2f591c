package report_test

import (
	"log"
	"os"

	"jarscan/report"
	"jarscan/resolve/finding"
)

func ExampleTerminal_Check() {
	// preflight.Check gives such a result, and so does decoding the output of check --format json.
	result := &finding.Report{
		Verdict: finding.Fail,
		Against: "Java 17",
		Findings: []finding.Finding{{
			Rule:     "missing-class",
			Severity: finding.Error,
			Message:  "main will throw NoClassDefFoundError: text.Shout",
			Cause:    "no jar on the class path has it",
			Fixes:    []finding.Fix{{Action: "add text.jar to the class path"}},
		}},
	}
	if err := (report.Terminal{Width: 72}).Check(os.Stdout, result, false); err != nil {
		log.Fatal(err)
	}
	// Output:
	// error: main will throw NoClassDefFoundError: text.Shout  [missing-class]
	//   cause      no jar on the class path has it
	//   fix        add text.jar to the class path
	//
	// FAIL: 1 error. Checked against Java 17.
}
