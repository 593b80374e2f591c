package preflight_test

import (
	"context"
	"fmt"
	"log"
	"strings"
	"time"

	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// sample holds job.jar, which needs lib/text.jar.
const sample = "../../testdata/sample"

func ExampleCheck() {
	options := request.Options{Target: "job.jar", Dir: sample, Platform: "hadoop-3.3"}
	report, err := preflight.Check(options, preflight.Policy{})
	if err != nil {
		log.Fatal(err)
	}
	for _, f := range report.Findings {
		if f.IsError() {
			fmt.Println(f.Rule, f.Subject)
		}
	}
	fmt.Println(report.Verdict)
	// Output:
	// missing-class text.Words
	// fail
}

func ExampleCheckContext() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Minute)
	defer cancel()
	options := request.Options{Target: "job.jar", Libs: []string{"lib"}, Dir: sample, Platform: "hadoop-3.3"}
	report, err := preflight.CheckContext(ctx, options, preflight.Policy{})
	if err != nil {
		fmt.Println(err) // context.DeadlineExceeded, if the time ran out
		return
	}
	fmt.Println(report.Verdict)
	// Output: pass
}

func ExampleExplain() {
	text := strings.NewReader(`Exception in thread "main" java.lang.NoClassDefFoundError: text/Shout`)
	explanation, err := preflight.Explain(text)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(explanation.Findings[0].Rule, explanation.Findings[0].Subject)
	// Output: missing-class text.Shout
}
