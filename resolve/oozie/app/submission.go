package app

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/user"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve"
	"jarscan/resolve/hadoop/conf"
	"jarscan/resolve/oozie/document"
	"jarscan/resolve/request"
)

// A kind is one of the three sorts of job.
type kind struct{ root, pathKey, file, defaults string }

var (
	bundleKind      = kind{"bundle-app", "oozie.bundle.application.path", "bundle.xml", "bundle-config-default.xml"}
	coordinatorKind = kind{"coordinator-app", "oozie.coord.application.path", "coordinator.xml", "coord-config-default.xml"}
	workflowKind    = kind{"workflow-app", "oozie.wf.application.path", "workflow.xml", "config-default.xml"}
	kinds           = []kind{bundleKind, coordinatorKind, workflowKind}
)

const usualProperties = "job.properties"

// Submission is a job as Oozie's client sends it.
type Submission struct {
	// Properties lists what the user sets; a later one wins.
	Properties []conf.Property
	// File is the one that holds them. It is empty if there is none.
	File string
	// Command says that this is a real command line, which leaves nothing to be added later.
	Command bool
	// Folders are where to look for the application, and Definition is its file if the user named it.
	Folders    []string
	Definition string
	User       string

	findings []resolve.Finding
}

// IsApplication reports whether a local path is an application's folder, or one of its files.
func IsApplication(target string) bool {
	if info, err := os.Stat(target); err != nil || !info.IsDir() {
		return slices.Contains([]string{".xml", ".properties"}, strings.ToLower(filepath.Ext(target)))
	}
	// A name in the wrong case must not make it pass as a folder of jars.
	files, _ := os.ReadDir(target)
	return namesApplication(filepath.Join(target, usualProperties), "") || slices.ContainsFunc(files, func(file fs.DirEntry) bool {
		return slices.ContainsFunc(kinds, func(k kind) bool { return strings.EqualFold(k.file, file.Name()) })
	})
}

// Submitted reads the properties of a request's target or oozie command. An error means wrong
// usage, or that they cannot be read.
func Submitted(r *request.Request) (*Submission, error) {
	s := &Submission{User: r.User}
	var defines []conf.Property
	var err error
	if r.Target == "" {
		defines, err = s.readCommand(r)
	} else {
		err = s.readTarget(r.Path(r.Target))
	}
	if err == nil && s.File != "" {
		err = s.readFile()
	}
	s.Properties = append(s.Properties, defines...)
	if s.User == "" {
		if current, err := user.Current(); err == nil {
			s.User = current.Username
		}
	}
	return s, err
}

func (s *Submission) readTarget(target string) error {
	info, err := os.Stat(target)
	if err != nil {
		return err
	}
	folder := filepath.Dir(target)
	switch {
	case info.IsDir():
		folder, s.File = target, propertiesIn(target, "")
	case strings.EqualFold(filepath.Ext(target), ".properties") || namesApplication(target, ""):
		s.File = target
	default:
		s.Definition, s.File = target, propertiesIn(folder, filepath.Base(target))
	}
	s.Folders = []string{folder}
	return nil
}

// propertiesIn picks a folder's file of properties: job.properties, unless another names the
// definition and it does not.
func propertiesIn(folder, definition string) string {
	usual := filepath.Join(folder, usualProperties)
	if exists(usual) && (definition == "" || definition == workflowKind.file || namesApplication(usual, definition)) {
		return usual
	}
	files, _ := os.ReadDir(folder)
	var fitting []string
	for _, file := range files {
		name := filepath.Join(folder, file.Name())
		if filepath.Ext(name) == ".properties" && namesApplication(name, strings.TrimPrefix(definition, workflowKind.file)) {
			fitting = append(fitting, name)
		}
	}
	switch {
	case len(fitting) == 1:
		return fitting[0]
	case exists(usual):
		return usual
	}
	return ""
}

// namesApplication reports whether a file of properties has an application path with this ending.
func namesApplication(file, ending string) bool {
	s := Submission{File: file}
	return s.readFile() == nil && slices.ContainsFunc(s.Properties, func(p conf.Property) bool {
		return slices.ContainsFunc(kinds, func(k kind) bool { return k.pathKey == p.Key }) && strings.HasSuffix(document.Trim(p.Value), ending)
	})
}

func (s *Submission) readFile() error {
	info, err := os.Stat(s.File)
	if err != nil {
		return err
	}
	if err := checkSize(s.File, info); err != nil {
		return err
	}
	if filepath.Ext(s.File) == ".xml" {
		s.Properties, err = conf.ParseFile(s.File)
		return err
	}
	data, err := os.ReadFile(s.File)
	if err != nil {
		return err
	}
	text, mark := document.Decode(data)
	s.Properties, err = document.ParseProperties(s.File, text)
	s.weighMark(mark)
	for _, p := range s.Properties {
		if value := document.Trim(p.Value); len(value) > 2 && strings.Count(value, `"`) == 2 && value[0] == '"' && value[len(value)-1] == '"' {
			s.findings = append(s.findings, NewFinding(MisreadFile, resolve.Warning, p.Key, step("property "+p.Key, "", p.Origin),
				"Oozie takes the quotes for a part of "+p.Key, "a file of properties has no quoting", "take them out"))
		}
	}
	return err
}

// weighMark reports what Oozie's client, which knows no byte-order mark, makes of one.
func (s *Submission) weighMark(mark string) {
	at, fix := step(filepath.Base(s.File), "", conf.Origin{File: s.File, Line: 1}), "save it as UTF-8 without a byte-order mark"
	switch {
	case mark == "UTF-16":
		s.findings = append(s.findings, NewFinding(MisreadFile, resolve.Error, s.File, at,
			"Oozie will find no property in "+s.File, "it is saved as UTF-16, and Oozie reads it as UTF-8", fix))
	case mark != "" && len(s.Properties) > 0 && s.Properties[0].Origin.Line == 1:
		s.findings = append(s.findings, NewFinding(MisreadFile, resolve.Warning, s.File, at,
			"Oozie will not see the property "+s.Properties[0].Key, "it takes the file's byte-order mark for a part of that name", fix))
		s.Properties[0].Key = "\uFEFF" + s.Properties[0].Key
	}
}

func checkSize(name string, info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return errors.New(name + " is not a plain file")
	case info.Size() > MaxFileSize:
		return fmt.Errorf("%s is larger than %d MiB", name, MaxFileSize>>20)
	}
	return nil
}
