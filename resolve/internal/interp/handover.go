package interp

import (
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/classnames"
	"jarscan/resolve/link"
)

// HandOver is a call by which the user's code gives a library one of its classes, an instance of one, or
// the name of a file. An ordinary run makes the call.
type HandOver struct {
	// To is the library's class, and Words are the strings among the other arguments.
	To    *link.Class
	Words []string
	// At is the condition on which the library's use of the class hangs.
	At *Condition
}

// HandOvers lists the calls that have handed over a class.
func (m *Machine) HandOvers(class *link.Class) []HandOver { return m.class(class).handOvers }

// IsHandedOver reports whether there has been such a call.
func (c *Call) IsHandedOver(class *link.Class) bool { return len(c.m.HandOvers(class)) > 0 }

// FileHandOvers lists the calls that have handed over a path or URL which ends in a file's name.
func (m *Machine) FileHandOvers(file string) []HandOver { return m.handedFiles[fileName(file)] }

func fileName(location string) string { return location[strings.LastIndexAny(location, "/:")+1:] }

// maxHandOvers is how many are kept for one class or file.
const maxHandOvers = 8

func (c *Call) noteHandOvers(callee *methodInfo, args []Value) {
	if !c.own || callee.class.own || callee.class.opaque || !c.IsExpected() {
		return
	}
	if !callee.Flags.Has(classfile.Static) {
		args = args[1:]
	}
	var words []string
	var given []*Object
	for _, arg := range args {
		if word, known := arg.Text(); known {
			words = append(words, word)
			if name := fileName(word); classnames.IsSettings(name) && len(c.m.handedFiles[name]) < maxHandOvers {
				c.m.handedFiles[name] = append(c.m.handedFiles[name], HandOver{To: callee.Class, At: c.conditionHere(HandedOver)})
			}
		} else if o := arg.Object(); o != nil && o.Class.IsArray() && len(o.slots) <= maxHandOvers {
			for i := range o.slots {
				given = append(given, c.Peek(o, i).Objects()...)
			}
		} else if o != nil {
			given = append(given, o)
		}
	}
	for _, o := range given {
		class, isMirror := o.Native.(*link.Class)
		if !isMirror {
			class = o.Class
		}
		if info := c.m.class(class); info.own && len(info.handOvers) < maxHandOvers {
			info.handOvers = append(info.handOvers, HandOver{callee.Class, words, c.conditionHere(HandedOver)})
		}
	}
}
