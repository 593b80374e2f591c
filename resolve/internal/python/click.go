package python

import (
	"slices"
	"strings"
)

// addClick models the decorators that give a command its options. Those of a group of commands stay unknown.
func (m *Machine) addClick() {
	add := func(names string, apply func(f *function, a Args)) {
		m.addFunctions("", names, func(a Args) Value {
			decorate := func(given Args) Value {
				if f, isPlain := given.Get(0, "").(*function); isPlain {
					apply(f, a)
				}
				return given.Get(0, "")
			}
			if isFunction(a.Get(0, "")) { // it is used without parentheses
				return decorate(a)
			}
			return Function(decorate)
		})
	}
	add("click.option click.argument", func(f *function, a Args) { f.options = slices.Insert(f.options, 0, a) })
	add("click.command", func(f *function, a Args) {
		f.isWrapped, f.isCommand = true, a.find(-1, "cls") == nil && a.find(-1, "context_settings") == nil
		m.hand(f, Unknown)
	})
}

// commandArguments are those that click gives a command. Any that it does not know are unknown.
func (m *Machine) commandArguments(f *function) Args {
	p := m.newParser(Args{})
	for _, option := range f.options {
		p.addParameter(m.asArgparse(option))
	}
	given := Args{Keywords: m.entriesOf(m.vars(p.parse(None)))}
	given.Keywords = append(slices.Clip(given.Keywords), Entry{Unknown, Unknown})
	return given
}

// asArgparse spells an option or an argument of click's as add_argument takes it. The value of one with any other feature is unknown.
func (m *Machine) asArgparse(option Args) (a Args) {
	set := func(key string, v Value) { a.Keywords = slices.Insert(a.Keywords, 0, Entry{key, v}) }
	isOption := slices.ContainsFunc(option.Positional, func(v Value) bool { return strings.HasPrefix(Text(v), "-") })
	isPlain, takesWord := true, true
	for _, v := range option.Positional {
		switch name := Text(v); {
		case !isOption:
			a.Positional = append(a.Positional, strings.ReplaceAll(strings.ToLower(name), "-", "_"))
		case strings.Contains(name, "/"): // a flag and its opposite
			a.Positional = append(a.Positional, m.textList(strings.Split(name, "/")).items()...)
			isPlain, takesWord = false, false
		case strings.HasPrefix(name, "-"):
			a.Positional = append(a.Positional, name)
		default:
			set("dest", name)
		}
	}
	for _, e := range option.Keywords {
		switch key := Text(e.Key); key {
		case "help", "show_default", "metavar", "hidden":
		case "is_flag", "count", "flag_value":
			isPlain, takesWord = isPlain && key == "is_flag" && option.Get(-1, "default") != true, false
		case "default", "required":
			if set(key, e.Value); !isOption && (key == "default" || e.Value != true) {
				set("nargs", "?")
			}
			isPlain = isPlain && !isFunction(e.Value)
		case "type":
			if e.Value == m.named[builtins+"int"] {
				set(key, e.Value)
			} else if e.Value != m.named[builtins+"str"] && e.Value != (unknown{"click()"}) { // such as Choice and Path, which give the word itself
				isPlain = false
			}
		case "nargs", "multiple": // which leave it open what word is whose
			set("action", Unknown)
		default:
			isPlain = false
		}
	}
	switch {
	case !takesWord && isPlain:
		set("action", "store_true")
	case !takesWord:
		set("action", "count")
	}
	if !isPlain {
		set("type", Unknown)
		set("default", Unknown)
	}
	return a
}
