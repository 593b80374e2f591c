package generate

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
)

const (
	// attachedFolder holds the application's copies of the files that the driver ships from its own machine.
	attachedFolder = "files"
	// maxAttachedSize bounds one of them, since the application is made in memory.
	maxAttachedSize = 256 << 20
)

// uploadKeys are those of -libjars, -files and -archives.
var uploadKeys = map[string]string{"-libjars": job.LibJars, "-files": job.Files, "-archives": job.Archives}

// attachUploads has Oozie ship what a setting under one of [uploadKeys] lists.
func (g *generator) attachUploads(a *action, s job.Setting) {
	if s.Unsure {
		g.lack(s.Origin, "the driver does not always ship the files of %s; the workflow does", s.Key)
	}
	for _, item := range s.Value.Split(",") {
		switch place, link := g.attach(s, item); {
		case place == "":
		case s.Key == job.Archives:
			a.Archives = append(a.Archives, literal(place+"#"+link))
		default: // Oozie puts a <file> that is a jar on the class path
			a.Files = append(a.Files, literal(place+"#"+link))
		}
	}
}

// attachForDriver ships a list of files to the launcher of a java action, and gives the list as the driver finds them there.
func (g *generator) attachForDriver(a *action, key string, list job.Text) string {
	var names []string
	for _, item := range list.Split(",") {
		if place, link := g.attach(job.Setting{Key: key}, item); place != "" {
			a.Files = append(a.Files, literal(place))
			name := path.Base(place)
			if link != name {
				name += "#" + link
			}
			names = append(names, literal(name))
		}
	}
	return strings.Join(names, ",")
}

// attach gives the place where Oozie will find a file, and the name of its link. It copies a local
// file into the application. The place is empty if the file cannot be shipped.
func (g *generator) attach(s job.Setting, item job.Text) (place, link string) {
	name, link, _ := strings.Cut(string(item), "#")
	link = cmp.Or(link, path.Base(name))
	var err error
	switch scheme := item.Scheme(); {
	case !item.Known():
		err = errors.New("its name is worked out at run time")
	case g.parameters.isSecret("", name):
		item = "a file"
		err = errors.New("its name holds a secret")
	case scheme != "" && scheme != "file":
		return name, link
	default:
		place, err = g.copyIn(g.request.Path(strings.TrimPrefix(strings.TrimPrefix(name, "file:"), "//")))
	}
	if err != nil {
		g.lack(s.Origin, "%s of %s is left out: %v", item.String(), s.Key, err)
	}
	return place, link
}

// copyIn adds a local file to the application, and gives its name there.
func (g *generator) copyIn(local string) (string, error) {
	if name, found := g.copies[local]; found {
		return name, nil
	}
	if info, err := os.Stat(local); err != nil {
		return "", err
	} else if !info.Mode().IsRegular() || info.Size() > maxAttachedSize {
		return "", fmt.Errorf("it is not a plain file of at most %d MiB", maxAttachedSize>>20)
	}
	data, err := os.ReadFile(local)
	if err != nil {
		return "", err
	}
	name := path.Join(attachedFolder, filepath.Base(local))
	for n := 2; slices.ContainsFunc(g.attached, func(f file) bool { return f.name == name }); n++ {
		name = fmt.Sprintf("%s/%d_%s", attachedFolder, n, filepath.Base(local))
	}
	g.attached = append(g.attached, file{name, data})
	g.copies[local] = name
	return name, nil
}
