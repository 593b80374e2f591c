// Package generate writes an Oozie application for a MapReduce program, from its bytecode alone.
//
// Call [Write]. Each job that the driver submits becomes a map-reduce action with the settings that
// the driver made; what is only known at run time becomes a parameter. The result lists what the
// driver does and the workflow will not. Checking it is left to package preflight.
package generate

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/oozie/schema"
	"jarscan/resolve/request"
)

// The types of action that can be written.
const (
	MapReduce = "map-reduce"
	Java      = "java"
)

// UsualSchema is the newest that both Oozie 4 and Oozie 5 accept.
const UsualSchema = "0.5"

const (
	schemaPrefix = "uri:oozie:workflow:"
	userHome     = "${nameNode}/user/${user.name}"
)

// Options say what to write, and where.
type Options struct {
	// Options has the job jar as its Target, the jars that it may need as Libs, and the platform.
	request.Options
	// Program is a name or a class. It may be empty if the jar has only one.
	Program string
	// Args are the program's arguments. Nil stands for unknown ones.
	Args []string
	// Folder is the application's.
	Folder string
	// Action is MapReduce, the default, or Java.
	Action string
	// Schema is a version of the workflow schema; the default is UsualSchema.
	Schema string
	// DeleteOutput makes each action delete its output first.
	DeleteOutput bool
	// Force allows files to be overwritten.
	Force bool
}

// Result describes what was written.
type Result struct {
	Folder string `json:"folder"`
	// Remote is the folder on HDFS, below the user's home, that job.properties names.
	Remote  string   `json:"remote"`
	Program string   `json:"program"`
	Type    string   `json:"type"`
	Actions []string `json:"actions"`
	// Files are named within Folder.
	Files      []string     `json:"files"`
	Parameters []*Parameter `json:"parameters"`
	Caveats    []Caveat     `json:"caveats"`
	// Incomplete says that the driver makes settings which could not be read.
	Incomplete bool `json:"incomplete"`
	// Commands upload the application and submit it.
	Commands []string `json:"commands"`

	save func(context.Context) error
}

// Caveat is a way in which the workflow differs from the driver, with the driver's line if it has one.
type Caveat struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Schemas lists the versions of the workflow schema.
func Schemas() []string {
	versions := schema.Namespaces(schemaPrefix)
	for i := range versions {
		versions[i] = strings.TrimPrefix(versions[i], schemaPrefix)
	}
	return versions
}

type generator struct {
	Options
	request *request.Request
	cluster *hadoop.Cluster
	program hadoop.Program
	// name is the workflow's.
	name       string
	parameters *parameters
	result     *Result
}

// Write makes the application. With an error, nothing has been written.
func Write(options Options) (*Result, error) {
	result, err := Prepare(options)
	if err != nil {
		return nil, err
	}
	return result, result.Save(context.Background())
}

// Save writes the files that [Prepare] made. If it fails, or ctx ends first, the folder is left as it was.
func (r *Result) Save(ctx context.Context) error { return r.save(ctx) }

// Prepare is the slow part of [Write]: it makes the application in memory, and writes nothing.
func Prepare(options Options) (*Result, error) {
	options.Action, options.Schema = cmp.Or(options.Action, MapReduce), cmp.Or(options.Schema, UsualSchema)
	if options.Folder == "" || options.Action != MapReduce && options.Action != Java || !slices.Contains(Schemas(), options.Schema) {
		return nil, errors.New("give a folder, map-reduce or java as the action, and one of the schemas " + strings.Join(Schemas(), ", "))
	}
	if request.LooksSecret("", options.Folder) { // the name goes into job.properties, and onto HDFS
		return nil, errors.New("the name of the folder seems to hold a secret: give another")
	}
	g := &generator{Options: options, result: &Result{Folder: options.Folder, Type: options.Action, Caveats: []Caveat{}}}
	var err error
	if g.request, err = request.New(options.Options); err != nil {
		return nil, err
	}
	defer g.request.Opener.Close()
	libraries, err := g.openLibraries()
	if err != nil {
		return nil, err
	}
	if g.cluster, err = hadoop.NewCluster(g.request, platform.Options{Job: libraries[0].Source}); err != nil {
		return nil, err
	}
	defer g.cluster.Close()
	if err := g.readProgram(); err != nil {
		return nil, g.FindSecrets(g.Args...).Error(err)
	}
	files, err := g.files(libraries)
	if err != nil {
		return nil, err
	}
	g.result.save = func(ctx context.Context) error { return install(ctx, options.Folder, files, options.Force) }
	return request.Hide(g.parameters.secrets, g.result), nil
}

func (g *generator) readProgram() error {
	listing, err := hadoop.ReadJobs(g.Options.Options, g.Program, g.Args)
	if err != nil {
		return err
	}
	var names []string
	for _, p := range listing.Programs {
		names = append(names, cmp.Or(p.Name, p.Class))
	}
	switch {
	case len(names) == 0:
		return fmt.Errorf("%s holds no MapReduce program", g.Target)
	case len(names) > 1:
		return fmt.Errorf("%s holds %d programs; name one of them: %s", g.Target, len(names), strings.Join(names, ", "))
	}
	g.program = listing.Programs[0]
	if listing.NeededJava != 0 {
		g.warn(finding.Step{}, "the cluster must run Java %d or later, for which the job was compiled", listing.NeededJava)
	}
	if len(g.program.Jobs) == 0 && g.Action == MapReduce {
		return fmt.Errorf("%s submits no job that jarscan can read: give its arguments after --, or run it as it is with --action java", names[0])
	}
	for _, gap := range g.program.Gaps {
		g.warn(finding.Step{}, "the driver could not be read in full: %s", gap)
	}
	g.name = safeName(cmp.Or(g.program.Name, g.program.Class[strings.LastIndex(g.program.Class, ".")+1:]))
	g.result.Program = g.program.Class
	return nil
}

// safeName makes a name that every schema takes for a node, and that needs no quotes anywhere.
func safeName(name string) string {
	name = regexp.MustCompile(`[^A-Za-z0-9_-]+`).ReplaceAllString(name, "-")
	if !regexp.MustCompile(`^[A-Za-z]`).MatchString(name) || name == "end" || name == "fail" {
		name = "job-" + name
	}
	return name[:min(len(name), 40)]
}

func (g *generator) files(libraries []*library) ([]file, error) {
	g.startParameters()
	var actions []action
	if g.Action == Java {
		actions = []action{g.javaAction()}
	} else {
		actions = g.mapReduceActions()
	}
	workflow := g.renderWorkflow(actions)
	g.parameters.dropUnused(workflow)
	g.markNeeded(libraries)
	files, err := appendLibraries([]file{{"workflow.xml", workflow}, {"job.properties", g.renderProperties()}}, libraries)
	g.describe(actions, files)
	return files, err
}

func (g *generator) startParameters() {
	folder, _ := filepath.Abs(g.Folder)
	g.result.Remote = safeName(filepath.Base(folder))
	g.parameters = &parameters{home: userHome + "/" + g.result.Remote + "-data", byText: map[job.Text]*Parameter{}, secrets: g.findSecrets()}
	nameNode, jobTracker := request.Redact(g.cluster.Site.Trimmed(job.DefaultFS)), g.cluster.Site.Trimmed("yarn.resourcemanager.address")
	if !strings.Contains(nameNode, "://") || strings.HasPrefix(nameNode, "file:") {
		nameNode = "hdfs://localhost:8020"
	}
	if jobTracker == "" || strings.HasPrefix(jobTracker, "0.0.0.0") {
		jobTracker = "localhost:8032"
	}
	g.parameters.add("nameNode", strings.TrimSuffix(nameNode, "/"), "the cluster's file system")
	g.parameters.add("jobTracker", jobTracker, "its resource manager")
	g.parameters.add("queueName", "default", "the queue of the launcher and the job")
	g.parameters.addPaths(g.program.Jobs)
}

// findSecrets also reads the driver's own settings, since Hadoop splits a list of paths in mid-password.
func (g *generator) findSecrets() request.Secrets {
	words := slices.Clone(g.Args)
	for _, j := range g.program.Jobs {
		for _, s := range j.Settings {
			if s.Value.Known() {
				words = append(words, string(s.Value))
			}
		}
	}
	return g.FindSecrets(words...)
}

func appendLibraries(files []file, libraries []*library) ([]file, error) {
	for _, l := range libraries {
		if !l.needed {
			continue
		}
		data, err := l.read()
		if err != nil {
			return nil, err
		}
		// Only a name that ends in .jar is on a container's class path, and each may occur once.
		base := strings.TrimSuffix(filepath.Base(l.Path), path.Ext(l.Path))
		base = regexp.MustCompile(`[^\w.+-]`).ReplaceAllString(base, "_")
		name := "lib/" + base + ".jar"
		for n := 2; slices.ContainsFunc(files, func(f file) bool { return f.name == name }); n++ {
			name = fmt.Sprintf("lib/%s_%d.jar", base, n)
		}
		files = append(files, file{name, data})
	}
	return files, nil
}

func (g *generator) describe(actions []action, files []file) {
	r := g.result
	r.Parameters = g.parameters.all
	for _, a := range actions {
		r.Actions = append(r.Actions, a.Name)
	}
	for _, f := range files {
		r.Files = append(r.Files, f.name)
	}
	old, _ := os.ReadDir(filepath.Join(g.Folder, "lib"))
	for _, entry := range old {
		if name := "lib/" + entry.Name(); !slices.Contains(r.Files, name) {
			r.Caveats = append(r.Caveats, Caveat{Text: name + " was there before, and Oozie will ship it too"})
		}
	}
	local := func(name string) string { return filepath.Join(g.Folder, name) }
	r.Commands = []string{
		request.Suggest("hdfs", "dfs", "-mkdir", "-p", r.Remote),
		request.Suggest("hdfs", "dfs", "-put", "-f", local("workflow.xml"), local("lib"), r.Remote),
		request.Suggest("oozie", "job", "-config", local("job.properties"), "-run"),
	}
}
