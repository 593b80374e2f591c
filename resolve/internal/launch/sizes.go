package launch

import (
	"fmt"
	"math/bits"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/engine"
)

const (
	kibibyte = 1 << 10
	mebibyte = 1 << 20
	gibibyte = 1 << 30
)

// A size is a number that an option has set.
type size struct {
	option, value string
	bytes         uint64
}

func (s size) String() string {
	if strings.HasPrefix(s.option, "-XX:") {
		return s.option + "=" + s.value
	}
	return s.option + s.value
}

// sizeOptions gives the flags that each option with a size sets. The JVM reads the -XX ones among
// them as strictly as the rest, even if it is told to ignore bad flags.
var sizeOptions = map[string][]string{
	"-Xmx": {"MaxHeapSize"}, "-mx": {"MaxHeapSize"}, "-XX:MaxHeapSize=": {"MaxHeapSize"},
	"-Xms": {"InitialHeapSize", "MinHeapSize"}, "-ms": {"InitialHeapSize", "MinHeapSize"},
	"-Xss": {"stack"}, "-ss": {"stack"}, "-Xmn": {"NewSize"},
	"-XX:MaxDirectMemorySize=": nil, "-XX:ReservedCodeCacheSize=": {"ReservedCodeCacheSize"},
}

func cutSizeOption(word string) (option, value string, found bool) {
	for option := range sizeOptions {
		if value, found := strings.CutPrefix(word, option); found {
			return option, value, true
		}
	}
	return "", "", false
}

func (f *flags) readSize(prefix, value string) *engine.Draft {
	option := strings.TrimSuffix(prefix, "=")
	bytes, ok := parseSize(value, f.release)
	for _, flag := range sizeOptions[prefix] {
		delete(f.sizes, flag)
		if ok {
			f.sizes[flag] = size{option, value, bytes}
		}
	}
	switch {
	case !ok:
		return notASize(option, value)
	case bytes == 0 && option == "-Xmn":
		return badValue(option, value, "above zero", "take it out")
	}
	return nil
}

// parseSize reads a whole number with an optional k, m, g or t.
func parseSize(text string, release int) (bytes uint64, ok bool) {
	digits := strings.ToLower(text)
	base := 10
	shift := 0
	if hexadecimal, found := strings.CutPrefix(digits, "0x"); found && release >= FirstModular {
		digits = hexadecimal
		base = 16
	}
	for i, unit := range []string{"k", "m", "g", "t"} {
		if number, found := strings.CutSuffix(digits, unit); found {
			digits = number
			shift = 10 * (i + 1)
			break
		}
	}
	number, err := strconv.ParseUint(digits, base, 64)
	return number << shift, err == nil && bits.LeadingZeros64(number) >= shift
}

func notASize(option, value string) *engine.Draft {
	if len(value) == 1 && strings.ContainsAny(value, "kmgtKMGT") {
		return new(Refusal(option, "the number before "+value+" is missing", "put it in; if a variable should hold it, set that variable"))
	}
	return badValue(option, value, "a whole number, with no unit but k, m, g or t", "write it as in 200, 1536m or 2g")
}

// checkSizes judges the sizes that are in force once every option has been read.
func (f *flags) checkSizes() []engine.Draft {
	// These are the bounds of x86-64 Linux; other processors need no less.
	leastHeap := uint64(2 * mebibyte)
	leastStack := uint64(136 * kibibyte)
	leastMetaspace := uint64(0)
	if f.release < FirstModular {
		leastHeap = mebibyte
		leastMetaspace = 256 * kibibyte
		leastStack = 228 * kibibyte
	}
	var drafts []engine.Draft
	for _, bound := range []struct {
		flag        string
		least, most uint64
		zeroIsUnset bool
	}{
		{flag: "MaxHeapSize", least: leastHeap},
		{flag: "InitialHeapSize", least: mebibyte, zeroIsUnset: true},
		{flag: "stack", least: leastStack, most: gibibyte, zeroIsUnset: true},
		{flag: "MaxMetaspaceSize", least: f.leastMetaspaceLimit()},
		{flag: "MetaspaceSize", least: leastMetaspace},
		{flag: "InitialCodeCacheSize", least: 4 * kibibyte},
		{flag: "ReservedCodeCacheSize", least: 160 * kibibyte, most: 2 * gibibyte},
	} {
		switch s, given := f.sizes[bound.flag]; {
		case !given, s.bytes == 0 && bound.zeroIsUnset:
		case s.bytes < bound.least:
			cause := fmt.Sprintf("%s is %d bytes, which is too small", s, s.bytes)
			drafts = append(drafts, Refusal(s.option, cause, "give a larger size, with a unit such as m"))
		case bound.most != 0 && s.bytes > bound.most:
			drafts = append(drafts, Refusal(s.option, s.String()+" is too large", fmt.Sprintf("give at most %dg", bound.most/gibibyte)))
		}
	}
	if drafts != nil {
		return drafts
	}
	return slices.Concat(f.heapOutOfOrder(), f.checkConstraints())
}

// leastMetaspaceLimit allows for the 8m that Java 8 to 11 set aside if they compress class pointers,
// as they do with any heap that is well below 32g.
func (f *flags) leastMetaspaceLimit() uint64 {
	if f.release <= 11 && f.sizes["MaxHeapSize"].bytes < 31*gibibyte && !f.isOff("UseCompressedOops") &&
		!f.isOff("UseCompressedClassPointers") && !f.isGiven("InitialBootClassLoaderMetaspaceSize") {
		return 8*mebibyte + 1
	}
	return 256*kibibyte + 1
}

func (f *flags) heapOutOfOrder() []engine.Draft {
	for _, pair := range [][2]string{{"InitialHeapSize", "MaxHeapSize"}, {"MinHeapSize", "MaxHeapSize"}, {"MinHeapSize", "InitialHeapSize"}} {
		if lower, upper := f.sizes[pair[0]], f.sizes[pair[1]]; upper.bytes != 0 && lower.bytes > upper.bytes {
			return []engine.Draft{misordered(lower, upper)}
		}
	}
	return nil
}
