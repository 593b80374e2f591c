package hadoop

import (
	"archive/tar"
	"bytes"
	"fmt"
	"io"
	"path"
	"slices"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/hadoop/platform"
	"jarscan/resolve/internal/engine"
)

// maxFrameworkJars bounds what is kept in memory of a framework archive.
const maxFrameworkJars = 768 << 20

// addFramework reads the jars that some patterns match out of a tar archive.
func (k *container) addFramework(archive item, patterns []string) {
	entries, err := untar(archive, patterns)
	if err != nil {
		k.findings = append(k.findings, unknownClassPath(string(archive.written), "the framework archive could not be looked into", err.Error()))
		entries = k.Platform.Standard()
	}
	addPlatform(&k.platform, entries...)
}

// untar opens the jars of an archive that some class-path patterns match.
func untar(archive item, patterns []string) (entries []platform.Entry, err error) {
	room := int64(maxFrameworkJars)
	err = walkTar(archive.file, func(header *tar.Header, content io.Reader) error {
		name := header.Name
		if header.Typeflag != tar.TypeReg || !jarscan.IsJarName(name) || !slices.Contains(patterns, name) && !slices.Contains(patterns, path.Join(path.Dir(name), "*")) {
			return nil
		}
		if room -= header.Size; room < 0 {
			return fmt.Errorf("its jars are over the limit of %d MiB", maxFrameworkJars>>20)
		}
		data := make([]byte, header.Size)
		if _, err := io.ReadFull(content, data); err != nil {
			return err
		}
		entry := platform.Entry{Path: archive.file.String() + "!/" + name, Why: "the framework archive"}
		entry.Source, entry.Err = jarscan.OpenReader(entry.Path, bytes.NewReader(data), int64(len(data)))
		entries = append(entries, entry)
		return nil
	})
	return entries, err
}

func unlistedFramework(name string) engine.Draft {
	return engine.Draft{
		Rule: brokenConfigurationRule, Certainty: engine.Certain, Subject: mapredPath, Throws: "java.lang.IllegalArgumentException",
		Who: "Hadoop", Outcome: "refuse the job: " + mapredPath + " does not mention the framework archive",
		Detail: frameworkPath + " links it as " + name,
		Fixes:  []finding.Fix{{Action: "list the archive's jars in " + mapredPath + ", as in $PWD/" + name + "/share/hadoop/mapreduce/*"}},
	}
}
