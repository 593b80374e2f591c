package app

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/remote"
)

// reader is the state of one [Read].
type reader struct {
	*Plan
	submission *Submission
	// partial says that the job's properties are not given, so that any variable may be defined.
	partial bool
	// lacksDefaults says that a file of defaults could not be read.
	lacksDefaults bool
	// presumed holds the variables that were taken to be, each with its first use.
	presumed map[string]finding.Step
	// unfilled are the properties in use whose value is the [Placeholder].
	unfilled []conf.Property
	// given has the last of the user's properties of each name, even if it is empty.
	given map[string]conf.Property
	// definitions and settingFiles hold the files that have been read.
	definitions  map[string]definition
	settingFiles map[string][]conf.Property
	// open counts the uses of each definition that lead to the current one.
	open map[string]int

	jobs, expansion int
	// stopped says that a limit, or a property that cannot be expanded, has ended the reading.
	stopped bool
}

// A job is a bundle, coordinator or workflow that is about to be submitted.
type job struct {
	kind       kind
	path       string
	at         finding.Step // what names the path
	properties *conf.Configuration
	parent     *Workflow
	global     *global
	fallback   bool
	depth      int
	// isRefused says that Oozie does not take the path, so that this one only serves to find a local copy.
	isRefused bool
}

// Read follows a job to its actions. DefaultFS is the file system of a path that names none.
// An error means that the application cannot be found or read.
func Read(s *Submission, files *remote.Files, defaultFS string) (*Plan, error) {
	r := &reader{
		Plan:       &Plan{Drafts: slices.Clone(s.drafts), suggestions: map[[2]string]string{}},
		submission: s, partial: s.file == "" && !s.isCommand || s.isRerun,
		presumed: map[string]finding.Step{}, given: map[string]conf.Property{}, open: map[string]int{},
		definitions: map[string]definition{}, settingFiles: map[string][]conf.Property{},
	}
	for _, p := range s.properties {
		r.given[p.Key] = p
	}
	if !strings.Contains(defaultFS, "://") || strings.HasPrefix(defaultFS, "file:") {
		defaultFS = "hdfs:///"
	}
	first := r.firstJob()
	r.Store = r.storeFor(first, files, defaultFS)
	if r.Store == nil {
		return nil, fmt.Errorf("%s has no file named exactly workflow.xml, and no properties name another", s.Folders[0])
	}
	if first.isRefused && r.Store.local == "" {
		return r.Plan, nil
	}
	if err := r.submit(first); err != nil {
		return nil, err
	}
	r.reportPresumed()
	r.reportUnfilled()
	return r.Plan, nil
}

// submit reads a job's definition and goes on to what it starts. Only the first job can fail.
func (r *reader) submit(j *job) error {
	file := r.definitionOf(j)
	read, err := r.definition(file)
	root := read.root
	switch {
	case err != nil && r.jobs == 0 && file.File.Scheme() == "file":
		return err
	case err != nil && r.jobs == 0:
		return fmt.Errorf("the application is not in a local folder, and cannot be read where it is: %w", err)
	case err != nil:
		r.Drafts = append(r.Drafts, Unavailable("the application", j.path, file, j.at, err))
		return nil
	case root == nil || !r.mayEnter(j, file) || !r.spend(read.size, j.at):
		return nil
	}
	r.jobs++
	r.open[file.String()]++
	defer func() { r.open[file.String()]-- }()

	folder := file.Join("..")
	at := slices.IndexFunc(kinds, func(k kind) bool { return k.root == root.Name })
	if at < 0 || j.kind != (kind{}) && j.kind != kinds[at] {
		r.refuse(InvalidDefinition, "E0701", root.Name, step("<"+root.Name+">", "", root.Origin),
			"it is submitted as a <"+cmp.Or(j.kind.root, workflowKind.root)+">, and holds a <"+root.Name+">", "")
		return nil
	}
	j.kind = kinds[at]
	defaults := r.applyDefaults(j, folder, root)
	switch {
	case r.stopped:
	case j.kind == workflowKind:
		r.workflow(j, folder, root, defaults)
	default:
		r.schedule(j, folder, root)
	}
	return nil
}

func (r *reader) definitionOf(j *job) Place {
	file := r.Store.LocateAbsolute(j.path)
	if info, err := file.Stat(); err == nil && info.IsDir() || err != nil && !strings.HasSuffix(j.path, ".xml") {
		return file.Join(j.kind.file)
	}
	return file
}

func (r *reader) reportPresumed() {
	names := slices.Sorted(maps.Keys(r.presumed))
	if len(names) > 0 {
		r.report(undefinedVariable, engine.Possible, names[0], r.presumed[names[0]], "the job's properties are not known",
			"there is no job.properties, so these are taken to be defined: "+strings.Join(names, ", "),
			"check the file of properties, or the oozie job command")
	}
}

// reportUnfilled makes one finding of all the properties that still have the [Placeholder].
func (r *reader) reportUnfilled() {
	if len(r.unfilled) == 0 {
		return
	}
	first := r.unfilled[0]
	message, cause, fix := first.Key+" has", "its value is ", "give it its value"
	if more := len(r.unfilled) - 1; more > 0 {
		message, cause, fix = fmt.Sprintf("%s and %d more have", first.Key, more), "their value is ", "give each its value"
	}
	d := NewDraft(undefinedVariable, engine.Possible, first.Key, step("property "+first.Key, "", first.Origin), message+" yet to be filled in", cause+Placeholder, fix)
	for _, p := range r.unfilled[1:] {
		d.Related = append(d.Related, Shown(p.Key))
	}
	r.Drafts = append(r.Drafts, d)
}
