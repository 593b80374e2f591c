// Package oozie turns an Oozie application into the processes that its actions start, and adds
// Oozie's own rules.
//
// [New] takes an application's folder or files, or an `oozie job` command. Package app reads it down
// to its actions. This package works out which files each action ships, lays out the launcher's class
// path, and has packages hadoop and spark check what the launcher starts. Package generate writes
// applications.
//
// The server's own settings are not read, nor are the scripts of Hive, Pig, Sqoop and shell actions.
// docs/oozie.md lists the other gaps.
package oozie

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan"
	"jarscan/resolve/hadoop"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/oozie/app"
	"jarscan/resolve/request"
)

// launcherName is that of the process in which an action starts.
const launcherName = "launcher"

// Each action whose code is followed keeps its processes in memory, so at most maxChecked may differ.
// Past any limit only a sample is checked, as it is beside the action for which a fix is tried.
const (
	maxChecked = 500
	sampleSize = 20
)

// Claims reports whether the request is for Oozie.
func Claims(r *request.Request) bool {
	return r.Launcher() == "oozie" || r.Target != "" && app.IsApplication(r.Path(r.Target))
}

type application struct {
	request  *request.Request
	cluster  *hadoop.Cluster
	plan     *app.Plan
	sharelib *sharelib
	// major is Oozie's version, and guessed says that nothing showed it.
	major   int
	guessed bool

	edits edits
	// starts holds an entry for each action that needs a launcher.
	starts func() []*start
	// startsByPlace finds the first of them by its [start.place].
	startsByPlace func() map[string]*start
}

// New reads an application. An error means wrong usage, or that it cannot be read.
func New(r *request.Request) (engine.Launch, error) {
	submission, err := app.Submitted(r)
	if err != nil {
		return nil, err
	}
	cluster, err := hadoop.NewCluster(r, platform.Options{Job: firstJar(r, submission)})
	if err != nil {
		return nil, err
	}
	l := &application{request: r, cluster: cluster}
	if l.plan, err = app.Read(submission, cluster.Files, cluster.Site.Trimmed(job.DefaultFS)); err == nil {
		l.sharelib, err = openSharelib(r, cluster)
	}
	if err != nil {
		cluster.Close()
		return nil, err
	}
	l.major, l.guessed = l.version()
	if l.plan.Cut {
		l.plan.Actions = l.plan.Actions[:min(len(l.plan.Actions), sampleSize)]
	}
	return l.with(edits{}), nil
}

// firstJar is the only jar of lib/, if there is just one. It may tell which Hadoop to presume.
func firstJar(r *request.Request, s *app.Submission) *jarscan.Source {
	if jars := jarscan.ExpandWildcard(filepath.Join(s.Folders[0], "lib", "*")); len(jars) == 1 {
		source, _ := r.Opener.Open(jars[0]) // shipping it reports what is wrong with it
		return source
	}
	return nil
}

// version goes by the sharelib, else by the schema, else by the Hadoop that each Oozie mostly runs on.
func (l *application) version() (major int, guessed bool) {
	for _, jar := range l.sharelib.open(commonSharelib) {
		if version, found := strings.CutPrefix(filepath.Base(jar.Path), "oozie-sharelib-oozie-"); found {
			if !jarscan.VersionAtLeast(version, 5) {
				return 4, false
			}
			return 5, false
		}
	}
	switch {
	case slices.ContainsFunc(l.plan.Actions, needsOozie5):
		return 5, false
	case l.cluster.Platform.AtLeast(3, 0):
		return 5, true
	}
	return 4, true
}

func (l *application) isSurelyOozie4() bool { return l.major == 4 && !l.guessed }

func needsOozie5(a *app.Action) bool {
	return strings.HasPrefix(a.Body.Space, "uri:oozie:") && strings.HasSuffix(a.Body.Space, ":1.0")
}

// checkSchemas reports the first action whose schema is newer than the sharelib's Oozie.
func (l *application) checkSchemas(a *engine.Analysis) {
	if i := slices.IndexFunc(l.plan.Actions, needsOozie5); i >= 0 && l.isSurelyOozie4() {
		body := l.plan.Actions[i].Body
		a.Report(app.NewFinding(app.InvalidDefinition, engine.Certain, body.Space, l.plan.Actions[i].Step(body.Origin, ""),
			"Oozie will refuse "+body.Origin.File+" (E0701)", body.Space+" came with Oozie 5, and "+l.sharelib.name+" is Oozie 4's", "use an older schema"))
	}
}

// with is the launch as it would be after some edits.
func (l *application) with(e edits) *application {
	changed := *l
	changed.edits, changed.starts = e, sync.OnceValue(changed.shipAll)
	changed.startsByPlace = sync.OnceValue(changed.indexStarts)
	return &changed
}

func (l *application) Run(a *engine.Analysis) error {
	for _, f := range l.plan.Findings {
		a.Report(f)
	}
	l.checkSchemas(a)
	for _, s := range l.starts() {
		for _, f := range s.findings {
			a.Report(f)
		}
		s.checkLauncherOptions(a)
	}
	differing := l.differingStarts()
	isTooMany := len(differing) > maxChecked
	if isTooMany {
		a.Report(differing[sampleSize].leftOut())
	}
	for i, s := range differing {
		if i < sampleSize || s.place() == l.edits.cures || !isTooMany && l.edits.cures == "" {
			s.check(a)
		}
	}
	return nil
}

// differingStarts has the first of each set of actions that run the same code.
func (l *application) differingStarts() (differing []*start) {
	seen := map[string]bool{}
	for _, s := range l.starts() {
		if !s.runsOwnCode() {
			continue
		}
		if key := s.fingerprint(); !seen[key] || s.place() == l.edits.cures {
			seen[key], differing = true, append(differing, s)
		}
	}
	return differing
}

// leftOut is the finding for an application past [maxChecked].
func (s *start) leftOut() engine.Draft {
	f := app.NewFinding(app.UncheckedAction, engine.Possible, "the application", s.at(), "the classes of the actions from "+s.Name+" on were not looked at",
		fmt.Sprintf("jarscan checks at most %d actions that differ in more than their data", maxChecked), "check its workflows one by one")
	f.Incomplete = true
	return f
}

func (l *application) Against() string {
	text := fmt.Sprintf("Oozie %d", l.major)
	if l.guessed {
		text += " (a guess)"
	}
	if l.sharelib.isKnown() {
		text += " with " + l.sharelib.name
	}
	text += " and " + l.cluster.Against()
	if len(l.request.Libs) > 0 {
		text += ", assuming that --lib is in lib/"
	}
	var unread []string
	for _, s := range l.starts() {
		if s.unread != "" && !slices.Contains(unread, s.unread) {
			unread = append(unread, s.unread)
		}
	}
	if len(unread) > 0 {
		text += "; not looked into: " + strings.Join(unread, ", ")
	}
	return text
}

func (l *application) LaterJava(findings []engine.Draft) int { return l.cluster.LaterJava(findings) }

func (l *application) Close() error { return l.cluster.Close() }
