package jarscan

import (
	"slices"
	"strconv"
	"strings"
)

const versionsFolder = "META-INF/versions/"

const (
	// firstMultiRelease is the first Java release that looks into versionsFolder.
	firstMultiRelease = 9
	// The jar specification has no baseVersion in that folder, but Java 17 reads it. Java 11 does not.
	baseVersion, firstReadingBase = 8, 17
)

// sees reports whether a JVM of a release looks at the files of a version.
func sees(release, version int) bool {
	return version <= release && (version > baseVersion || version == baseVersion && release >= firstReadingBase)
}

// ClassFile names the file in which a JVM of this Java release looks for a class.
func (s *Source) ClassFile(name string, release int) string {
	file := name + classSuffix
	if release < firstMultiRelease || s.versions() == nil || !s.isMultiRelease(release) {
		return file
	}
	for _, version := range slices.Backward(s.versions()) {
		if copied := versionsFolder + strconv.Itoa(version) + "/" + file; sees(release, version) && s.Has(copied) {
			return copied
		}
	}
	return file
}

// visibleName is the name by which a JVM of this release finds a file.
func (s *Source) visibleName(file string, release int) string {
	if base, version := splitVersion(file); sees(release, version) && s.isMultiRelease(release) {
		return base
	}
	return file
}

// isMultiRelease reads the manifest. The JVM treats no folder as a multi-release jar.
func (s *Source) isMultiRelease(release int) bool {
	if s.IsFolder() {
		return false
	}
	manifest, err := s.ManifestOn(release)
	return err == nil && strings.EqualFold(manifest.Get("Multi-Release"), "true")
}

// listVersions gives, in rising order, the releases that have files of their own.
// It is nil unless the source is a multi-release jar.
func (s *Source) listVersions() (versions []int) {
	if s.IsFolder() {
		return nil
	}
	for _, folder := range s.folders() {
		if strings.HasPrefix(folder, versionsFolder) {
			if _, version := splitVersion(folder); version != 0 {
				versions = append(versions, version)
			}
		}
	}
	if versions == nil || !s.isMultiRelease(firstMultiRelease) && !s.isMultiRelease(firstTakingLast) {
		return nil
	}
	slices.Sort(versions)
	return slices.Compact(versions)
}

// splitVersion takes META-INF/versions/N/ off a name. The version is zero for any other name.
func splitVersion(file string) (base string, version int) {
	rest, versioned := strings.CutPrefix(file, versionsFolder)
	if !versioned {
		return file, 0
	}
	number, base, _ := strings.Cut(rest, "/")
	version, _ = strconv.Atoi(number)
	if version < baseVersion || strconv.Itoa(version) != number {
		return file, 0
	}
	return base, version
}
