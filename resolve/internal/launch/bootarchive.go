package launch

import (
	"archive/zip"
	"cmp"
	"errors"
	"io/fs"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// A bootLayout is where one of Spring Boot's launchers looks. It heeds no header that says otherwise.
type bootLayout struct {
	classes, index string
	libraries      []string
}

var bootLayouts = map[string]bootLayout{
	"JarLauncher": {"BOOT-INF/classes/", "BOOT-INF/classpath.idx", []string{"BOOT-INF/lib/"}},
	"WarLauncher": {"WEB-INF/classes/", "WEB-INF/classpath.idx", []string{"WEB-INF/lib/", "WEB-INF/lib-provided/"}},
}

var packedForBoot = link.Origin{Why: "packed for Spring Boot's launcher"}

// A bootArchive gathers the class path that the launcher finds in its own jar or folder.
type bootArchive struct {
	bootLayout
	jar *jarscan.Source
	ClassPath
}

// isRewritten tells the launcher of 3.2 and later, which passes over a jar that it cannot open.
func (a *bootArchive) isRewritten() bool { return a.jar.Has(bootPackage + "zip/ZipContent.class") }

// addPacked follows the order of the jar's entries.
func (a *bootArchive) addPacked(onClassPath bool) {
	if a.isRewritten() && !onClassPath {
		a.refuse("from 3.2 it needs its own URL handler, which the JVM looks for only on the system class path",
			"build a plain jar, or put this one on the JVM's own class path too")
	}
	headers, err := a.jar.Headers()
	if err != nil {
		a.Drafts = append(a.Drafts, Unexamined(a.jar.Path, packedForBoot, err))
		return
	}
	hasClasses := false
	for _, header := range headers {
		switch {
		case header.Name == a.classes:
			hasClasses = true
			a.AddSource(a.jar.Sub(a.classes), packedForBoot)
		case texts.HasAnyPrefix(header.Name, a.libraries...) && !strings.HasSuffix(header.Name, "/"):
			a.addPackedLibrary(header)
		}
	}
	if !hasClasses && len(a.jar.Sub(a.classes).Files()) > 0 {
		a.skip(a.classes, "the jar has no entry for that folder itself", "pack the jar with entries for its folders")
	}
}

func (a *bootArchive) addPackedLibrary(header zip.FileHeader) {
	const fix = "store the jars inside it uncompressed, as Spring Boot's build plugins do"
	// The launcher copies a jar with this comment to a file, and reads any other in place.
	inPlace := !strings.HasPrefix(header.Comment, "UNPACK:")
	_, err := a.jar.Nested(header.Name)
	switch compressed := inPlace && header.Method != zip.Store; {
	case compressed && a.isRewritten():
		a.skip(header.Name, "it is compressed", fix)
		return
	case compressed:
		a.refuse(header.Name+" is compressed", fix)
	case !a.isRewritten() && errors.Is(err, jarscan.ErrNotJar):
		a.refuse(err.Error(), "take "+header.Name+" out of the jar")
		return
	}
	a.addLibrary(header.Name)
}

// addUnpacked puts the jars that classpath.idx lists last, in its order.
func (a *bootArchive) addUnpacked(manifest *jarscan.Manifest) {
	indexed := a.readIndex(cmp.Or(manifest.Get("Spring-Boot-Classpath-Index"), a.index))
	a.AddSource(a.jar.Sub(a.classes), packedForBoot)
	for _, folder := range a.libraries {
		for _, file := range slices.Sorted(slices.Values(a.jar.Sub(folder).Files())) {
			if !slices.Contains(indexed, folder+file) && jarscan.IsArchiveName(file) {
				a.addLibrary(folder + file)
			}
		}
	}
	for _, file := range indexed {
		if a.jar.Has(file) {
			a.addLibrary(file)
		} else {
			a.AddSource(a.jar.Sub(file), packedForBoot)
		}
	}
}

func (a *bootArchive) readIndex(index string) (files []string) {
	data, err := a.jar.Read(index)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		a.Drafts = append(a.Drafts, Unexamined(a.jar.PathOf(index), packedForBoot, err))
	}
	for line := range strings.FieldsFuncSeq(string(data), func(r rune) bool { return r == '\r' || r == '\n' }) {
		quoted, opens := strings.CutPrefix(line, `- "`)
		if file, closes := strings.CutSuffix(quoted, `"`); opens && closes {
			files = append(files, file)
		} else if strings.TrimSpace(line) != "" {
			a.refuse(index+` has a line that is not - "PATH"`, "write it as Spring Boot's build plugins do, with no byte order mark")
			return nil
		}
	}
	return files
}

func (a *bootArchive) addLibrary(file string) {
	if nested, err := a.jar.Nested(file); err != nil {
		a.Drafts = append(a.Drafts, Unreadable(a.jar.PathOf(file), packedForBoot, err))
	} else {
		a.AddSource(nested, packedForBoot)
	}
}

func (a *bootArchive) skip(name, cause, fix string) {
	a.Drafts = append(a.Drafts, engine.Draft{
		Rule: AbsentEntry, Certainty: engine.Possible, Subject: a.jar.PathOf(name),
		Statement: "Spring Boot's launcher skips " + a.jar.PathOf(name) + ", since " + cause,
		Detail:    cause, Fixes: []finding.Fix{{Action: fix}},
	})
}

// refuse reports the first fault only, as the launcher does.
func (a *bootArchive) refuse(cause, fix string) {
	if slices.ContainsFunc(a.Drafts, engine.Draft.IsError) {
		return
	}
	a.Drafts = append(a.Drafts, engine.Draft{
		Rule: UnrunnableJar, Certainty: engine.Certain, Subject: a.jar.Path,
		Statement: "Spring Boot's launcher cannot run " + a.jar.Path, Detail: cause, Fixes: []finding.Fix{{Action: fix}},
	})
}
