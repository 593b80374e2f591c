package jarscan

import (
	"path"
	"strings"

	"jarscan/classfile"
)

// Metadata is what a jar says about itself and about what it needs. It is only evidence: the JVM
// reads none of it on a class path, so a part that is absent or broken is left out.
type Metadata struct {
	Coordinates
	// POMs are the embedded pom.xml files. A fat jar holds one for each library merged into it.
	POMs []POM
	// RequiredImports and OptionalImports are the packages of the OSGi Import-Package header, in internal form.
	RequiredImports, OptionalImports []string
	// Module is the jar's module-info, or nil.
	Module *classfile.ModuleInfo
}

// Metadata reads the source's metadata, once. The result must not be changed.
func (s *Source) Metadata() *Metadata { return s.metadata() }

func (s *Source) readMetadata() *Metadata {
	m := &Metadata{Coordinates: s.Coordinates()}
	for _, file := range s.mavenFiles("pom.xml") {
		if pom, err := ParsePOM(s.readMavenFile(file)); err == nil {
			// The build has filled in what the pom leaves to its parent.
			if built := s.readProperties(path.Dir(file) + "/pom.properties"); built.Version != "" {
				pom.Version = built.Version
			}
			m.POMs = append(m.POMs, pom)
		}
	}
	if manifest, err := s.Manifest(); err == nil {
		m.RequiredImports, m.OptionalImports = parseImports(manifest.Get("Import-Package"))
	}
	if class, err := s.ClassUncached("module-info", newestRelease, nil); err == nil {
		m.Module = class.Module()
	}
	return m
}

// parseImports reads clauses such as: a.b;a.c;version="[1,2)";resolution:=optional
func parseImports(header string) (required, optional []string) {
	for _, clause := range splitUnquoted(header, ',') {
		var packages []string
		isOptional := false
		for _, part := range splitUnquoted(clause, ';') {
			key, value, isParameter := strings.Cut(part, "=")
			if !isParameter {
				packages = append(packages, classfile.InternalName(strings.Trim(part, `" `)))
			} else if strings.TrimSpace(key) == "resolution:" {
				isOptional = strings.Trim(value, `" `) == "optional"
			}
		}
		if isOptional {
			optional = append(optional, packages...)
		} else {
			required = append(required, packages...)
		}
	}
	return required, optional
}

func splitUnquoted(text string, separator byte) (parts []string) {
	start := 0
	quoted := false
	for i := range len(text) + 1 {
		if i == len(text) || text[i] == separator && !quoted {
			if part := strings.TrimSpace(text[start:i]); part != "" {
				parts = append(parts, part)
			}
			start = i + 1
		} else if text[i] == '"' {
			quoted = !quoted
		}
	}
	return parts
}
