// Package launch turns a java command line into the process that the launcher would start.
//
// [New] reads the command as the launcher does, with its argument files and environment variables.
// What other launchers share with it is exported: [Select] picks the Java release, [ClassPath]
// builds a loader's entries, [ReadOptions] reads a JVM's options, and [ProgramOf] looks behind Spring Boot's launcher.
//
// The module path and source-file launches are not modelled; they make a check incomplete.
package launch

import (
	"slices"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/request"
)

const processName = "main"

// UsualRelease is assumed where nothing tells which Java will run.
const UsualRelease = 21

// A launch is a java command, or a copy of one that a remedy has changed.
type launch struct {
	request *request.Request
	runtime Runtime
	line    *commandLine
}

// Claims reports whether the request is for the java launcher.
func Claims(r *request.Request) bool { return r.Launcher() == "java" || r.Launcher() == "javaw" }

// New reads a java command. An error means that it runs no program, or that the request is wrong.
func New(r *request.Request) (engine.Launch, error) {
	if err := r.CheckCommandAlone(); err != nil {
		return nil, err
	}
	recorded, err := recordedRelease(r)
	if err != nil {
		return nil, err
	}
	runtime, err := Select(r, Choice{recorded, FromSnapshot}, UsualRelease)
	if err != nil {
		return nil, err
	}
	line, err := readCommandLine(r, runtime.API)
	if err != nil {
		return nil, err
	}
	return &launch{request: r, runtime: runtime, line: line}, nil
}

func (l *launch) Against() string { return l.runtime.String() }

func (l *launch) Run(a *engine.Analysis) error {
	options := ReadOptions(l.runtime.API, l.line.options)
	findings := slices.Concat(l.line.findings, options.Findings)
	var process *engine.Process
	// A JVM that refuses its options loads nothing.
	if l.line.program != "" && !slices.ContainsFunc(findings, engine.Draft.IsError) {
		b := builder{launch: l, options: options}
		process = b.process()
		findings = append(findings, b.findings...)
	}
	a.ReportIn([]string{processName}, findings...)
	if process != nil {
		a.Check(process)
	}
	return nil
}
