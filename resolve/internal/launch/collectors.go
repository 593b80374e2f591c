package launch

import (
	"cmp"
	"slices"

	"jarscan/resolve/internal/engine"
)

const (
	serialGC   = "UseSerialGC"
	parallelGC = "UseParallelGC"
	cmsGC      = "UseConcMarkSweepGC"
	g1GC       = "UseG1GC"
	zGC        = "UseZGC"
)

// collectors lists the flags that select each garbage collector. The first stands for the collector.
var collectors = [][]string{
	{serialGC}, {parallelGC, "UseParallelOldGC"}, {cmsGC, "UseParNewGC"}, {g1GC}, {zGC}, {"UseShenandoahGC"}, {"UseEpsilonGC"},
}

// collector is empty if the choice is left to the JVM.
func (f *flags) collector() string {
	for _, names := range collectors {
		if slices.ContainsFunc(names, f.isOn) {
			return names[0]
		}
	}
	return ""
}

// under keeps a draft that holds only for some collectors. The JVM's own choice depends on the machine.
func (f *flags) under(draft *engine.Draft, some ...string) *engine.Draft {
	usual := g1GC
	if f.release < FirstModular {
		usual = parallelGC
	}
	if draft == nil || !slices.Contains(some, cmp.Or(f.collector(), usual)) {
		return nil
	}
	if f.collector() == "" {
		draft.Certainty = engine.Possible
		draft.Detail += ", which stops the default collector of all but small machines"
	}
	return draft
}

// checkCollectors judges the choice of a collector once every option has been read.
func (f *flags) checkCollectors() []engine.Draft {
	var selected []string
	for _, names := range collectors {
		if at := slices.IndexFunc(names, f.isOn); at >= 0 {
			selected = append(selected, "-XX:+"+names[at])
		}
	}
	switch {
	case len(selected) > 1:
		return []engine.Draft{Refusal(selected[0], selected[1]+" selects another garbage collector", "take one of them out")}
	case len(selected) == 0 && f.isOff(g1GC) && f.release >= FirstModular:
		return []engine.Draft{possibleRefusal("-XX:-UseG1GC", "it turns off the default collector of all but small machines", "select another collector")}
	}
	return nil
}
