//go:build conformance

package linkjudge

import (
	"flag"
	"strings"
	"testing"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/link/linktest"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first generated program")
	count     = flag.Uint64("programs", 1500, "how many programs to generate")
)

func generate(split bool) (programs []linktest.Program) {
	for seed := *firstSeed; seed < *firstSeed+*count; seed++ {
		programs = append(programs, linktest.Generate(linktest.Recipe{Seed: seed, Changes: int(seed % 6), Split: split && seed%5 == 0}))
	}
	return programs
}

func TestLinkerOnGeneratedHierarchies(t *testing.T) {
	j, programs := newJudge(t), generate(true)
	questions := write(t, programs)
	for _, release := range jdk.Releases() {
		java, outcomes := api(release), map[string]int{}
		for i, real := range j.ask(t, release, questions) {
			outcomes[strings.Fields(real)[0]]++
			if predicted := linktest.Outcome(programs[i].Run(java)); predicted != real {
				t.Errorf("Java %d: predicted %s, really %s, for seed %d:\n%s", release, predicted, real, *firstSeed+uint64(i), programs[i])
			}
		}
		t.Logf("Java %d: %v", release, outcomes)
	}
}
