// Package generate writes an Oozie application for a MapReduce program, from its bytecode alone.
//
// Call [Prepare]. Each job that the driver submits becomes a map-reduce action with the settings that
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
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/jar"
	"jarscan/resolve/internal/launcher/oozie/schema"
	"jarscan/resolve/request"
)

const (
	schemaPrefix = "uri:oozie:workflow:"
	userHome     = "${nameNode}/user/${user.name}"
)

type generator struct {
	request.Application
	request *request.Request
	cluster *hadoop.Cluster
	program hadoop.Program
	// name is the workflow's.
	name       string
	parameters *parameters
	result     *finding.Application
	// attached are the files of [attachedFolder], and copies gives their names by their local paths.
	attached []file
	copies   map[string]string
	// carried marks the driver's effects that the workflow has too.
	carried map[job.Effect]bool
	groups  map[string]*group
}

// Output is an application that has been made in memory.
type Output struct {
	Description *finding.Application
	// Save writes its files. If it fails, or the context ends first, the folder is left as it was.
	Save func(context.Context) error
}

// Prepare makes the application, and writes nothing.
func Prepare(ctx context.Context, options request.Application) (*Output, error) {
	options.Action = cmp.Or(options.Action, finding.MapReduceAction)
	options.Schema = cmp.Or(options.Schema, request.DefaultSchema)
	versions := schema.Versions(schemaPrefix)
	if options.Folder == "" || options.Action != finding.MapReduceAction && options.Action != finding.JavaAction || !slices.Contains(versions, options.Schema) {
		return nil, errors.New("give a folder, map-reduce or java as the action, and one of the schemas " + strings.Join(versions, ", "))
	}
	if request.LooksSecret("", options.Folder) { // the name goes into job.properties, and onto HDFS
		return nil, errors.New("the name of the folder seems to hold a secret: give another")
	}
	g := &generator{Application: options, copies: map[string]string{}, carried: map[job.Effect]bool{}, groups: map[string]*group{}}
	g.result = &finding.Application{Folder: options.Folder, Type: options.Action, Caveats: []finding.Caveat{}}
	var err error
	if g.request, err = request.New(options.Options); err != nil {
		return nil, err
	}
	defer g.request.Opener.Close()
	g.request.Context = ctx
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
	save := func(ctx context.Context) error { return install(ctx, options.Folder, files, options.Force) }
	return &Output{Description: request.Hide(g.parameters.secrets, g.result), Save: save}, nil
}

func (g *generator) readProgram() error {
	listing, err := jar.ReadJobsAndState(g.request.Context, g.Options, g.Program, g.Args)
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
		g.warn("the cluster must run Java %d or later, for which the job was compiled", listing.NeededJava)
	}
	if len(g.program.Jobs) == 0 && g.Action == finding.MapReduceAction {
		return fmt.Errorf("%s submits no job that jarscan can read: give its arguments after --, or run it as it is with --action java", names[0])
	}
	for _, gap := range g.program.Gaps {
		g.addCaveat(finding.Step{}, "the driver could not be read in full: "+gap, g.Action == finding.MapReduceAction)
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
	if g.Action == finding.JavaAction {
		actions = []action{g.javaAction()}
	} else {
		actions = g.mapReduceActions()
		g.warnOfFallbacks()
	}
	g.warnOfState()
	workflow, err := g.renderWorkflow(actions)
	if err != nil {
		return nil, err
	}
	g.parameters.dropUnused(workflow)
	g.warnOfGuesses()
	g.warnOfPassedResults()
	g.markNeeded(libraries)
	files, err := appendLibraries([]file{{"workflow.xml", workflow}, {"job.properties", g.renderProperties()}}, libraries)
	files = append(files, g.attached...)
	g.describe(actions, files)
	return files, err
}

func (g *generator) startParameters() {
	folder, _ := filepath.Abs(g.Folder)
	g.result.Remote = safeName(filepath.Base(folder))
	g.parameters = &parameters{home: userHome + "/" + g.result.Remote + "-data", byText: map[job.Text]*parameter{}, secrets: g.findSecrets()}
	g.parameters.knowsArguments = g.Args != nil
	jobTracker := g.cluster.Site.Trimmed("yarn.resourcemanager.address")
	if jobTracker == "" || strings.HasPrefix(jobTracker, "0.0.0.0") {
		jobTracker = "localhost:8032"
	}
	g.parameters.add("nameNode", strings.TrimSuffix(g.nameNode(), "/"), "the cluster's file system")
	g.parameters.add("jobTracker", jobTracker, "its resource manager")
	g.parameters.add("queueName", "default", "the queue of the launcher and the job")
	g.parameters.addPaths(g.program.Jobs)
}

// nameNode is the file system of the driver's first job, else the cluster's.
func (g *generator) nameNode() string {
	candidates := []job.Text{job.Text(g.cluster.Site.Trimmed(job.DefaultFS))}
	if len(g.program.Jobs) > 0 {
		candidates = slices.Insert(candidates, 0, g.program.Jobs[0].Get(job.DefaultFS))
	}
	for _, uri := range candidates {
		if uri.Known() && uri.Scheme() != "" && uri.Scheme() != "file" && !g.parameters.secrets.AreIn(string(uri)) {
			return request.Redact(string(uri))
		}
	}
	return "hdfs://localhost:8020"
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
	for _, p := range g.parameters.all {
		r.Parameters = append(r.Parameters, p.Parameter)
	}
	for _, a := range actions {
		r.Actions = append(r.Actions, a.Name)
	}
	for _, f := range files {
		r.Files = append(r.Files, f.name)
	}
	old, _ := os.ReadDir(filepath.Join(g.Folder, "lib"))
	for _, entry := range old {
		if name := "lib/" + entry.Name(); !slices.Contains(r.Files, name) {
			r.Caveats = append(r.Caveats, finding.Caveat{Text: name + " was there before, and Oozie will ship it too"})
		}
	}
	local := func(name string) string { return filepath.Join(g.Folder, name) }
	upload := []string{"hdfs", "dfs", "-put", "-f", local("workflow.xml"), local("lib")}
	if len(g.attached) > 0 {
		upload = append(upload, local(attachedFolder))
	}
	r.Commands = []string{
		request.Suggest("hdfs", "dfs", "-mkdir", "-p", r.Remote),
		request.Suggest(append(upload, r.Remote)...),
		request.Suggest("oozie", "job", "-config", local("job.properties"), "-run"),
	}
}
