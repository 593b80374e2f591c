package platform

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// The variables that name an installation's folders.
const (
	confDirVariable = "HADOOP_CONF_DIR"
	commonHome      = "HADOOP_COMMON_HOME"
	hdfsHome        = "HADOOP_HDFS_HOME"
	yarnHome        = "HADOOP_YARN_HOME"
	MapredHome      = "HADOOP_MAPRED_HOME"
)

// layout says where an installation keeps its parts. Snapshots store it as JSON.
type layout struct {
	// Variables are those that class paths in the configuration may use.
	Variables map[string]string `json:"variables"`
	// Standard is what containers get for each class-path key that the configuration leaves unset.
	Standard map[string][]string `json:"standard"`
}

// installation is a Hadoop found on disk.
type installation struct {
	origin string
	// homes holds the folder of each part, by the name of its variable.
	homes map[string]string
	// tarball is set if the jars are under each home's share/hadoop, and not directly in it.
	tarball bool
	// discovered is set if the environment led to it, and not --platform.
	discovered bool
	// strayHome is a variable that leads its launcher to a folder with no Hadoop.
	strayHome string
}

func tarballAt(root, origin string) installation {
	homes := map[string]string{commonHome: root, hdfsHome: root, yarnHome: root, MapredHome: root}
	return installation{origin: origin, homes: homes, tarball: true}
}

// packagedAt is the layout of Bigtop, EMR, HDP and Cloudera's parcels: the parts lie side by side.
func packagedAt(root, origin string) installation {
	homes := map[string]string{commonHome: root}
	for variable, name := range map[string]string{hdfsHome: "hadoop-hdfs", yarnHome: "hadoop-yarn", MapredHome: "hadoop-mapreduce"} {
		homes[variable] = filepath.Join(filepath.Dir(root), name)
		if target, err := filepath.EvalSymlinks(root); err == nil && !isFolder(homes[variable]) {
			homes[variable] = filepath.Join(filepath.Dir(target), name)
		}
	}
	return installation{origin: origin, homes: homes}
}

// findInstallation looks in a folder, and where packages and parcels put Hadoop below one.
func findInstallation(folder, origin string) *installation {
	folder, err := filepath.Abs(folder)
	if err != nil {
		return nil
	}
	for _, below := range []string{".", "libexec", "hadoop", "lib/hadoop", "usr/lib/hadoop", "CDH/lib/hadoop"} {
		root := filepath.Join(folder, below)
		if hasCommonJar(filepath.Join(root, "share", "hadoop", "common")) {
			return new(tarballAt(root, origin))
		}
		if hasCommonJar(root) {
			return new(packagedAt(root, origin))
		}
	}
	return nil
}

func hasCommonJar(folder string) bool {
	return slices.ContainsFunc(jarscan.ExpandWildcard(filepath.Join(folder, "*")), func(jar string) bool {
		name := filepath.Base(jar)
		return strings.HasPrefix(name, "hadoop-common") || strings.HasPrefix(name, "hadoop-client-api")
	})
}

func isFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return !errors.Is(err, fs.ErrNotExist)
}

// discover finds the installation that the launch would use. It also says what it had to pass over.
func discover(r *request.Request) (found *installation, ignored []string) {
	own := launchersInstallation(r)
	for _, variable := range homeVariables(r, own) {
		if home := r.Getenv(variable); found == nil && home != "" {
			if found = findInstallation(r.Path(home), variable); found == nil {
				ignored = append(ignored, variable)
			}
		}
	}
	if found = cmp.Or(found, own); found == nil {
		return nil, ignored
	}
	if own != nil && runsLauncher(r) && len(ignored) > 0 && r.Getenv("HADOOP_LIBEXEC_DIR") == "" {
		found.strayHome = ignored[0]
	}
	found.discovered = true
	found.moveHomes(r.Getenv)
	return found, ignored
}

// homeVariables are those that beat the launcher's own installation, the strongest first. A
// package's wrapper fixes its own folders, and Hadoop 2 knows no HADOOP_HOME.
func homeVariables(r *request.Request, own *installation) []string {
	switch {
	case own == nil || !runsLauncher(r):
		return []string{"HADOOP_PREFIX", "HADOOP_HOME", commonHome}
	case !own.tarball:
		return nil
	case own.isHadoop2():
		return []string{"HADOOP_PREFIX"}
	}
	return []string{"HADOOP_PREFIX", "HADOOP_HOME"}
}

// launchersInstallation is that of the launcher's path, else that of hadoop on PATH, or nil.
func launchersInstallation(r *request.Request) *installation {
	if r.LauncherDir() != "" && runsLauncher(r) {
		if found := installationOf(filepath.Join(r.LauncherDir(), r.CommandName()), r.Words[0]); found != nil {
			return found
		}
	}
	for _, folder := range filepath.SplitList(r.Getenv("PATH")) {
		launcher := filepath.Join(r.Path(folder), "hadoop")
		if info, err := os.Stat(launcher); err == nil && info.Mode().IsRegular() {
			if found := installationOf(launcher, "PATH"); found != nil {
				return found
			}
		}
	}
	return nil
}

func (in installation) isHadoop2() bool {
	return slices.ContainsFunc(in.jars(in.homes[commonHome], commonHome), func(jar string) bool {
		return strings.HasPrefix(filepath.Base(jar), "hadoop-common-2.")
	})
}

// installationOf follows links to the real launcher, which lies in its installation's bin.
func installationOf(launcher, origin string) *installation {
	if target, err := filepath.EvalSymlinks(launcher); err == nil {
		launcher = target
	}
	return findInstallation(filepath.Dir(filepath.Dir(launcher)), origin)
}

// moveHomes honours variables such as HADOOP_MAPRED_HOME, where they name a folder that has the part.
func (in installation) moveHomes(getenv func(string) string) {
	for variable := range in.homes {
		if home := getenv(variable); filepath.IsAbs(home) && in.holdsPart(home, variable) {
			in.homes[variable] = filepath.Clean(home)
		}
	}
}

func (in installation) holdsPart(home, part string) bool { return len(in.jars(home, part)) > 0 }

func (in installation) jars(home, part string) []string {
	return jarscan.ExpandWildcard(filepath.Join(in.jarsUnder(home, part), "*"))
}

func (in installation) jarsUnder(home, part string) string {
	if !in.tarball {
		return home
	}
	names := map[string]string{commonHome: "common", hdfsHome: "hdfs", yarnHome: "yarn", MapredHome: "mapreduce"}
	return filepath.Join(home, "share", "hadoop", names[part])
}

// wildcards lists the given subfolders of each part.
func (in installation) wildcards(subfolders []string, parts ...string) []string {
	var patterns []string
	for _, part := range parts {
		for _, subfolder := range subfolders {
			patterns = append(patterns, filepath.Join(in.jarsUnder(in.homes[part], part), subfolder, "*"))
		}
	}
	return patterns
}

// clientJars is the order of the launcher scripts. Hadoop 3 reads its parts' profiles alphabetically.
func (in installation) clientJars(hadoop3 bool) []string {
	if hadoop3 {
		return in.wildcards([]string{"lib", "."}, commonHome, hdfsHome, MapredHome, yarnHome)
	}
	return in.wildcards([]string{"lib", "."}, commonHome, hdfsHome, yarnHome, MapredHome)
}

// defaultConfDir is where the site files are when no one says otherwise.
func (in installation) defaultConfDir() string {
	root := in.homes[commonHome]
	if exists(filepath.Join(root, "conf", hadoopScript)) {
		return filepath.Join(root, "conf")
	}
	candidates := []string{filepath.Join(root, "etc", "hadoop"), filepath.Join(root, "conf")}
	if prefix, isPackage := strings.CutSuffix(filepath.ToSlash(root), "usr/lib/hadoop"); isPackage {
		candidates = append(candidates, filepath.Join(prefix, "etc", "hadoop", "conf"))
	}
	return candidates[max(slices.IndexFunc(candidates, isFolder), 0)]
}

func (in installation) layout(confDir string) layout {
	variables := maps.Clone(in.homes)
	for alias, variable := range map[string]string{
		"HADOOP_HOME": commonHome, "HADOOP_PREFIX": commonHome, "YARN_HOME": yarnHome, "CDH_MR2_HOME": MapredHome,
	} {
		variables[alias] = variables[variable]
	}
	// Cloudera's class paths use these, and leave the last two empty unless an administrator adds to them.
	variables[confDirVariable], variables["HADOOP_CLIENT_CONF_DIR"] = confDir, confDir
	variables["MR2_CLASSPATH"], variables["HADOOP_CLASSPATH"] = "", ""

	jarsFirst := []string{".", "lib"}
	return layout{variables, map[string][]string{
		YARNKey:      append(texts.NonEmpty(confDir), in.wildcards(jarsFirst, commonHome, hdfsHome, yarnHome)...),
		MapReduceKey: in.wildcards(jarsFirst, MapredHome),
	}}
}
