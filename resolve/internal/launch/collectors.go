package launch

import (
	"slices"

	"jarscan/resolve/internal/engine"
)

// collectors lists the flags that select each garbage collector.
var collectors = [][]string{
	{"UseSerialGC"}, {"UseParallelGC", "UseParallelOldGC"}, {"UseConcMarkSweepGC", "UseParNewGC"},
	{"UseG1GC"}, {"UseZGC"}, {"UseShenandoahGC"}, {"UseEpsilonGC"},
}

// checkCollectors judges the choice of a collector once every option has been read.
func (f *flags) checkCollectors() []engine.Draft {
	var selected []string
	for _, names := range collectors {
		if at := slices.IndexFunc(names, func(name string) bool { return f.on[name] }); at >= 0 {
			selected = append(selected, "-XX:+"+names[at])
		}
	}
	_, namesDefault := f.on["UseG1GC"]
	switch {
	case len(selected) > 1:
		return []engine.Draft{Refusal(selected[0], selected[1]+" selects another garbage collector", "take one of them out")}
	case len(selected) == 0 && namesDefault && f.release >= FirstModular:
		return []engine.Draft{possibleRefusal("-XX:-UseG1GC", "it turns off the default collector of all but small machines", "select another collector")}
	}
	return nil
}
