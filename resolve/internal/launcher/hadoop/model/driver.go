package model

import (
	"fmt"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/failures"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

const exitUtil = names.Hadoop + "util/ExitUtil"

// Main is the root that RunJar makes of a class's main method. Nil args are unknown, even in number.
func (j *JVM) Main(name string, args []job.Text) engine.Root {
	return j.classRoot(name, args, func(c *call, class *link.Class, arguments value) {
		checkInvocable(c, class)
		j.runMain(c, class, arguments)
	})
}

// MainThrough is [JVM.Main] where a launcher of the job's own calls the main method.
func (j *JVM) MainThrough(name string, args []job.Text, launch func(*call, *link.Class, value)) engine.Root {
	return j.classRoot(name, args, func(c *call, class *link.Class, arguments value) {
		launch(c, class, arguments)
		j.noteQuit(c, class)
	})
}

// MainOrTool is [JVM.Main] where the launcher is not known. A Tool with no main method is run as ToolRunner would run it.
func (j *JVM) MainOrTool(name string, args []job.Text) engine.Root {
	return j.classRoot(name, args, func(c *call, class *link.Class, arguments value) {
		if _, failure := class.ReflectedMain(); failure != nil && failure.Kind == link.MissingMain && class.Extends(toolClass) {
			j.runTool(c, interp.Null, confmodel.NewInstance(c, c.Mirror(class), interp.Null), arguments)
		} else {
			j.runMain(c, class, arguments)
		}
	})
}

// classRoot is a root that loads a class, and hands it to start.
func (j *JVM) classRoot(name string, args []job.Text, start func(c *call, class *link.Class, arguments value)) engine.Root {
	j.knowsArguments = args != nil
	_, own := job.ParseOptions(args)
	j.hasOptions = slices.ContainsFunc(own, func(word job.Text) bool { return !word.Known() || strings.HasPrefix(string(word), "-") })
	return engine.Root{Run: func(c *call) {
		switch class := engine.Require(c, c.StartLoader(), classfile.BinaryName(name)); {
		case class == nil:
		case args == nil:
			start(c, class, interp.NonNull)
		default:
			start(c, class, textmodel.Strings(c, args))
		}
		j.notePlanned(c)
	}}
}

func (j *JVM) runMain(c *call, class *link.Class, arguments value) {
	engine.ReflectMain(c, class, arguments)
	j.noteQuit(c, class)
}

func (j *JVM) noteQuit(c *call, class *link.Class) {
	if c.Stopped() && !j.exits && len(j.Jobs) == 0 && !modelkit.IsReordered(c) {
		j.Quit = &finding.Step{Where: class.String() + ".main", Action: "throws or never returns"}
	}
}

// checkInvocable fails for a main method that java would run, but that reflection may not call.
func checkInvocable(c *call, class *link.Class) {
	main, failure := class.ReflectedMain()
	switch {
	case failure != nil:
	case !main.Flags.Has(classfile.Public) || !main.Flags.Has(classfile.Static) || !strings.HasPrefix(main.Descriptor, "("+names.ArgumentsType):
		failures.Raise(c, link.Failure{
			Kind: link.MissingMain, Throws: "java/lang/NoSuchMethodException", Subject: class.String(),
			Detail: "Hadoop calls main by reflection, and takes none of the shorter forms that the java launcher does",
		}, failures.Advise("declare it as public static void main(String[] args)"))
	case !main.Class.Flags.Has(classfile.Public):
		failures.Raise(c, link.Failure{
			Kind: link.MissingMain, Throws: "java/lang/IllegalAccessException", Subject: main.Class.String(),
			Detail: main.Class.String() + " is not public, and Hadoop calls its main method by reflection from another package",
		}, failures.Advise("declare the class public"))
	}
}

// Exits is the one model that Hadoop's own code needs when it is followed: the way in which its
// daemons give up, which only tests can switch off.
func Exits() interp.Models {
	m := interp.Models{}
	m.Add(exitUtil, "terminate halt", modelkit.Void(func(c *call) { c.Exit(c.Arg(0)) }))
	return m
}

func (j *JVM) addExits(m interp.Models) {
	m.Add("java/lang/System java/lang/Runtime", "exit halt", modelkit.Void(func(c *call) { j.exit(c, modelkit.LastArg(c)) }))
	m.Add(exitUtil, "terminate halt", modelkit.Void(func(c *call) { j.exit(c, c.Arg(0)) }))
}

// exit notes a driver that is sure to give up before it has submitted a job.
func (j *JVM) exit(c *call, status value) {
	n, known := status.Number()
	if known && n != 0 && len(j.Jobs) == 0 && modelkit.ShouldRecord(c) && c.IsExpected() {
		j.Quit = new(engine.CallSite(c))
		j.Quit.Action = fmt.Sprint("exits with status ", n)
	}
	j.exits = j.exits || modelkit.ShouldRecord(c)
	c.Exit(status)
}
