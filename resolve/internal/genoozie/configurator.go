package main

import (
	"archive/zip"
	"bytes"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/resolvetest/artifacts"
)

func configuratorSnapshot() ([]byte, error) {
	path, err := artifacts.OozieJar("sharelib-oozie")
	if err != nil {
		return nil, err
	}
	jar, err := filesOf(path, "org/apache/oozie/action/hadoop/OozieActionConfigurator")
	if err != nil {
		return nil, err
	}
	source, err := jarscan.OpenReader("oozie-sharelib-oozie.jar", bytes.NewReader(jar), int64(len(jar)))
	if err != nil {
		return nil, err
	}
	isPublic := func(_ *classfile.Class, m *classfile.Member) bool { return m.Flags.Has(classfile.Public) }
	return snapshot.Encode(snapshot.Options{KeepMember: isPublic}, &snapshot.Snapshot{
		Name: "oozie", Kind: "oozie", Version: artifacts.OozieVersion, FactsOnly: true,
		ClassPaths: map[string][]snapshot.Entry{"oozie": {{Path: source.Path, Source: source}}},
	})
}

// filesOf makes a jar of those files of another whose names start with prefix.
func filesOf(path, prefix string) ([]byte, error) {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return nil, err
	}
	defer jar.Close()
	var out bytes.Buffer
	w := zip.NewWriter(&out)
	for _, file := range jar.File {
		if strings.HasPrefix(file.Name, prefix) {
			if err := w.Copy(file); err != nil {
				return nil, err
			}
		}
	}
	err = w.Close()
	return out.Bytes(), err
}
