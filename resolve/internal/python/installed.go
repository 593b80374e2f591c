package python

import (
	"slices"
	"strings"
)

const metadataSuffix = ".dist-info"

// distributions lists the metadata folders that pip has put in an element of sys.path.
func (m *Machine) distributions(element string) []string {
	found, isListed := m.installed[element]
	if !isListed {
		found = slices.DeleteFunc(m.launch.Files.List(element), func(name string) bool { return !strings.HasSuffix(name, metadataSuffix) })
		m.installed[element] = found
	}
	m.charge(len(found) / 16)
	return found
}

// mayRead reports whether a package in an element of sys.path is worth reading. Of those that pip has installed among
// others, just the ones that require the library are. Any other would take long, and seldom matter.
func (m *Machine) mayRead(element, root string) bool {
	all := m.distributions(element)
	isOthers := slices.Contains(m.launch.Sites, element)
	for _, folder := range all {
		// The name of a distribution may be longer than its package's, as delta_spark is.
		if len(all) > 1 && strings.HasPrefix(strings.ToLower(folder), strings.ToLower(root)) {
			metadata, _ := m.launch.Files.Read(element, folder+"/METADATA") // one that cannot be read requires nothing
			if m.charge(len(metadata) / 64); requires(string(metadata), m.library.Packages()[0]) {
				return true
			}
			isOthers = true
		}
	}
	return !isOthers
}

func requires(metadata, name string) bool {
	for line := range strings.Lines(metadata) {
		if rest, found := strings.CutPrefix(line, "Requires-Dist: "+name); found && !strings.Contains(rest, "extra") {
			return true
		}
	}
	return false
}

// installedVersion is importlib.metadata.version.
func (m *Machine) installedVersion(a Args) Value {
	prefix := strings.ReplaceAll(strings.ToLower(Text(a.Get(0, "distribution_name"))), "-", "_") + "-"
	for _, element := range m.searchPath() {
		for _, folder := range m.distributions(element) {
			if version, found := strings.CutPrefix(strings.ToLower(folder), prefix); found {
				return strings.TrimSuffix(version, metadataSuffix)
			}
		}
	}
	m.MayThrow()
	return Unknown
}
