package python

import (
	"path/filepath"
	"strings"

	"jarscan/resolve/internal/smallfile"
)

// distributions lists the metadata folders in a site whose names start with a package's, as
// delta_spark-3.2.0.dist-info does for delta.
func distributions(site, prefix string) []string {
	if strings.ContainsAny(prefix, `*?[\/`) {
		return nil
	}
	found, _ := filepath.Glob(filepath.Join(site, prefix+"*.dist-info"))
	return found
}

// sitesExtending lists the sites in which a package is installed that requires the library. Any
// other package would take long to read, and seldom matter.
func (m *Machine) sitesExtending(root string) (sites []string) {
	if isStandard(root) {
		return nil
	}
	if known, found := m.extensions[root]; found {
		return known
	}
	for _, site := range m.launch.Sites {
		for _, folder := range distributions(site, root) {
			metadata, _ := smallfile.Read(filepath.Join(folder, "METADATA")) // one that cannot be read requires nothing
			if requires(metadata, m.library.Packages()[0]) {
				sites = append(sites, site)
			}
		}
	}
	m.extensions[root] = sites
	return sites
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
	for _, site := range m.launch.Sites {
		if found := distributions(site, prefix); len(found) > 0 {
			return strings.TrimSuffix(strings.TrimPrefix(filepath.Base(found[0]), prefix), ".dist-info")
		}
	}
	m.MayThrow()
	return Unknown
}
