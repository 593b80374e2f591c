//go:build conformance

package main

import (
	"slices"
	"testing"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

func TestPredictions(t *testing.T) {
	jarscan := cases.Predicted(cases.InProcess)
	for _, glob := range []string{"signed-*", "language-*", "hadoop-*", "yarn-*", "spark-*", "spring-*", "hive-*", "pig-*"} {
		t.Run(glob, func(t *testing.T) {
			results := artifacts.Must(cases.Judge(launches(glob), jarscan))
			wantAgreement(t, slices.DeleteFunc(results, cases.Result.Acceptable))
		})
	}
}

// In a real library, a failure may hang on data that no analysis can see; then a warning will do.
func TestPredictionsOnRealLibraries(t *testing.T) {
	const recall = 0.85
	jarscan := cases.Predicted(cases.InProcess)
	all := launches("real-*")
	apart := artifacts.Must(cases.Judge(all, jarscan))
	for _, r := range apart {
		if r.Agreement != cases.Agrees {
			t.Log(r)
		}
	}
	if score := cases.ScoreOf(apart); !score.Meets(recall) {
		t.Errorf("scored %v", score)
	}

	for i, merged := range artifacts.Must(cases.Judge(all, cases.Merged(jarscan))) {
		if merged.Agreement != apart[i].Agreement {
			t.Errorf("with separate jars the prediction %s; with one fat jar:\n%v", apart[i].Agreement, merged)
		}
	}
}
