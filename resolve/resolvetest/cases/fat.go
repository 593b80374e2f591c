package cases

import (
	"archive/zip"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const manifest = "META-INF/MANIFEST.MF"

var signatureFile = regexp.MustCompile(`^META-INF/[^/]+\.(SF|RSA|DSA|EC)$`)

// Merged hands the runner each `java -cp` launch with its class path merged into one fat jar.
func Merged(runner Runner) Runner {
	return func(l Launch) (Result, error) {
		at := slices.Index(l.Command, "-cp") + 1
		if at == 0 {
			return Result{}, errors.New("only a launch with -cp can be merged")
		}
		jars, err := Jars(l.Dir, l.Command[at])
		if err != nil {
			return Result{}, err
		}
		dir, err := os.MkdirTemp("", "jarscan-fat")
		if err != nil {
			return Result{}, err
		}
		defer os.RemoveAll(dir)

		l.Command = slices.Clone(l.Command)
		l.Command[at] = filepath.Join(dir, "fat.jar")
		if err := Merge(l.Command[at], jars); err != nil {
			return Result{}, err
		}
		return runner(l)
	}
}

// Jars lists the files of a class path that exist, for a launch that runs in dir.
func Jars(dir, classPath string) ([]string, error) {
	var jars []string
	for _, entry := range filepath.SplitList(classPath) {
		if entry == "" {
			continue
		}
		if !filepath.IsAbs(entry) {
			entry = filepath.Join(dir, entry)
		}
		if strings.HasSuffix(entry, "*") {
			entry += ".jar"
		}
		matches, err := filepath.Glob(entry)
		if err != nil {
			return nil, err
		}
		jars = append(jars, matches...)
	}
	return jars, nil
}

// Merge does what a careful build does: the first copy of an entry wins, service files are joined,
// and the manifests and signatures are dropped.
func Merge(target string, jars []string) error {
	file, err := os.Create(target)
	if err != nil {
		return err
	}
	defer file.Close()

	m := merger{zip.NewWriter(file), map[string]bool{manifest: true}, map[string][]byte{}}
	if err := addEntry(m.out, manifest, []byte("Manifest-Version: 1.0\nMulti-Release: true\n")); err != nil {
		return err
	}
	for _, jar := range jars {
		if err := m.add(jar); err != nil {
			return err
		}
	}
	for _, name := range slices.Sorted(maps.Keys(m.services)) {
		if err := addEntry(m.out, name, m.services[name]); err != nil {
			return err
		}
	}
	return m.out.Close()
}

type merger struct {
	out      *zip.Writer
	seen     map[string]bool
	services map[string][]byte
}

func (m merger) add(path string) error {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer jar.Close()
	for _, entry := range jar.File {
		switch name := entry.Name; {
		case strings.HasSuffix(name, "/") || m.seen[name] || signatureFile.MatchString(name):
		case strings.HasPrefix(name, "META-INF/services/"):
			providers, err := fs.ReadFile(jar, name)
			if err != nil {
				return err
			}
			m.services[name] = slices.Concat(m.services[name], providers, []byte("\n"))
		default:
			m.seen[name] = true
			if err := m.out.Copy(entry); err != nil {
				return err
			}
		}
	}
	return nil
}
