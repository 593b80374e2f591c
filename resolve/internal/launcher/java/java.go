// Package java turns a java command line into the process that the JDK's launcher would start. It
// reads the command as that launcher does, with its argument files and environment variables.
//
// The module path and source-file launches are not modelled; they make a check incomplete.
package java

import (
	"slices"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/request"
)

// A command is a java command, or a copy of one that a remedy has changed.
type command struct {
	request  *request.Request
	runtime  launch.Runtime
	line     *commandLine
	embedded Embedded
}

// open reads a java command. An error means that it runs no program, or that the request is wrong.
func open(r *request.Request, embedded Embedded) (engine.Launch, error) {
	if err := r.CheckCommandAlone(); err != nil {
		return nil, err
	}
	runtime, err := selectJava(r)
	if err != nil {
		return nil, err
	}
	line, err := readCommandLine(r, runtime.API)
	if err != nil {
		return nil, err
	}
	return &command{request: r, runtime: runtime, line: line, embedded: embedded}, nil
}

func (c *command) Against() string { return c.runtime.String() }

func (c *command) Run(a *engine.Analysis) error {
	options := launch.ReadOptions(c.runtime.API, c.line.options)
	options.CheckFiles(c.request.Path)
	drafts := slices.Concat(c.line.drafts, options.Drafts)
	var process *engine.Process
	// A JVM that refuses its options loads nothing.
	if c.line.program != "" && !slices.ContainsFunc(drafts, engine.Draft.IsError) {
		b := builder{command: c, options: options}
		process = b.process()
		drafts = append(drafts, b.drafts...)
	}
	a.ReportIn([]string{engine.MainName}, drafts...)
	if process != nil && !c.embedded(a, c.request, c.runtime, process) {
		process.Models = registry.LostFileSystems()
		a.Check(process)
	}
	return nil
}
