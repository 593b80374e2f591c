package spark

import (
	"maps"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
)

const (
	memory = "memory"

	driverMemoryVariable   = "SPARK_DRIVER_MEMORY"
	executorMemoryVariable = "SPARK_EXECUTOR_MEMORY"
	// anyMemoryVariable is the deprecated default for both.
	anyMemoryVariable = "SPARK_MEM"

	mebibyte = 1 << 20
	// leastHeap is what a SparkContext insists on.
	leastHeap = 450 * mebibyte
)

var memoryVariables = []string{driverMemoryVariable, executorMemoryVariable, anyMemoryVariable}

var sizePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^(\d+)(?:(b)|([kmgtp])b?)?$`) })

// parseSize reads a size as Spark does, in bytes. A bare number counts units of the given size.
// It gives zero for a malformed one.
func parseSize(text string, unit int64) int64 {
	match := sizePattern().FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if match == nil {
		return 0
	}
	if suffix := match[2] + match[3]; suffix != "" {
		unit = 1 << (10 * strings.Index("bkmgtp", suffix))
	}
	count, err := strconv.ParseInt(match[1], 10, 64)
	if err != nil || count > math.MaxInt64/unit {
		return 0
	}
	return count * unit
}

// An amount of memory or cores comes from an option, else a setting, else a variable.
type amount struct{ option, key, variable string }

var (
	driverMemory   = amount{"--driver-memory", keyOf(driverName, memory), driverMemoryVariable}
	executorMemory = amount{"--executor-memory", keyOf(executorName, memory), executorMemoryVariable}
)

// find gives an amount's value, and the option, key or variable that holds it. That is empty if none does.
func (b *builder) find(a amount) (value, name string) {
	if value, given := b.submission.last(a.option); given {
		return value, a.option
	}
	if stored, isSet := b.settings[a.key]; isSet {
		return stored.value, a.key
	}
	if value := b.getenv(a.variable); value != "" && b.host == nil {
		return value, a.variable
	}
	return "", ""
}

// readMemory refuses a malformed size, and hands the others on as settings.
func (b *builder) readMemory() {
	for _, a := range []amount{driverMemory, executorMemory} {
		switch value, name := b.find(a); {
		case name == "":
		case parseSize(value, 1) == 0 && !b.isUnresolved(value):
			b.refuseSize(name)
		case a == driverMemory || !b.settings.isOnThisMachine():
			b.settings[a.key] = setting{value, finding.Step{Where: name}}
		}
	}
}

func (b *builder) refuseSize(name string) {
	b.refuse(name, "it is not a size: a whole number above zero, and a unit", "write it as 2g or 1536m")
}

// checkCounts refuses what SparkSubmitArguments.validateSubmitArguments does.
func (b *builder) checkCounts() {
	counts := []amount{
		{option: "--executor-cores", key: "spark.executor.cores", variable: "SPARK_EXECUTOR_CORES"},
		{option: "--total-executor-cores", key: "spark.cores.max"},
	}
	if b.spark.atLeast(3, 0) {
		counts = append(counts, amount{option: "--driver-cores", key: "spark.driver.cores"})
	}
	if !b.settings.isTrue("spark.dynamicAllocation.enabled") {
		counts = append(counts, amount{option: "--num-executors", key: "spark.executor.instances"})
	}
	for _, a := range counts {
		value, name := b.find(a)
		if count, err := strconv.ParseInt(value, 10, 32); name != "" && (err != nil || count <= 0) && !b.isUnresolved(value) {
			b.refuse(name, "it is not a whole number above zero", "correct it")
		}
	}
}

// checkLeastMemory refuses what a new SparkContext does, which takes the executors' bare number for bytes.
func (b *builder) checkLeastMemory(driver *engine.Process, s settings) {
	keys := slices.Concat(slices.Collect(maps.Keys(s)), slices.Collect(maps.Keys(driver.Properties)))
	if slices.ContainsFunc(keys, func(key string) bool { return texts.HasAnyPrefix(key, "spark.testing", "spark.memory.useLegacyMode") }) {
		return // these lift the limit
	}
	refuse := func(key string) {
		b.refuse(key, "Spark needs at least 450m, and takes a number with no unit for bytes", "give more, with a unit, as in 2g")
	}
	if stored, isSet := s[executorMemory.key]; isSet && b.isLiteral(stored.value) && parseSize(stored.value, 1) < leastHeap {
		refuse(executorMemory.key)
	}
	if size := b.heapOf(driverName, b.settings); size != "" && parseSize(size, 1) < leastHeap &&
		!strings.Contains(driver.Getenv("_JAVA_OPTIONS"), "-Xmx") {
		refuse(driverMemory.key)
	}
}

// heapOf gives what Spark puts after -Xmx for one of its JVMs, or "" if that is not known.
func (b *builder) heapOf(process string, s settings) string {
	value := "1g"
	unit := int64(1)
	switch {
	case process == yarnMasterName:
		value = "512m"
		unit = mebibyte
	case s.isOnCluster(process) && (s.isOnYARN() || s.isOnKubernetes()):
		unit = mebibyte
	case b.host != nil && !s.isOnCluster(process):
		return "" // its JVM has started already
	case b.getenv(anyMemoryVariable) != "":
		value = b.getenv(anyMemoryVariable)
	}
	if stored, isSet := s[keyOf(process, memory)]; isSet {
		value = stored.value
	} else if b.host != nil {
		return "" // its server may have defaults of its own
	}
	switch {
	case !b.isLiteral(value) || parseSize(value, unit) == 0:
		return ""
	case !s.isOnCluster(process):
		return b.spark.asPassed(value) // as it is written, though the JVM knows fewer units than Spark
	}
	return strconv.FormatInt(parseSize(value, unit)/mebibyte, 10) + "m"
}
