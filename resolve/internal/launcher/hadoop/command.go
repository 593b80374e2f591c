package hadoop

import (
	"errors"
	"io/fs"
	"slices"
	"strings"
	"sync/atomic"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/request"
)

// A command is a line for one of Hadoop's scripts, such as `hadoop jar`, or a copy of one that a remedy has changed.
type command struct {
	*Cluster
	// head is the subcommand, with the jar if it takes one.
	head []string
	// class is the main class, if the script starts one itself. Otherwise RunJar runs the jar.
	class   string
	jarPath string
	jar     *jarscan.Source
	jarErr  error
	// words follow the head: the main class, unless it is known by then, and the arguments.
	words []string
	changes

	last *atomic.Pointer[session] // of the latest run
}

// changes are what remedies have done to a command.
type changes struct {
	environment map[string]string
	// first and appended are put around HADOOP_CLASSPATH, and packed in lib/ of the job jar.
	first, appended, packed []*jarscan.Source
	// options were added to the words.
	options   []string
	overrides []job.Setting
	// passesOptions says that the driver is taken to hand its generic options on to its jobs.
	passesOptions bool
}

// claims reports whether the request is for one of Hadoop's scripts.
func claims(r *request.Request) bool { return checkedCommands[r.CommandName()] != nil }

// open reads a command line. An error means wrong usage.
func open(r *request.Request) (engine.Launch, error) {
	if err := r.CheckCommandAlone(); err != nil {
		return nil, err
	}
	confDir, words := cutLauncherOptions(r.Words[1:])
	cmd := &command{last: &atomic.Pointer[session]{}}
	err := cmd.readSubcommand(r.CommandName(), words)
	if err != nil {
		return nil, err
	}
	options := platform.Options{ConfDir: confDir}
	if cmd.class == "" {
		cmd.jar, cmd.jarErr = r.Opener.Open(r.Path(strings.TrimRight(cmd.jarPath, "/")))
		options.Job = cmd.jar
	} else {
		options.Job = jarOnClassPath(r, cmd.class)
	}
	if cmd.Cluster, err = NewCluster(r, options); err != nil {
		return nil, err
	}
	if errors.Is(cmd.jarErr, fs.ErrNotExist) {
		cmd.presumeToolJar()
	}
	return cmd, nil
}

// cutLauncherOptions takes the script's own options off the front of its arguments.
func cutLauncherOptions(words []string) (confDir string, rest []string) {
	for len(words) > 1 && strings.HasPrefix(words[0], "--") {
		switch words[0] {
		case "--config":
			confDir = words[1]
			words = words[2:]
		case "--loglevel", "--hosts", "--hostnames":
			words = words[2:]
		default:
			words = words[1:]
		}
	}
	return confDir, words
}

// split gives the main class, and where the arguments start among the words.
func (cmd *command) split() (main string, arguments int) {
	if cmd.class != "" {
		return cmd.class, 0
	}
	if main = MainClassOf(cmd.jar, cmd.release()); main != "" || len(cmd.words) == 0 {
		return main, 0
	}
	if strings.HasPrefix(cmd.words[0], "-") {
		main, _, _ = strings.Cut(cmd.words[0], "=") // no class has this name either, and the value may be a secret
		return main, 1
	}
	return classfile.BinaryName(cmd.words[0]), 1
}

// getenv reads the environment as the launcher has it after its scripts.
func (cmd *command) getenv(name string) string {
	for _, set := range []map[string]string{cmd.Platform.Env, cmd.environment} {
		if value, found := set[name]; found {
			return value
		}
	}
	return cmd.request.Getenv(name)
}

func (cmd *command) isYarn() bool { return cmd.request.CommandName() == "yarn" }

// Run implements [engine.Launch].
func (cmd *command) Run(a *engine.Analysis) error {
	a.ReportIn([]string{clientName}, cmd.Platform.Drafts...)
	if slices.ContainsFunc(cmd.Platform.Drafts, engine.Draft.IsError) {
		return nil
	}
	if refusal := cmd.refusal(); refusal != nil {
		a.ReportIn([]string{clientName}, *refusal)
		return nil
	}
	main, arguments := cmd.split()
	loader, drafts := cmd.clientLoader(classfile.InternalName(main))
	program := launch.ProgramOf(loader, main, cmd.release(), cmd.jar != nil && !cmd.skipsUnpacking())
	loader = program.Loader
	main = program.Class
	drafts = append(drafts, program.Drafts...)
	drafts = append(drafts, cmd.checkShellsSiteFiles(main, loader)...)
	options := cmd.ReadOptions(cmd.Platform.OptionsFor(cmd.head[0]))
	if cmd.Platform.Installed && cmd.Platform.OptionsDoubt() == "" {
		options.CheckFiles(cmd.request.Path)
		options.CheckAgents(cmd.request.Path)
	}
	a.ReportIn([]string{clientName}, slices.Concat(drafts, options.Drafts)...)
	site, err := cmd.Platform.ConfWith(func(file string) *jarscan.Source { return cmd.usersCopy(loader, file) })
	if err != nil {
		a.ReportIn([]string{clientName}, brokenConfiguration("the job's own site files", err))
	}
	by := Submitter{
		Loader: loader, Own: cmd.ownCode(loader, classfile.InternalName(main)), JobJar: cmd.jar,
		Overrides: cmd.overrides, packed: entriesFor(cmd.packed, inJobLib),
	}
	if t := tool.WithMain(main); t != nil && cmd.subcommandsTool() != nil {
		by = cmd.WithTool(by, t, !cmd.Platform.Installed)
	} else if copies := loader.Copies(classfile.InternalName(main), cmd.release()); cmd.jar == nil && len(copies) > 0 && !copies[0].Source.IsFolder() {
		by.JobJar = copies[0].Source
	}
	s := cmd.checkDriver(a, by, Driver{
		Main: main, Args: job.Texts(cmd.words[arguments:]), passesOptions: cmd.passesOptions, site: site, program: program, isDirect: cmd.jar == nil,
		Options: options.Options, Properties: options.Properties, Getenv: cmd.getenv, optionsDoubt: cmd.Platform.OptionsDoubt(),
	})
	cmd.last.Store(s)
	// Tasks in local mode have the client's class path, with whatever is not known of it.
	for _, submitted := range s.jvm.Jobs {
		if submitted.IsLocal() {
			a.ReportIn(s.processesOf(submitted), slices.Concat(cmd.Platform.Drafts, drafts)...)
		}
	}
	return nil
}
