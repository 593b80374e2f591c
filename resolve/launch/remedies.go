package launch

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

func (l *launch) Remedies(f *engine.Draft) []engine.Remedy {
	need := f.Need
	if need == nil {
		return nil
	}
	var remedies []engine.Remedy
	for i, supplier := range need.Suppliers {
		isTwin := func(other *jarscan.Source) bool {
			release := l.runtime.API.Release
			return filepath.Base(other.Path) == filepath.Base(supplier.Path) &&
				other.ClassChecksum(need.Class, release) == supplier.ClassChecksum(need.Class, release) &&
				slices.Equal(other.Files(), supplier.Files())
		}
		if !supplier.IsNested() && !slices.ContainsFunc(need.Suppliers[:i], isTwin) {
			remedies = append(remedies, l.supplying(need, supplier)...)
		}
	}
	return slices.Concat(remedies, l.opening(f), l.otherJava(need))
}

// supplying proposes the ways to make one jar's copy of a class the one that is loaded.
func (l *launch) supplying(need *engine.Need, supplier *jarscan.Source) []engine.Remedy {
	line := l.onClassPath()
	if need.Loaded == nil {
		line.classPath = append(line.classPath, supplier.Path)
		return []engine.Remedy{l.remedy("add "+supplier.Path+" to the class path", line)}
	}
	loaded := need.Loaded.Source.Path
	at := slices.IndexFunc(line.classPath, func(element string) bool {
		path := l.request.Path(element)
		return path == loaded || path == need.Loaded.Wildcard
	})
	rest := slices.DeleteFunc(slices.Clone(line.classPath[max(at, 0):]), func(element string) bool { return l.request.Path(element) == supplier.Path })
	line.classPath = slices.Concat(line.classPath[:max(at, 0)], []string{supplier.Path}, rest)
	shadowed := slices.ContainsFunc(need.Loader.Copies(need.Class, l.runtime.API.Release), func(at link.Location) bool { return at.Source == supplier })
	first := l.remedy("put "+supplier.Path+" before "+loaded, line)
	if shadowed {
		return []engine.Remedy{first, l.dropping("take "+loaded+" off the class path", loaded, l.onClassPath())}
	}
	return []engine.Remedy{l.dropping("replace "+loaded+" with "+supplier.Path, loaded, line), first}
}

func (l *launch) dropping(action, loaded string, line commandLine) engine.Remedy {
	listed := len(line.classPath)
	line.classPath = slices.DeleteFunc(slices.Clone(line.classPath), func(element string) bool { return l.request.Path(element) == loaded })
	line.without = append(slices.Clip(line.without), loaded)
	remedy := l.remedy(action, line)
	if len(line.classPath) == listed {
		remedy.Fix.Command = "" // a wildcard or a manifest brings it, so the file has to go
	}
	return remedy
}

// onClassPath copies the command line, with -jar spelt as a class path, so that jars can be added.
func (l *launch) onClassPath() commandLine {
	line := *l.line
	line.classPath, line.classPathWhy = slices.Clone(line.classPath), optionWhy
	if !line.runsJar {
		return line
	}
	line.runsJar, line.classPath = false, []string{line.program}
	// The process ran, so its jar opens and has a manifest.
	jar, _ := l.request.Opener.Open(l.request.Path(line.program))
	manifest, _ := jar.ManifestOn(l.runtime.API.Release)
	line.program = classIn(manifest, "Main-Class")
	for _, header := range []string{"Add-Exports", "Add-Opens"} {
		for pair := range strings.FieldsSeq(manifest.Get(header)) {
			if l.runtime.API.Release >= firstModular {
				line.add("--" + strings.ToLower(header) + "=" + pair + "=ALL-UNNAMED")
			}
		}
	}
	return line
}

func (line *commandLine) add(option string) {
	line.options, line.added = append(slices.Clip(line.options), option), append(slices.Clip(line.added), option)
}

// opening proposes the option that lets the class path at a class of the JDK.
func (l *launch) opening(f *engine.Draft) []engine.Remedy {
	option := OptionFor(l.runtime.API, f)
	if option == "" {
		return nil
	}
	line := *l.line
	line.add(option)
	return []engine.Remedy{l.remedy("add "+option, line)}
}

// OptionFor is the --add-opens, --add-exports or --add-modules that may cure a finding, or empty.
func OptionFor(api *jdk.API, f *engine.Draft) string {
	if f.Need == nil || !api.HasClass(f.Need.Class) {
		return ""
	}
	pkg := classfile.PackageOf(f.Need.Class)
	switch module := api.Module(pkg); {
	case module == nil:
	case f.Throws == classfile.BinaryName(link.InaccessibleObjectException):
		return "--add-opens=" + module.Name + "/" + classfile.BinaryName(pkg) + "=ALL-UNNAMED"
	case f.Rule == string(link.IllegalAccess) && !module.Exports(pkg):
		return "--add-exports=" + module.Name + "/" + classfile.BinaryName(pkg) + "=ALL-UNNAMED"
	case f.Rule == string(link.MissingClass) && !module.Default:
		return "--add-modules=" + module.Name
	}
	return ""
}

func (l *launch) otherJava(need *engine.Need) []engine.Remedy {
	api, err := jdk.Open(need.Java)
	if err != nil {
		return nil // the release is not the trouble
	}
	return []engine.Remedy{{
		Fix:    finding.Fix{Action: fmt.Sprintf("run it on Java %d", api.Release)},
		Launch: &launch{request: l.request, runtime: Runtime{API: api}, line: l.line},
	}}
}

func (l *launch) remedy(action string, line commandLine) engine.Remedy {
	return engine.Remedy{
		Fix:    finding.Fix{Action: action, Command: line.suggest()},
		Launch: &launch{request: l.request, runtime: l.runtime, line: &line},
	}
}

// suggest spells the command, without the user's options and arguments.
func (line *commandLine) suggest() string {
	words := []string{"java"}
	if len(line.options) > len(line.added) {
		words = append(words, request.Elided)
	}
	words = append(words, line.added...)
	if line.runsJar {
		words = append(words, "-jar", line.program)
	} else {
		words = append(words, "-cp", strings.Join(line.classPath, string(filepath.ListSeparator)), line.program)
	}
	if len(line.arguments) > 0 {
		words = append(words, request.Elided)
	}
	return request.Suggest(words...)
}
