package cases

import (
	"archive/zip"
	"bytes"
	"cmp"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"jarscan/resolve/resolvetest/artifacts"
)

// Build returns a cached folder that holds the case's jars and other files.
func (c *Case) Build() (string, error) {
	recipe := []any{c.Digest(), artifacts.JDKVersions}
	for _, reference := range variable.FindAllString(strings.Join(c.steps, "\n"), -1) {
		value, err := c.lookup(reference[1:])
		if err != nil {
			return "", err
		}
		recipe = append(recipe, value)
	}
	return artifacts.Cached("built/"+c.Name, recipe, c.buildIn)
}

// buildIn writes the case's files to dir and runs its steps there.
func (c *Case) buildIn(dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, file := range c.files {
		path := filepath.Join(dir, file.Name)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(path, file.Data, 0o644); err != nil {
			return err
		}
	}
	for _, step := range c.steps {
		run := c.makeJar
		verb, rest, _ := strings.Cut(step, " ")
		if verb == "sh" {
			run = c.shell
		}
		if err := run(dir, rest); err != nil {
			return fmt.Errorf("%s: %w", step, err)
		}
	}
	return nil
}

// shell runs a command with the tools of JDK 17 and the variables that it mentions.
func (c *Case) shell(dir, command string) error {
	jdk, err := artifacts.JDK(17)
	if err != nil {
		return err
	}
	cmd := exec.Command("bash", "-ec", command)
	cmd.Env = append(os.Environ(), pathWith(jdk))
	for _, reference := range variable.FindAllString(command, -1) {
		value, err := c.lookup(reference[1:])
		if err != nil {
			return err
		}
		if value != "" {
			cmd.Env = append(cmd.Env, reference[1:]+"="+value)
		}
	}
	return runIn(dir, cmd)
}

func pathWith(jdk string) string {
	return "PATH=" + JoinPath(filepath.Join(jdk, "bin"), os.Getenv("PATH"))
}

func runIn(dir string, cmd *exec.Cmd) error {
	cmd.Dir = dir
	if out, err := cmd.CombinedOutput(); err != nil {
		return fmt.Errorf("%w\n%s", err, out)
	}
	return nil
}

// makeJar replaces a folder of sources and resources with a jar of the same name.
func (c *Case) makeJar(dir, line string) error {
	words, err := c.words(line)
	if err != nil {
		return err
	}
	name := words[0]
	options := map[string]string{}
	for _, option := range words[1:] {
		key, value, _ := strings.Cut(option, "=")
		options[key] = value
	}
	if err := compile(dir, name, options); err != nil {
		return err
	}
	folder := filepath.Join(dir, name)
	jar, err := pack(os.DirFS(folder))
	if err != nil {
		return err
	}
	if err := os.WriteFile(folder+".jar", jar, 0o644); err != nil {
		return err
	}
	return os.RemoveAll(folder)
}

// compile puts class files beside the sources in the folder dir/name.
func compile(dir, name string, options map[string]string) error {
	var sources []string
	err := fs.WalkDir(os.DirFS(dir), name, func(path string, _ fs.DirEntry, err error) error {
		if strings.HasSuffix(path, ".java") {
			sources = append(sources, path)
		}
		return err
	})
	if err != nil || len(sources) == 0 {
		return err
	}
	release, err := strconv.Atoi(cmp.Or(options["java"], "8"))
	if err != nil {
		return err
	}
	javac, err := artifacts.JDKTool(release, "javac")
	if err != nil {
		return err
	}
	args := []string{"-J" + quickStart, "-nowarn", "-proc:none", "-encoding", "UTF-8", "-d", name, "-cp", cmp.Or(options["cp"], name)}
	args = append(args, strings.Fields(options["flags"])...)
	return runIn(dir, exec.Command(javac, append(args, sources...)...))
}

// quickStart turns off the optimising compiler, which only costs time in a short run.
const quickStart = "-XX:TieredStopAtLevel=1"

// pack zips all but the Java sources, with a fixed date so that the same files give the same bytes.
func pack(files fs.FS) ([]byte, error) {
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	err := fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || strings.HasSuffix(path, ".java") {
			return err
		}
		data, err := fs.ReadFile(files, path)
		if err != nil {
			return err
		}
		return addEntry(w, path, data)
	})
	if err != nil {
		return nil, err
	}
	err = w.Close()
	return jar.Bytes(), err
}

func addEntry(w *zip.Writer, name string, data []byte) error {
	date := time.Date(2020, time.January, 1, 0, 0, 0, 0, time.UTC)
	entry, err := w.CreateHeader(&zip.FileHeader{Name: name, Method: zip.Deflate, Modified: date})
	if err == nil {
		_, err = entry.Write(data)
	}
	return err
}
