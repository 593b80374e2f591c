package preflight

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/audit"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/launch"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// OpenAll checks every class at or under paths, whether a launch would reach it or not. The paths
// are one class path. The options' Libs and platform supply classes, and are not checked; with no
// platform named, the usual Hadoop is taken if the classes need it and do not bring it.
// It stops with the error of ctx once that is done.
func OpenAll(ctx context.Context, paths []string, options request.Options) (*Target, error) {
	if len(paths) == 0 || len(options.Command) > 0 {
		return nil, errors.New("--all takes jars and folders, and no launch command")
	}
	if slices.Contains(paths, "") {
		return nil, errors.New("a path to check is empty")
	}
	options.Target = paths[0]
	r, err := request.New(options)
	if err != nil {
		return nil, err
	}
	r.Context = ctx
	s := &fullAudit{request: r}
	result, err := s.run(paths)
	if err != nil {
		r.Opener.Close()
		return nil, r.Secrets.Error(err)
	}
	return &Target{request: r, launch: s, nearby: newNearby(r), result: result}, nil
}

// A fullAudit checks every class. It has nothing to remedy.
type fullAudit struct {
	request *request.Request
	against string
	unread  []engine.Draft
}

func (s *fullAudit) Remedies(*engine.Draft) []engine.Remedy { return nil }
func (s *fullAudit) Against() string                        { return s.against }

func (s *fullAudit) run(paths []string) (*engine.Result, error) {
	own, err := s.open(paths, "among the paths to check", launch.Unexamined)
	if err != nil {
		return nil, err
	}
	libs, err := s.open(s.request.Libs, "in --lib", launch.Unreadable)
	if err != nil {
		return nil, err
	}
	if s.request.Platform == "" && s.request.PlatformClassPath == "" {
		none, err := platform.Resolve(s.request.WithPlatform("none"), platform.Options{})
		if err != nil {
			return nil, err
		}
		result, err := s.audit(own, libs, none)
		if err != nil || !lacksHadoop(result) {
			return result, err
		}
	}
	hadoop, err := platform.Resolve(s.request, platform.Options{Job: own[0].Source})
	if err != nil {
		return nil, err
	}
	return s.audit(own, libs, hadoop)
}

// open fails on a path that is not there, and where nothing can be read.
func (s *fullAudit) open(paths []string, why string, unread func(path, why string, err error) engine.Draft) ([]link.Entry, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	local := make([]string, len(paths))
	for i, path := range paths {
		local[i] = s.request.Path(path)
	}
	catalog := s.request.Opener.OpenCatalog(local)
	if catalog.IsEmpty() {
		return nil, errors.Join(catalog.Problems...)
	}
	for _, err := range catalog.Problems {
		input, isInput := errors.AsType[*jarscan.InputError](err)
		if !isInput || errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		if !errors.Is(err, jarscan.ErrEmpty) {
			s.unread = append(s.unread, unread(input.Path, why, err))
		}
	}
	var entries []link.Entry
	for _, source := range catalog.Sources() {
		entries = append(entries, link.Entry{Source: source, Origin: link.Origin{Why: why}})
		if _, err := source.Manifest(); errors.Is(err, jarscan.ErrTooLarge) { // it may say that other classes count
			s.unread = append(s.unread, unread(source.Path, why, err))
		}
	}
	return entries, nil
}

func (s *fullAudit) audit(own, libs []link.Entry, hadoop *platform.Platform) (*engine.Result, error) {
	usual := launch.UsualRelease
	if !hadoop.None {
		usual = hadoop.UsualJava()
	}
	runtime, err := hadoop.SelectJava(s.request, usual)
	if err != nil {
		return nil, err
	}
	findings := slices.Clone(s.unread)
	var provided []link.Entry
	for _, e := range hadoop.Client {
		if e.Source != nil {
			provided = append(provided, link.Entry{Source: e.Source, Origin: link.Origin{Why: e.Why}, Platform: true})
		} else if e.Err != nil {
			findings = append(findings, launch.Unreadable(e.Path, "part of the platform", e.Err))
		}
	}
	process := &engine.Process{Name: audit.Process, Options: link.Options{Java: runtime.API}}
	process.Loader = &link.Loader{Name: "application", Entries: own}
	if supply := slices.Concat(provided, libs); len(supply) > 0 {
		process.Loader.Parent = &link.Loader{Name: "library", Entries: supply}
	}
	audited := audit.Check(process.Options, process.Loader)
	if err := s.request.Context.Err(); err != nil {
		return nil, err
	}
	if later := runtime.Later(audited.Findings); later != 0 {
		s.request.NeededJava = later
		return s.audit(own, libs, hadoop)
	}
	if s.request.NeededJava != 0 {
		findings = append(findings, launch.AssumedLater(s.request.NeededJava))
	}
	s.against = fmt.Sprintf("%s, for all %d classes", runtime, audited.Classes)
	if audited.Classes == 1 {
		s.against = fmt.Sprintf("%s, for the one class", runtime)
	}
	if !hadoop.None {
		s.against = hadoop.String() + " on " + s.against
	}
	findings = append(findings, audited.Findings...)
	engine.WeighGaps(findings)
	return &engine.Result{Drafts: findings, Processes: []*engine.Process{process}}, nil
}

func lacksHadoop(result *engine.Result) bool {
	process := result.Processes[0]
	return len(process.Loader.Copies("org/apache/hadoop/conf/Configuration", process.Java.Release)) == 0 &&
		slices.ContainsFunc(result.Drafts, func(f engine.Draft) bool {
			return f.Rule == string(link.MissingClass) && strings.HasPrefix(f.Subject, "org.apache.hadoop.")
		})
}
