package launch

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
)

// flags follows the -XX flags of one JVM, and the -X options that stand for some of them.
type flags struct {
	release int
	// lenient is set by -XX:+IgnoreUnrecognizedVMOptions, wherever it stands.
	lenient bool
	on      map[string]bool
	sizes   map[string]size
	// last holds the last value that is written for each flag, sound or not.
	last map[string]string
}

func newFlags(release int, words []string) *flags {
	f := &flags{release: release, on: map[string]bool{}, sizes: map[string]size{}, last: map[string]string{}}
	for _, word := range words {
		if flag, isFlag := parseFlag(word); isFlag {
			f.last[flag.name] = flag.value
			if flag.name == "IgnoreUnrecognizedVMOptions" {
				f.lenient = flag.sign == "+"
			}
		}
		for option, name := range aliases {
			if strings.HasPrefix(word, option) {
				f.last[name] = word
			}
		}
	}
	return f
}

// aliases gives the flags that some -X options set, to values that are not followed.
var aliases = map[string]string{"-Xminf": "MinHeapFreeRatio", "-Xmaxf": "MaxHeapFreeRatio", "-Xint": "TieredStopAtLevel"}

func (f *flags) isGiven(name string) bool {
	_, given := f.last[name]
	return given
}

func (f *flags) isOn(name string) bool { return f.on[name] }

func (f *flags) isOff(name string) bool {
	on, given := f.on[name]
	return given && !on
}

// A flagWord is -XX:+Name, -XX:-Name or -XX:Name=value.
type flagWord struct {
	sign, name, value string
	hasValue          bool
}

func parseFlag(word string) (flag flagWord, isFlag bool) {
	text, isFlag := strings.CutPrefix(word, "-XX:")
	if texts.HasAnyPrefix(text, "+", "-") {
		flag.sign, text = text[:1], text[1:]
	}
	flag.name, flag.value, flag.hasValue = strings.Cut(text, "=")
	flag.name = strings.TrimSuffix(flag.name, ":") // Name:=value replaces a list
	return flag, isFlag
}

func (w flagWord) option() string { return "-XX:" + w.sign + w.name }

// read takes in one option, and gives a draft if the JVM may refuse it.
func (f *flags) read(word string) *engine.Draft {
	if option, value, isSize := cutSizeOption(word); isSize {
		return f.readSize(option, value)
	}
	flag, isFlag := parseFlag(word)
	switch {
	case !isFlag, texts.HasAnyPrefix(flag.name, "StartFlightRecording", "FlightRecorderOptions", "VMOptionsFile", "Flags"):
		return nil // these have a syntax of their own
	case historyOf(flag.name) == nil:
		return f.unknown(flag)
	}
	return f.readKnown(flag)
}

// readKnown refuses a flag on a release that the table lacks only if those on both sides do.
func (f *flags) readKnown(flag flagWord) *engine.Draft {
	history := historyOf(flag.name)
	var drafts []*engine.Draft
	hasEffect := true
	for _, release := range recordedAround(f.release) {
		drafts = append(drafts, f.check(flag, history, release))
		kind := history.at(release).kind
		hasEffect = hasEffect && kind != "" && kind != "obsolete"
	}
	if !slices.Contains(drafts, nil) {
		delete(f.sizes, flag.name)
		return drafts[0]
	}
	if hasEffect {
		f.on[flag.name] = flag.sign == "+"
		if bytes, ok := parseSize(flag.value, f.release); ok && flag.name == "ThreadStackSize" {
			f.sizes["stack"] = size{flag.option(), flag.value, min(bytes, mebibyte) * kibibyte} // only -Xss is held to 1g on Java 8
		} else if ok {
			f.sizes[flag.name] = size{flag.option(), flag.value, bytes}
		}
	}
	return nil
}

func (f *flags) check(flag flagWord, history flagHistory, release int) *engine.Draft {
	spec := history.at(release)
	switch {
	case spec.kind == "obsolete", f.lenient && spec.kind == "":
		return nil
	case spec.kind == "":
		return f.absent(flag, history)
	}
	draft := cmp.Or(f.locked(flag, spec), spec.malformed(flag, release))
	switch isJava8 := release < FirstModular; {
	case draft != nil && f.lenient && isJava8:
		return nil
	case draft != nil:
		return draft
	case isJava8 && flag.value != f.last[flag.name]: // it checks only the value that is left in force
		return nil
	}
	return spec.outOfRange(flag, release)
}

func (f *flags) locked(flag flagWord, spec flagSpec) *engine.Draft {
	unlock := map[string]string{"experimental": "UnlockExperimentalVMOptions", "diagnostic": "UnlockDiagnosticVMOptions"}[spec.access]
	if unlock != "" && unlock != flag.name && !f.on[unlock] {
		return new(Refusal(flag.option(), fmt.Sprintf("it is %s in Java %d", spec.access, f.release), "put -XX:+"+unlock+" before it"))
	}
	return nil
}

func (f *flags) absent(flag flagWord, history flagHistory) *engine.Draft {
	draft := Refusal(flag.option(), fmt.Sprintf("it was dropped after Java %d", history[len(history)-1].last), "take it out")
	if history[len(history)-1].last > f.release {
		draft.Detail = fmt.Sprintf("Java %d does not have it yet", f.release)
		if strings.Contains(flag.name, "Shenandoah") || strings.Contains(flag.name, "JVMCI") {
			draft = possibleRefusal(flag.option(), fmt.Sprintf("only some vendors' builds of Java %d have it", f.release), "try it on the real JVM")
		}
	}
	return &draft
}

// unknown judges a flag that no recorded release lists. Some vendor's build may have it.
func (f *flags) unknown(flag flagWord) *engine.Draft {
	switch spelling := spellingOf(flag.name); {
	case f.lenient, lifetimeOf(flag.option()) != nil:
		return nil
	case spelling != "":
		return new(Refusal(flag.option(), "letter case counts in a flag's name", "spell it "+spelling))
	}
	return new(possibleRefusal(flag.option(), "OpenJDK has no such flag, though another build may", "correct its name, or take it out"))
}

var decimal = regexp.MustCompile(`^-?\d+\.\d+$`)

// malformed checks a flag's sign or value.
func (s flagSpec) malformed(flag flagWord, release int) *engine.Draft {
	switch {
	case s.kind == "bool" && (flag.sign == "" || flag.hasValue):
		return new(Refusal(flag.option(), "it is a switch, with a sign and no value", "write -XX:+"+flag.name+" or -XX:-"+flag.name))
	case s.kind != "bool" && (flag.sign != "" || !flag.hasValue):
		return new(Refusal(flag.option(), "it takes a value and no sign", "write -XX:"+flag.name+"=VALUE"))
	case s.kind == "bool" || s.kind == "string":
		return nil
	case s.kind == "double" && release < FirstModular && !decimal.MatchString(flag.value):
		return badValue(flag.option(), flag.value, "a number with a decimal point, as Java 8 wants", "write it as in 75.0")
	}
	switch _, ok := s.parse(flag.value, release); {
	case !ok && s.kind == "double":
		return badValue(flag.option(), flag.value, "a number", "write it as in 75.0")
	case !ok:
		return notASize(flag.option(), flag.value)
	}
	return nil
}

func (s flagSpec) outOfRange(flag flagWord, release int) *engine.Draft {
	switch number, isNumber := s.parse(flag.value, release); {
	case !isNumber, s.least <= number && number <= s.most:
		return nil
	case math.IsInf(s.most, 1):
		return badValue(flag.option(), flag.value, fmt.Sprintf("at least %.12g", s.least), "give a larger value")
	}
	return badValue(flag.option(), flag.value, fmt.Sprintf("between %.12g and %.12g", s.least, s.most), "give a value in that range")
}

func (s flagSpec) parse(value string, release int) (number float64, ok bool) {
	if number, err := strconv.ParseFloat(value, 64); s.kind == "double" && err == nil {
		return number, true
	}
	if digits, negative := strings.CutPrefix(value, "-"); negative && s.kind == "signed" {
		magnitude, ok := parseSize(digits, release)
		return -float64(magnitude), ok
	}
	magnitude, ok := parseSize(value, release)
	return float64(magnitude), ok
}

// plainValue matches the values that are shown. A misplaced quote can put a secret in any other.
var plainValue = regexp.MustCompile(`^[\w.,%+=-]{1,24}$`)

// badValue is the draft for a value that is not what is wanted.
func badValue(option, value, wanted, fix string) *engine.Draft {
	switch {
	case hasVariable(value):
		return unexpanded(option)
	case value == "":
		return new(Refusal(option, "it lacks its value", fix))
	case plainValue.MatchString(value):
		return new(Refusal(option, value+" is not "+wanted, fix))
	}
	return new(Refusal(option, "its value is not "+wanted, fix))
}
