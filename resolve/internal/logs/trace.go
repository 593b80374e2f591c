package logs

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// Frame is one line of a stack trace.
type Frame struct {
	Class, Method string
	File          string
	Line          int
}

const (
	maxFrames = 8
	// frame allows for a loader's and a module's name before the class.
	frame = `\bat +(?:[\w.@-]*/)*(NAME(?:\.NAME)*)\.(NAME|<init>|<clinit>|) ?\((?:([\w$-]+\.\w+)(?::(\d+))?|Native Method|Unknown Source)`
)

var (
	anyFrame        = lazy(frame)
	frameLine       = lazy(`^` + frame)
	startsWithFrame = lazy(`^:?[ \t]*\n?.{0,60}?` + frame)
)

// framesIn lists the frames of the first throwable in a text, without those of the JDK and of loaders.
func framesIn(trace string) []Frame {
	trace, _, _ = strings.Cut(trace, "Caused by")
	var frames []Frame
	for len(frames) < maxFrames {
		m := anyFrame().FindStringSubmatch(trace)
		if m == nil {
			break
		}
		_, trace, _ = strings.Cut(trace, m[0])
		if root, _, _ := strings.Cut(m[1], "."); !slices.Contains([]string{"java", "jdk", "sun"}, root) && !strings.HasSuffix(m[1], "ClassLoader") {
			line, _ := strconv.Atoi(m[4])
			frames = append(frames, Frame{Class: m[1], Method: m[2], File: m[3], Line: line})
		}
	}
	return frames
}

// traceFrom is the rest of a trace: it ends at a line that is neither a frame nor a cause.
func traceFrom(text []byte) []byte {
	size := len(firstLine(text))
	inDetails := false
	for line := range bytes.Lines(text[min(size+1, len(text)):]) {
		switch {
		case containsAny(line, "at ") && containsAny(line, "("), containsAny(line, "Caused by", " more", "frames omitted"):
			inDetails = false
		case containsAny(line, "Exception Details"):
			inDetails = true
		case !inDetails && len(bytes.TrimSpace(line)) > 0:
			return text[:size]
		}
		size += len(line)
	}
	return text
}

func containsAny(text []byte, words ...string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(text, []byte(word)) })
}
