package oozie

import (
	"errors"
	"io/fs"
	"path"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/link"
)

// maxFolderDepth bounds the search for jars in the subfolders of lib/.
const maxFolderDepth = 4

var libOrigin = link.Origin{Why: "in lib/"}

// shipper lists each folder once, however many actions ship it.
type shipper struct {
	*application
	folders map[string]*shipment
}

func (p shipper) workflowLibs(w *app.Workflow, at finding.Step) *shipment {
	all := &shipment{}
	if lib, err := p.folder(w.Folder.Join("lib"), libOrigin, at); err == nil {
		all.addAll(lib)
	} else if !errors.Is(err, fs.ErrNotExist) {
		all.report(app.Unavailable("the folder", "lib", w.Folder.Join("lib"), at, err))
	}
	setting, _ := w.Properties.Property(libPath)
	for _, name := range splitList(w.Properties.Trimmed(libPath)) {
		if !w.HasLeftover(name) {
			all.addAll(p.libPath(name, libPath, finding.Step{Where: libPath, File: setting.Origin.File, Line: setting.Origin.Line}))
		}
	}
	if w.Parent != nil && w.Properties.Bool(inheritKey, false) {
		all.addAll(p.workflowLibs(w.Parent, at))
	}
	return all
}

func (p shipper) libPath(name, key string, at finding.Step) *shipment {
	place := p.plan.Store.LocateAbsolute(name)
	found, err := p.folder(place, link.Origin{Why: "in " + key}, at)
	if err == nil {
		return found
	}
	d := app.Unavailable("the folder", name, place, at, err)
	if d.Rule == app.AbsentFile {
		d = app.NewDraft(d.Rule, engine.Possible, name, at, "Oozie skips "+name+" in "+key,
			place.String()+" does not exist; "+key+" takes folders, with commas between them and no wildcards", "correct the path")
	} else if library, isShared := sharelibAt(name); isShared && (library == "" || p.sharelib.isKnown()) {
		// The sharelib's root holds only folders, which Oozie does not look into.
		return &shipment{jars: linksOf(library, p.sharelib.open(library)...)}
	}
	return &shipment{drafts: []engine.Draft{d}}
}

// given holds the jars of --lib, and those that a fix adds.
func (p shipper) given() *shipment {
	if p.folders[""] == nil {
		s := &shipment{}
		paths, errs := jarscan.Discover(p.request.Libs)
		for _, err := range errs {
			s.report(launch.Unreadable("--lib", link.Origin{Why: "taken to be shipped"}, err))
		}
		for _, name := range paths {
			file := p.cluster.Files.LocateLocal(name, "")
			p.addJar(s, app.Place{Named: file, File: file}, file.Base(), link.Origin{Why: "in --lib"}, finding.Step{})
		}
		for _, source := range p.edits.added {
			s.jars = append(s.jars, hadoop.Link{Name: path.Base(source.Path), Source: source, Origin: libOrigin})
		}
		p.folders[""] = s
	}
	return p.folders[""]
}

// folder ships what is directly in a folder.
func (p shipper) folder(place app.Place, origin link.Origin, at finding.Step) (*shipment, error) {
	if s, found := p.folders[place.String()]; found {
		return s, nil
	}
	children, err := place.List()
	if err != nil {
		return nil, err
	}
	s := &shipment{}
	for _, child := range children {
		name := child.File.Base()
		s.files = append(s.files, linkedFile{name: name, Place: child})
		switch info, err := child.Stat(); {
		case jarscan.IsJarName(name):
			p.addJar(s, child, name, origin, at)
		case err == nil && info.IsDir():
			s.addSubfolder(child, at, 1)
		case jarscan.IsArchiveName(name):
			s.misplace(child, at, "a class path takes only the names that end in .jar")
		}
	}
	p.addLooseClasses(s, place, children, origin)
	p.folders[place.String()] = s
	return s, nil
}

// addLooseClasses allows for packages of class files in a shipped folder. They are found, since the
// container's own folder is on the class path.
func (p shipper) addLooseClasses(s *shipment, folder app.Place, children []app.Place, origin link.Origin) {
	if _, isLocal := folder.File.LocalPath(); !isLocal || len(children) == len(s.jars) {
		return
	}
	if source, err := folder.Open(p.request.Opener); err == nil && source.IsFolder() && len(source.ClassNames(p.release())) > 0 {
		s.jars = append(s.jars, hadoop.Link{Name: folder.File.Base(), Source: source, Origin: origin})
	}
}

func (s *shipment) addSubfolder(folder app.Place, at finding.Step, depth int) {
	children, _ := folder.List() // what cannot be listed is not shipped to any effect either
	for _, child := range children {
		if info, err := child.Stat(); err == nil && info.IsDir() && depth < maxFolderDepth {
			s.addSubfolder(child, at, depth+1)
		} else if jarscan.IsJarName(child.File.Base()) {
			s.misplace(child, at, "Oozie does not look into subfolders")
		}
	}
}

func (s *shipment) misplace(file app.Place, at finding.Step, reason string) {
	s.misplaced = append(s.misplaced, misplacedFile{file, reason})
	s.report(app.NewDraft(misplacedJar, engine.Possible, file.String(), at, file.String()+" is on no class path", reason, ""))
}
