package jdkmodel

import (
	"strings"

	"jarscan/resolve/internal/interp"
)

const (
	patternClass = "java/util/regex/Pattern"
	matcherClass = "java/util/regex/Matcher"
)

// matcher is the Native of a Matcher. That of a Pattern is a *regex.
type matcher struct{ *regex }

// The slots of a Matcher.
const (
	inputSlot = iota
	findsSlot // how often find has been called
	matchSlot // an object whose Native is the last match, or null
)

func addPatterns(t table) {
	t.add(stringClass, "matches", onText(1, func(s textCall) value { return matches(newRegex(s.words[0]), s.text) }))
	t.add(patternClass, "matches", onText(1, func(s textCall) value { return matches(newRegex(s.text), s.words[0]) }))
	t.add(stringClass, "split", onText(1, func(s textCall) value {
		return split(s.call, newRegex(s.words[0]), s.text, s.numberOr(0, 0))
	}))
	t.add(stringClass, "replaceAll replaceFirst", onText(2, func(s textCall) value {
		return replace(s.call, newRegex(s.words[0]), s.text, s.words[1])
	}))
	t.add(patternClass, "quote", onText(0, func(s textCall) value { return newText(s.call, quote(s.text)) }))
	t.add(patternClass, "compile", compile)
	t.add(patternClass, "split", on(func(c *call, _ *interp.Object, r *regex) value {
		text, known := c.Arg(1).Text()
		if limit, limitKnown := intOf(c.Arg(2)); known && (limitKnown || len(c.Args) == 2) {
			return split(c, r, text, limit)
		}
		return interp.NonNull
	}))
	t.add(patternClass, "matcher", on(func(c *call, _ *interp.Object, r *regex) value {
		return reset(c, newObject(c, matcherClass, matcher{r}), c.Arg(1))
	}))
	addMatchers(t)
}

func quote(text string) string { return `\Q` + strings.ReplaceAll(text, `\E`, `\E\\E\Q`) + `\E` }

func compile(c *call) value {
	source, known := c.Arg(0).Text()
	flags, flagsKnown := intOf(c.Arg(1))
	for _, flag := range []struct {
		bit    int
		inline string
	}{{2, "(?i)"}, {8, "(?m)"}, {32, "(?s)"}} {
		if flags&flag.bit != 0 {
			source = flag.inline + source
			flags &^= flag.bit
		}
	}
	if !known || len(c.Args) > 1 && (!flagsKnown || flags != 0) {
		return c.Proceed().NotNull()
	}
	r := newRegex(source)
	if c.InOwnCode() && matches(r, "") == interp.Unknown { // it may be malformed
		mayRaise(c)
	}
	return newObject(c, patternClass, r).Value()
}

func matches(r *regex, text string) value {
	if found, known := r.matchAll(text); known {
		return interp.Bool(found != nil)
	}
	return interp.Unknown
}

func split(c *call, r *regex, text string, limit int) value {
	if parts, known := r.split(text, limit); known {
		return Strings(c, parts)
	}
	return interp.NonNull
}

func replace(c *call, r *regex, text, replacement string) value {
	limit := -1
	if c.Method.Name == "replaceFirst" {
		limit = 1
	}
	if result, known := r.replace(text, replacement, limit); known {
		return newText(c, result)
	}
	return interp.NonNull
}

func reset(c *call, o *interp.Object, input value) value {
	c.Store(o, inputSlot, input)
	c.Store(o, findsSlot, number(0))
	c.Store(o, matchSlot, interp.Null)
	return o.Value()
}

// onInput makes the model of a method of a matcher whose input is known.
func onInput(model func(c *call, o *interp.Object, r *regex, text string) value) interp.Model {
	return on(func(c *call, o *interp.Object, m matcher) value {
		input := c.Load(o, inputSlot)
		if text, known := input.Text(); known {
			return model(c, o, m.regex, text).UncertainLike(input)
		}
		return c.Proceed()
	})
}

// searchModel makes the model of a method that looks for a match, and keeps it.
func searchModel(search func(c *call, o *interp.Object, r *regex, text string) (found match, known bool)) interp.Model {
	return onInput(func(c *call, o *interp.Object, r *regex, text string) value {
		found, known := search(c, o, r, text)
		if !known || len(c.Args) > 1 {
			return c.Proceed()
		}
		c.Store(o, matchSlot, interp.Null)
		if found == nil {
			return interp.Bool(false)
		}
		c.Store(o, matchSlot, newObject(c, objectClass, found).Value())
		if c.Method.Name != "find" {
			c.Store(o, findsSlot, interp.Unknown) // the next find goes on from this match
		}
		return interp.Bool(true)
	})
}

func addMatchers(t table) {
	t.add(matcherClass, "reset", on(func(c *call, o *interp.Object, _ matcher) value {
		if len(c.Args) == 1 {
			return reset(c, o, c.Load(o, inputSlot))
		}
		return reset(c, o, c.Arg(1))
	}))
	t.add(matcherClass, "matches", searchModel(func(_ *call, _ *interp.Object, r *regex, text string) (match, bool) { return r.matchAll(text) }))
	t.add(matcherClass, "lookingAt", searchModel(func(_ *call, _ *interp.Object, r *regex, text string) (match, bool) {
		found, known := r.find(text, 1)
		if len(found) == 0 || found[0][0] > 0 {
			return nil, known
		}
		return found[0], known
	}))
	t.add(matcherClass, "find", searchModel(func(c *call, o *interp.Object, r *regex, text string) (match, bool) {
		finds := c.Load(o, findsSlot)
		n, counted := intOf(finds)
		c.Store(o, findsSlot, plus(finds, 1))
		if !counted {
			return nil, false
		}
		found, known := r.find(text, n+1)
		if n >= len(found) {
			return nil, known
		}
		return found[n], known
	}))
	t.add(matcherClass, "replaceAll replaceFirst", onInput(func(c *call, o *interp.Object, r *regex, text string) value {
		replacement, known := c.Arg(1).Text()
		if !known {
			return c.Proceed()
		}
		c.Store(o, findsSlot, interp.Unknown)
		c.Store(o, matchSlot, interp.Unknown)
		return replace(c, r, text, replacement)
	}))
	addGroups(t)
}

func addGroups(t table) {
	t.add(matcherClass, "groupCount", on(func(_ *call, _ *interp.Object, m matcher) value {
		if m.part() == nil {
			return interp.Unknown
		}
		return number(m.part().NumSubexp())
	}))
	t.add(matcherClass, "group start end", onInput(func(c *call, o *interp.Object, r *regex, text string) value {
		found, matched := interp.NativeOf[match](c.Load(o, matchSlot))
		group, known := intOf(c.Arg(1))
		if name, named := c.Arg(1).Text(); named && matched && r.part() != nil {
			group, known = r.part().SubexpIndex(name), true
		}
		if !matched || !known && len(c.Args) > 1 || group < 0 || 2*group >= len(found) {
			mayRaise(c)
			return interp.Unknown
		}
		switch start, end := found[2*group], found[2*group+1]; {
		case c.Method.Name == "start":
			return indexAt(text, start)
		case c.Method.Name == "end":
			return indexAt(text, end)
		case start < 0 || end > len(text):
			return interp.Null
		default:
			return newText(c, text[start:end])
		}
	}))
}
