package spark

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

// findInstallation returns nil if there is none. A --platform that is a Hadoop leaves Spark to the environment.
func findInstallation(r *request.Request) (*installation, error) {
	if s, err := findNamed(r); s != nil || err != nil || strings.EqualFold(r.Platform, "none") {
		return s, err
	}
	if home, origin := discover(r); home != "" {
		return newReader(r).read(home, origin), nil
	}
	return nil, nil
}

// findNamed gives the Spark of --platform or --platform-cp, or nil if they name none.
func findNamed(r *request.Request) (*installation, error) {
	if profile, isBuiltIn := profileNamed(r.Platform); isBuiltIn {
		return newReader(r).openProfile(profile, "built in")
	}
	path := r.Path(r.Platform)
	switch info, err := os.Stat(path); {
	case r.PlatformClassPath != "":
		if s := newReader(r).readClassPath(r.PlatformClassPath, "--platform-cp"); s.hasSpark() {
			return s, nil
		}
	case r.Platform == "" || slices.Contains(append(platform.Profiles(), "none"), strings.ToLower(strings.TrimSpace(r.Platform))):
	case errors.Is(err, fs.ErrNotExist):
		return nil, fmt.Errorf("--platform %s: no such folder or snapshot file; the built-in names are %s", r.Platform, builtInNames())
	case err != nil:
		return nil, fmt.Errorf("--platform: %w", err)
	case !info.IsDir():
		return newReader(r).restore(path)
	case jarsFolder(path) != "":
		return newReader(r).read(path, r.Platform), nil
	default:
		if _, err := platform.Resolve(r, platform.Options{}); err != nil {
			return nil, fmt.Errorf("--platform %s: it holds neither Spark's jars nor Hadoop's", r.Platform)
		}
	}
	return nil, nil
}

func builtInNames() string {
	names := platform.Profiles()
	for _, p := range Profiles() {
		names = append(names, p.Name())
	}
	return strings.Join(names, ", ") + " and none"
}

// discover looks where the spark-submit script does.
func discover(r *request.Request) (home, origin string) {
	if home := r.Getenv("SPARK_HOME"); home != "" && jarsFolder(r.Path(home)) != "" {
		return r.Path(home), "SPARK_HOME"
	}
	folders := filepath.SplitList(r.Getenv("PATH"))
	origin = "PATH"
	if r.LauncherDir() != "" {
		folders = []string{r.LauncherDir()}
		origin = r.Words[0]
	}
	for _, folder := range folders {
		script, err := filepath.EvalSymlinks(filepath.Join(folder, cmp.Or(r.CommandName(), launcherNames[0])))
		if err != nil && r.LauncherDir() == "" {
			continue
		}
		prefix := filepath.Dir(filepath.Dir(cmp.Or(script, filepath.Join(folder, "absent"))))
		// A tarball, Bigtop's and Cloudera's packages, Homebrew and pip.
		for _, pattern := range []string{".", "lib/" + strings.TrimSuffix(r.CommandName(), "-submit"), "lib/spark", "libexec", "lib/python*/*-packages/pyspark"} {
			homes, _ := filepath.Glob(filepath.Join(prefix, pattern))
			if len(homes) > 0 && jarsFolder(homes[0]) != "" {
				return homes[0], origin
			}
		}
	}
	return "", ""
}

// jarsFolder is where an installation keeps Spark's jars, or empty. The folder itself will do.
func jarsFolder(home string) string {
	for _, folder := range []string{filepath.Join(home, "jars"), home} {
		if slices.ContainsFunc(jarscan.ExpandWildcard(filepath.Join(folder, "*")), isSparkCore) {
			return folder
		}
	}
	return ""
}

func isSparkCore(path string) bool { return strings.HasPrefix(filepath.Base(path), "spark-core") }
