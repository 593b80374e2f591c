package hadoop

import (
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"jarscan/classfile"
	"jarscan/internal/parallel"
	"jarscan/jarscan"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/model"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// maxArguments is the most arguments with which a driver is tried, where they are not known.
const maxArguments = 10

// Listing is what a jar's programs do.
type Listing struct {
	Programs []Program
	// Against says which Hadoop's defaults they were read with.
	Against string
	// NeededJava is the release that was taken because the programs cannot run on the usual one, or zero.
	NeededJava int
	// Secrets are those of the arguments, for whoever shows the programs to hide.
	Secrets request.Secrets
}

// Program is one driver, and what it does when it is run.
type Program struct {
	// Name is what the jar's ProgramDriver calls it, if it has one.
	Name, Class, Description string
	// Arguments is how many it was read with; -1 if no number of them made it submit a job.
	Arguments int
	// TakesOptions says that it parses the generic options.
	TakesOptions bool
	Jobs         []*job.Job
	Effects      []job.Effect
	// Gaps say what stood in the way of reading it, such as a class that is missing.
	Gaps []string
}

// ReadJobs reads the drivers of the jar that options.Target names: all, or the one with a name or class.
// Nil args are unknown; the driver is then read with as few plain arguments as make it submit its
// jobs, and its values have a hole for each.
func ReadJobs(options request.Options, program string, args []string) (*Listing, error) {
	r, err := request.New(options)
	if err != nil {
		return nil, err
	}
	defer r.Opener.Close()
	return readJobs(r, program, args)
}

func readJobs(r *request.Request, program string, args []string) (*Listing, error) {
	t, err := openTarget(r)
	if err != nil {
		return nil, err
	}
	defer t.Close()
	reader := &programReader{target: t}
	reader.by, reader.findings = t.submitter()
	programs, err := reader.readAll(program, args)
	if reader.laterJava != 0 {
		r.NeededJava = reader.laterJava
		return readJobs(r, program, args)
	}
	if err != nil {
		return nil, err
	}
	return &Listing{Programs: programs, Against: t.Cluster.Against(), NeededJava: r.NeededJava, Secrets: r.FindSecrets(args...)}, nil
}

func (t *programReader) readAll(program string, args []string) ([]Program, error) {
	programs, err := t.programs(program)
	if err != nil {
		return nil, err
	}
	if args != nil && len(programs) > 1 {
		return nil, fmt.Errorf("%s has %d programs: name the one that takes these arguments", t.request.Target, len(programs))
	}
	parallel.For(len(programs), func(i int) {
		if args != nil {
			programs[i] = t.read(programs[i], job.Texts(args))
		} else {
			programs[i] = t.readBlind(programs[i])
		}
	})
	return programs, nil
}

// A programReader runs a target's drivers one by one, and none of their jobs.
type programReader struct {
	*target
	by       Submitter
	findings []engine.Draft // about the class path

	mu        sync.Mutex
	laterJava int // the release that some driver needs, if the guessed one will not do
}

// programs lists those of the jar's ProgramDriver, else its drivers. With a name, it gives that one.
func (t *programReader) programs(name string) ([]Program, error) {
	var known []model.Program
	if main := mainClassOf(t.sources[0], t.release()); main != "" && t.program == nil {
		s, _ := t.observe(main, []job.Text{})
		known = slices.DeleteFunc(slices.Clone(s.jvm.Programs), func(p model.Program) bool { return p.Class == "" })
		slices.SortStableFunc(known, func(a, b model.Program) int { return strings.Compare(a.Name, b.Name) })
	}
	if len(known) == 0 {
		for _, class := range t.entryPoints(t.by.Loader).drivers {
			known = append(known, model.Program{Class: classfile.BinaryName(class)})
		}
	}
	class := t.complete(name)
	var programs []Program
	for _, p := range known {
		if name == "" || p.Name == name || p.Class == classfile.BinaryName(class) && len(programs) == 0 {
			programs = append(programs, Program{Name: p.Name, Class: p.Class, Description: p.Description})
		}
	}
	switch {
	case len(programs) > 0:
		return programs, nil
	case name == "" && len(t.findings) > 0:
		return nil, fmt.Errorf("%s holds no driver that can be read: %s", t.request.Target, t.findings[0].Detail)
	case name == "":
		return nil, t.noDriver()
	case sourceHas(t.sources, class, t.release()):
		return []Program{{Class: classfile.BinaryName(class)}}, nil
	}
	hint := "; `jarscan jobs JAR` lists them"
	if near := meant(name, known); near != "" {
		hint = "; did you mean " + near + "?"
	}
	return nil, fmt.Errorf("%s has no program or class called %s%s", t.request.Target, name, hint)
}

// noDriver tells a jar with no program from one whose programs all seem to be libraries'.
func (t *programReader) noDriver() error {
	others := t.passedOver
	for _, source := range t.sources {
		for _, pkg := range source.Contents() {
			if len(others) == 0 {
				others = pkg.Outline().Mains
			}
		}
	}
	if len(others) == 0 {
		return fmt.Errorf("%s holds no driver: no class has a main method or is a Tool", t.request.Target)
	}
	return fmt.Errorf("%s holds no driver that is known to be your own: name one, such as %s", t.request.Target, classfile.BinaryName(others[0]))
}

// observation is a launch that runs one driver.
type observation struct {
	*programReader
	class   string
	args    []job.Text
	session *session
}

// Run implements [engine.Launch].
func (o *observation) Run(a *engine.Analysis) error {
	a.ReportIn(nil, o.findings...)
	by := o.by
	by.Own = o.ownCode(by.Loader, classfile.InternalName(o.class))
	o.session = o.newSession(a, &Driver{Submitter: by})
	o.session.runClient(o.driverRoot(o.session, o.class, o.args))
	return nil
}

func (t *programReader) observe(class string, args []job.Text) (*session, []engine.Draft) {
	o := &observation{programReader: t, class: class, args: args}
	result, _ := engine.Run(context.Background(), o, engine.Options{}) // its Run cannot fail
	t.mu.Lock()
	defer t.mu.Unlock()
	t.laterJava = max(t.laterJava, t.LaterJava(result.Drafts))
	return o.session, result.Drafts
}

// read fills in what a program does with some arguments.
func (t *programReader) read(p Program, args []job.Text) Program {
	s, findings := t.observe(p.Class, args)
	p.Arguments, p.TakesOptions, p.Jobs, p.Effects = len(args), s.jvm.Parser != nil, s.jvm.Jobs, s.jvm.Effects
	if args == nil {
		p.Arguments = -1
	}
	for _, f := range findings {
		if f.IsError() && f.Need != nil || f.Incomplete {
			p.Gaps = append(p.Gaps, f.Finding().Message)
		}
	}
	for _, unknown := range unknownClasses(s) {
		p.Gaps = texts.AppendNew(p.Gaps, s.unknown(unknown, false).Finding().Message)
	}
	if s.jvm.Quit != nil && args != nil {
		p.Gaps = append(p.Gaps, "with these arguments it "+s.jvm.Quit.Action+" before it submits a job")
	}
	return p
}

// unknownClasses adds those that only tasks would load to what the driver's own run could not work out.
func unknownClasses(s *session) []model.Unknown {
	found := s.jvm.Unknowns
	for _, submitted := range s.jvm.Jobs {
		for _, setting := range submitted.Settings {
			if strings.HasSuffix(setting.Key, ".class") && slices.ContainsFunc(setting.Values(), func(v job.Text) bool { return !v.Known() }) {
				found = append(found, model.Unknown{Key: setting.Key})
			}
		}
	}
	return found
}

// readBlind tries each number of arguments, and keeps the first reading that leaves the least unknown.
func (t *programReader) readBlind(p Program) Program {
	const patience = 3 // further counts to try after one that worked
	var best Program
	args := []job.Text{}
	for n := range maxArguments + 1 {
		tried := t.read(p, args)
		if len(tried.Jobs) > 0 && (len(best.Jobs) == 0 || unknowns(tried) < unknowns(best)) {
			best = tried
		}
		if len(best.Jobs) > 0 && (unknowns(best) == 0 || n >= best.Arguments+patience) {
			break
		}
		args = append(args, job.Argument(n))
	}
	if len(best.Jobs) == 0 {
		return t.read(p, nil)
	}
	return best
}

// unknowns counts the holes in a program's settings that no argument fills.
func unknowns(p Program) int {
	count := 0
	for _, submitted := range p.Jobs {
		for _, setting := range submitted.Settings {
			for _, part := range setting.Value.Parts() {
				if part.Hole != "" && part.Argument < 0 {
					count++
				}
			}
		}
	}
	return count
}

func sourceHas(sources []*jarscan.Source, class string, release int) bool {
	return slices.ContainsFunc(sources, func(s *jarscan.Source) bool { return s.HasClass(class, release) })
}
