package main

import (
	"testing"

	"jarscan/resolve/resolvetest/cases"
)

const testdata = "../../../testdata"

func TestEveryCaseParses(t *testing.T) {
	if _, err := cases.Load(testdata+"/cases", "*"); err != nil {
		t.Error(err)
	}
}

func wantAgreement(t *testing.T, results []cases.Result) {
	t.Helper()
	for _, r := range results {
		if r.Agreement != cases.Agrees {
			t.Error(r)
		}
	}
}
