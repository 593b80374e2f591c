package app

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/remote"
)

// firstJob reads what the properties say of the job. Its path is empty if they name none.
func (r *reader) firstJob() *job {
	j := &job{properties: conf.New()}
	j.properties.Set("user.name", r.submission.user, conf.Origin{})
	for _, p := range r.submission.properties {
		j.properties.Unset(p.Key)
		set(j.properties, p)
	}
	for _, k := range kinds {
		p, found := j.properties.Property(k.pathKey)
		if !found {
			continue
		}
		at := step(k.pathKey, "", p.Origin)
		if j.path != "" {
			r.predict(RefusedProperty, engine.Certain, k.pathKey, at, "refuse the job (E0302)",
				"both "+j.kind.pathKey+" and "+k.pathKey+" are set", "take one of them out")
			continue
		}
		j.kind = k
		j.at = at
		j.path = j.properties.Trimmed(k.pathKey)
		if name := firstVariable(j.path); name != "" {
			r.undefined(name, j.properties, engine.Certain, at)
			j.path = "/" + path.Base(strings.ReplaceAll(j.path, "${", ""))
			j.isRefused = true
		} else if i := strings.IndexAny(j.path, ` "<>\^|`); i >= 0 {
			r.predict(RefusedProperty, engine.Certain, k.pathKey, at, "refuse the job",
				fmt.Sprintf("%s is no URI, since it has a %q", k.pathKey, j.path[i]), "take quotes, blanks and comments out of it and its variables")
			j.path = "/" + path.Base(strings.Trim(j.path, `"`))
			j.isRefused = true
		}
	}
	if j.path == "" && !r.partial {
		certainty := engine.Possible // it may yet come with -D
		if r.submission.isCommand {
			certainty = engine.Certain
		}
		r.report(undefinedVariable, certainty, workflowKind.pathKey, step("the job", "", conf.Origin{File: r.submission.file}),
			"the job's properties name no application", "Oozie needs the path of a workflow, a coordinator or a bundle",
			"set "+workflowKind.pathKey)
	}
	return j
}

// storeFor pairs the job's path with a local folder. It completes a job that has no path, and
// returns nil if it cannot.
func (r *reader) storeFor(j *job, files *remote.Files, defaultFS string) *Store {
	s := r.submission
	if j.path == "" {
		at := slices.IndexFunc(kinds, func(k kind) bool { return exists(filepath.Join(s.Folders[0], k.file)) })
		if at < 0 && s.definition == "" {
			return nil
		}
		absolute, _ := filepath.Abs(s.Folders[0])
		j.kind = kinds[max(at, 0)]
		j.path = "/" + filepath.Base(absolute)
	}
	store := &Store{files: files, root: files.Locate(j.path, defaultFS)}
	definition := j.kind.file
	if strings.HasSuffix(j.path, ".xml") {
		definition = store.root.Base()
		store.root = store.root.Join("..")
	}
	if s.definition != "" {
		// The user's choice of file decides the kind of job.
		store.local = s.Folders[0]
		j.kind = kind{}
		j.path = store.root.Join(filepath.Base(s.definition)).String()
		return store
	}
	store.local = localFolder(s.Folders, store.root.Path(), definition)
	return store
}

// localFolder finds the folder that holds a definition: one of those given, or one below or beside
// them that is named as the remote folder ends, or else the only one directly below.
func localFolder(folders []string, remotePath, definition string) string {
	names := strings.Split(remotePath, "/")
	for _, folder := range folders {
		candidates := []string{folder}
		for i := range names {
			candidates = append(candidates, filepath.Join(folder, filepath.Join(names[i:]...)))
		}
		for _, candidate := range append(candidates, filepath.Join(folder, "..", path.Base(remotePath)), filepath.Join(folder, "..")) {
			if exists(filepath.Join(candidate, definition)) {
				return candidate
			}
		}
	}
	if below, _ := fs.Glob(os.DirFS(folders[0]), "*/"+definition); len(below) == 1 {
		return filepath.Join(folders[0], path.Dir(below[0]))
	}
	return ""
}
