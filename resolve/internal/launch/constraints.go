package launch

import (
	"fmt"
	"slices"

	"jarscan/resolve/internal/engine"
)

// checkConstraints judges the flags that depend on others, once every option has been read.
func (f *flags) checkConstraints() []engine.Draft {
	const firstWithLargeG1, lastWithOrderedThreads = 17, 17
	isJava8 := f.release < FirstModular
	// From Java 9, the parallel collector widens whichever of these ratios is not given.
	widensRatios := !isJava8 && f.collector() == parallelGC && (!f.isGiven("MinHeapFreeRatio") || !f.isGiven("MaxHeapFreeRatio"))
	var drafts []engine.Draft
	for _, constraint := range []struct {
		applies bool
		breach  *engine.Draft
	}{
		{true, f.outOfOrder("InitialCodeCacheSize", "ReservedCodeCacheSize")},
		{true, f.outOfOrder("MinMetaspaceFreeRatio", "MaxMetaspaceFreeRatio")},
		{!widensRatios, f.outOfOrder("MinHeapFreeRatio", "MaxHeapFreeRatio")},
		{isJava8, f.outOfOrder("InitialTenuringThreshold", "MaxTenuringThreshold")},
		{true, f.under(f.below("NewRatio", 1), serialGC, parallelGC, cmsGC)},
		{isJava8, f.under(f.above("InitiatingHeapOccupancyPercent", 100), g1GC)},
		{f.hasBothCompilers(), f.below("CICompilerCount", 2)},
		{!f.isOff("UseParNewGC"), f.under(f.below("ParallelGCThreads", 1), parallelGC, cmsGC, g1GC, zGC)},
		{f.release <= lastWithOrderedThreads, f.under(f.outOfOrder("ConcGCThreads", "ParallelGCThreads"), g1GC)},
		{f.release >= firstWithLargeG1, f.under(f.below("MaxHeapSize", 2*mebibyte+1), g1GC)},
		{true, f.under(f.outOfOrder("G1NewSizePercent", "G1MaxNewSizePercent"), g1GC)},
		{true, f.under(f.outOfOrder("MaxGCPauseMillis", "GCPauseIntervalMillis"), g1GC)},
		{true, f.under(f.below("MaxGCPauseMillis", 1), g1GC)},
		{true, f.checkAlignment()},
		{true, f.checkMemoryTracking()},
	} {
		if constraint.applies && constraint.breach != nil {
			drafts = append(drafts, *constraint.breach)
		}
	}
	return drafts
}

func (f *flags) checkAlignment() *engine.Draft {
	if s, given := f.sizes["ObjectAlignmentInBytes"]; given && !slices.Contains([]uint64{8, 16, 32, 64, 128, 256}, s.bytes) {
		return badValue(s.option, s.value, "a power of two from 8 to 256", "give 8, 16 or 32")
	}
	return nil
}

func (f *flags) checkMemoryTracking() *engine.Draft {
	if value, given := f.last["NativeMemoryTracking"]; given && !slices.Contains([]string{"off", "summary", "detail"}, value) {
		return badValue("-XX:NativeMemoryTracking", value, "off, summary or detail", "give one of those")
	}
	return nil
}

// defaults has the values that bound another flag, and are the same on every machine.
var defaults = map[string]string{
	"InitialCodeCacheSize": "2496k", "MinHeapFreeRatio": "40", "MaxHeapFreeRatio": "70", "MinMetaspaceFreeRatio": "40", "MaxMetaspaceFreeRatio": "70",
	"G1NewSizePercent": "5", "G1MaxNewSizePercent": "60",
}

// inForce is the value of a flag, if that is known.
func (f *flags) inForce(name string) (s size, known bool) {
	if s, known = f.sizes[name]; known || f.isGiven(name) {
		return s, known
	}
	bytes, known := parseSize(defaults[name], f.release)
	return size{"-XX:" + name, defaults[name] + " (the default)", bytes}, known
}

func (f *flags) outOfOrder(lowerName, upperName string) *engine.Draft {
	lower, lowerKnown := f.inForce(lowerName)
	upper, upperKnown := f.inForce(upperName)
	if !lowerKnown || !upperKnown || lower.bytes <= upper.bytes {
		return nil
	}
	draft := misordered(lower, upper)
	if !f.isGiven(lowerName) {
		draft = Refusal(upper.option, draft.Detail, draft.Fixes[0].Action)
	}
	return &draft
}

func misordered(lower, upper size) engine.Draft {
	return Refusal(lower.option, fmt.Sprintf("%s is more than %s", lower, upper), "lower "+lower.option+", or raise "+upper.option)
}

func (f *flags) below(name string, least uint64) *engine.Draft {
	if s, given := f.sizes[name]; given && s.bytes < least {
		return new(Refusal(s.option, s.String()+" is too small", "raise it, or take it out"))
	}
	return nil
}

func (f *flags) above(name string, most uint64) *engine.Draft {
	if s, given := f.sizes[name]; given && s.bytes > most {
		return new(Refusal(s.option, s.String()+" is too large", "lower it, or take it out"))
	}
	return nil
}

// hasBothCompilers reports whether nothing turns off one of the two compilers, each of which needs a thread.
func (f *flags) hasBothCompilers() bool {
	return !f.isOff("TieredCompilation") && !f.isOff("UseCompiler") &&
		!slices.ContainsFunc([]string{"TieredStopAtLevel", "CompilationMode", "NeverActAsServerClassMachine"}, f.isGiven)
}
