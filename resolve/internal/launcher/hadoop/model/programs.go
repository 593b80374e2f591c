package model

import (
	"slices"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

// programs is the Native of a ProgramDriver.
type programs struct {
	known   []Program
	classes []*link.Class
	// caughtBefore is the last failure that a handler took before the table was made.
	caughtBefore *interp.ReachedFailure
}

// addPrograms models ProgramDriver.
func (j *JVM) addPrograms(m interp.Models) {
	const driver = names.Hadoop + "util/ProgramDriver"
	m.Add(driver, "<init>", modelkit.Void(func(c *call) { modelkit.SetNative(c, &programs{caughtBefore: c.LastCaught()}) }))
	m.Add(driver, "addClass", modelkit.Void(func(c *call) {
		p, followed := interp.NativeOf[*programs](c.Arg(0))
		if !followed {
			return
		}
		name, _ := c.Arg(1).Text()
		description, _ := c.Arg(3).Text()
		class, known := interp.NativeOf[*link.Class](c.Arg(2))
		program := Program{Name: name, Description: description}
		if known {
			program.Class = class.String()
			if _, failure := class.ReflectedMain(); failure != nil {
				c.Fail(failure)
			}
		}
		p.known = append(p.known, program)
		p.classes = append(p.classes, class)
	}))
	m.Add(driver, "run driver", j.runProgram)
}

// runProgram runs the program that the first argument names, or all of them if that is not known.
func (j *JVM) runProgram(c *call) value {
	p, followed := interp.NativeOf[*programs](c.Arg(0))
	if !followed {
		j.unknownJob(c)
		return interp.Unknown
	}
	words, known := j.texts.Words(c, c.Arg(1))
	if modelkit.ShouldRecord(c) {
		j.Programs = p.known
	}
	if !known || len(words) > 0 && !words[0].Known() {
		for _, class := range p.classes {
			if class != nil {
				c.Concurrently(1, func() { engine.ReflectMain(c, class, interp.NonNull) })
			}
		}
		return interp.Unknown
	}
	asked := Program{}
	if len(words) > 0 {
		asked.Name = string(words[0])
	}
	at := slices.IndexFunc(p.known, func(program Program) bool { return program.Name == asked.Name })
	switch {
	case at >= 0 && p.classes[at] != nil:
		asked = p.known[at]
	case at >= 0 || slices.ContainsFunc(p.known, func(program Program) bool { return program.Name == "" }):
		j.unknownJob(c)
		return interp.Unknown
	case asked.Name != "" && c.LastCaught() != p.caughtBefore: // a failure has cut the table short
		c.Uncatch(c.LastCaught())
		return interp.Number(-1)
	}
	if modelkit.ShouldRecord(c) {
		j.Program = &asked
	}
	if at < 0 {
		return interp.Number(-1)
	}
	checkInvocable(c, p.classes[at])
	engine.ReflectMain(c, p.classes[at], textmodel.Strings(c, words[1:]))
	return interp.Number(0)
}
