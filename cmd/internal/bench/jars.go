//go:build unix

package main

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cases"
)

// cached returns a folder that fill has filled, now or in an earlier run with the same name and key.
func cached(name string, key any, fill func(dir string) error) (string, error) {
	return artifacts.Cached("bench/"+name, key, func(dir string) error {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		return fill(dir)
	})
}

func joinPath(entries []string) string { return cases.JoinPath(entries...) }

// expand lists the jars that class-path entries stand for.
func expand(entries ...string) ([]string, error) { return cases.Jars("", joinPath(entries)) }

func writeJar(path string, fill func(*zip.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := zip.NewWriter(file)
	return errors.Join(fill(w), w.Close(), file.Close())
}

func copyEntries(path string, entries []*zip.File) error {
	return writeJar(path, func(w *zip.Writer) error {
		for _, entry := range entries {
			if err := w.Copy(entry); err != nil {
				return err
			}
		}
		return nil
	})
}

// extract returns a jar that holds one class of another, with its nested classes.
// The error is [fs.ErrNotExist] if there is no such class.
func extract(jar, class string) (string, error) {
	const name = "job.jar"
	source, err := zip.OpenReader(jar)
	if err != nil {
		return "", err
	}
	defer source.Close()
	stem := strings.ReplaceAll(class, ".", "/")
	var entries []*zip.File
	for _, entry := range source.File {
		if entry.Name == stem+".class" || strings.HasPrefix(entry.Name, stem+"$") {
			entries = append(entries, entry)
		}
	}
	if len(entries) == 0 {
		return "", fs.ErrNotExist
	}
	dir, err := cached("class", []string{jar, class}, func(dir string) error { return copyEntries(filepath.Join(dir, name), entries) })
	return filepath.Join(dir, name), err
}
