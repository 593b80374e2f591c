//go:build unix

package main

import "testing"

func TestMedian(t *testing.T) {
	for want, values := range map[float64][]float64{7: {7}, 2: {9, 1, 2}, 3: {9, 4, 1, 2}} {
		if got := median(values); got != want {
			t.Errorf("median(%v) = %v, want %v", values, got, want)
		}
	}
}

func TestTargets(t *testing.T) {
	for target, want := range map[target]bool{
		{}: true, {ratio: 0.5}: true, {ratio: 0.4}: false, {limit: 51}: true, {limit: 50}: false,
	} {
		if got := (row{own: 50, peer: 100, target: target}).met(); got != want {
			t.Errorf("50 against 100, with target %v: met = %v, want %v", target, got, want)
		}
	}
}

func TestUnexpectedExitIsNotMeasured(t *testing.T) {
	var s samples
	if err := s.add(command{args: []string{"false"}}); err == nil || len(s.seconds) > 0 {
		t.Errorf("a failed command gave error %v and samples %v", err, s)
	}
	if err := s.add(command{args: []string{"false"}, exit: 1}); err != nil || len(s.seconds) != 1 {
		t.Errorf("an expected exit gave error %v and samples %v", err, s)
	}
}
