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

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/texts"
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
	// Folders are where to look for the application.
	Folders []string

	// definition is the application's file, if the user named it.
	definition string
	// properties lists what the user sets; a later one wins.
	properties []conf.Property
	// file is the one that holds them. It is empty if there is none.
	file string
	user string
	// isCommand says that this is a real command line, which leaves nothing to be added later.
	isCommand bool
	// isRerun says that the server adds the properties of the first run.
	isRerun bool
	drafts  []engine.Draft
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
	s := &Submission{user: r.User}
	var defines []conf.Property
	var err error
	if r.Target == "" {
		defines, err = s.readCommand(r)
	} else {
		err = s.readTarget(r.Path(r.Target))
	}
	if err == nil && s.file != "" {
		err = s.readFile()
	}
	s.properties = append(s.properties, defines...)
	if s.user == "" {
		if current, err := user.Current(); err == nil {
			s.user = current.Username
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
		folder = target
		s.file = propertiesIn(target, "")
	case strings.EqualFold(filepath.Ext(target), ".properties") || namesApplication(target, ""):
		s.file = target
	default:
		s.definition = target
		s.file = propertiesIn(folder, filepath.Base(target))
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
	s := Submission{file: file}
	return s.readFile() == nil && slices.ContainsFunc(s.properties, func(p conf.Property) bool {
		return slices.ContainsFunc(kinds, func(k kind) bool { return k.pathKey == p.Key }) && strings.HasSuffix(texts.Trim(p.Value), ending)
	})
}

func (s *Submission) readFile() error {
	info, err := os.Stat(s.file)
	if err != nil {
		return err
	}
	if err := checkSize(s.file, info); err != nil {
		return err
	}
	if filepath.Ext(s.file) == ".xml" {
		s.properties, err = conf.ParseFile(s.file)
		return err
	}
	data, err := os.ReadFile(s.file)
	if err != nil {
		return err
	}
	text, mark := document.Decode(data)
	s.properties, err = document.ParseProperties(s.file, text)
	s.checkByteOrderMark(mark)
	for _, p := range s.properties {
		if value := texts.Trim(p.Value); len(value) > 2 && strings.Count(value, `"`) == 2 && value[0] == '"' && value[len(value)-1] == '"' {
			s.drafts = append(s.drafts, NewDraft(misreadFile, engine.Possible, p.Key, step("property "+p.Key, "", p.Origin),
				"Oozie takes the quotes for a part of "+p.Key, "a file of properties has no quoting", "take them out"))
		}
	}
	return err
}

// checkByteOrderMark reports what Oozie's client, which knows no byte-order mark, makes of one.
func (s *Submission) checkByteOrderMark(mark string) {
	at := step(filepath.Base(s.file), "", conf.Origin{File: s.file, Line: 1})
	fix := "save it as UTF-8 without a byte-order mark"
	switch {
	case mark == "UTF-16":
		s.drafts = append(s.drafts, NewPrediction(misreadFile, engine.Certain, s.file, at,
			"Oozie", "find no property in "+s.file, "it is saved as UTF-16, and Oozie reads it as UTF-8", fix))
	case mark != "" && len(s.properties) > 0 && s.properties[0].Origin.Line == 1:
		s.drafts = append(s.drafts, NewDraft(misreadFile, engine.Possible, s.file, at,
			"Oozie does not see the property "+s.properties[0].Key, "it takes the file's byte-order mark for a part of that name", fix))
		s.properties[0].Key = "\uFEFF" + s.properties[0].Key
	}
}

func checkSize(name string, info fs.FileInfo) error {
	switch {
	case !info.Mode().IsRegular():
		return errors.New(name + " is not a plain file")
	case info.Size() > maxFileSize:
		return fmt.Errorf("%s is larger than %d MiB", name, maxFileSize>>20)
	}
	return nil
}
