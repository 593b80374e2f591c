// Package realoozie submits applications to a real Oozie, for conformance tests.
//
// Oozie's services run in one JVM, from Maven artifacts, with no web server: nothing listens, and
// Oozie polls for the end of each action. Launchers are containers of package cluster, with an
// installation's class path; Oozie's own mini-cluster mode would hide missing classes.
package realoozie

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing/fstest"

	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

// SharelibRoot is the folder on the cluster's HDFS that must hold [Sharelib].
const SharelibRoot = "/user/oozie/share/lib"

var (
	//go:embed Submit.java
	source []byte
	//go:embed oozie-site.xml
	site string
)

// Outcome is what became of a job.
type Outcome struct {
	// Status is REFUSED, ACCEPTED (by [Validate]), or the state in which the workflow ended.
	Status string
	// Error is Oozie's code and message.
	Error string
}

// OK reports whether Oozie met no trouble.
func (o Outcome) OK() bool { return o.Status == "ACCEPTED" || o.Status == "SUCCEEDED" }

// Sharelib returns the jars of the shared library "oozie", which every launcher needs.
func Sharelib() ([]string, error) {
	launcher, err := artifacts.OozieJar("sharelib-oozie")
	if err != nil {
		return nil, err
	}
	json, err := artifacts.Jar("com.googlecode.json-simple:json-simple:1.1.1")
	return []string{launcher, json}, err
}

// Validate makes a dry run of the job in each properties file. It needs no cluster: the
// applications are on the local file system.
func Validate(properties ...string) ([]Outcome, error) {
	return submit("validate", "file://", properties)
}

// Run runs the workflow of each properties file to its end, on a cluster that has been started.
func Run(properties ...string) ([]Outcome, error) {
	return submit("run", "hdfs://"+cluster.NameNode, properties)
}

func submit(mode, fileSystem string, properties []string) ([]Outcome, error) {
	home, err := os.MkdirTemp("", "jarscan-oozie")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(home)
	cmd, err := command(home, fileSystem)
	if err != nil {
		return nil, err
	}
	results := filepath.Join(home, "results")
	cmd.Args = append(append(cmd.Args, mode, results), properties...)
	if out, err := cluster.RunClient(cmd); err != nil {
		const tail = 6000
		return nil, fmt.Errorf("running Oozie: %w\n%s", err, out[max(0, len(out)-tail):])
	}
	text, err := os.ReadFile(results)
	var outcomes []Outcome
	for line := range strings.Lines(string(text)) {
		status, message, _ := strings.Cut(strings.TrimSpace(line), " ")
		outcomes = append(outcomes, Outcome{status, message})
	}
	return outcomes, err
}

func command(home, fileSystem string) (*exec.Cmd, error) {
	java, err := artifacts.JDKTool(8, "java")
	if err != nil {
		return nil, err
	}
	classPath, err := serverClassPath()
	if err != nil {
		return nil, err
	}
	cmd := exec.Command(java, "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Djava.net.preferIPv4Stack=true",
		"-Doozie.home.dir="+home, "-Doozie.log.dir="+home, "-Doozie.data.dir="+home, "-Djava.io.tmpdir="+home,
		"-cp", classPath, "Submit")
	cmd.Dir = home
	return cmd, configure(home, fileSystem)
}

func configure(home, fileSystem string) error {
	hadoopConf, err := cluster.ConfDir()
	if err != nil {
		return err
	}
	// Launchers get HADOOP_MAPRED_HOME only from the defaults of actions.
	actionDefaults, err := os.ReadFile(filepath.Join(hadoopConf, "mapred-site.xml"))
	if err != nil {
		return err
	}
	settings := strings.NewReplacer("@HADOOP_CONF@", hadoopConf, "@NO_SERVER@", cluster.NoServer,
		"@SHARELIB@", fileSystem+SharelibRoot).Replace(site)
	return os.CopyFS(home, fstest.MapFS{
		"conf/oozie-site.xml":          {Data: []byte(settings)},
		"conf/action-conf/default.xml": {Data: actionDefaults},
	})
}

// serverClassPath holds Hadoop, Oozie, and Submit compiled against them.
func serverClassPath() (string, error) {
	hadoop, err := artifacts.HadoopHome(cluster.Version)
	if err != nil {
		return "", err
	}
	oozie, err := artifacts.Libs("org.apache.oozie:oozie-core:"+artifacts.OozieVersion, "-org.apache.hadoop", "-org.apache.hive",
		"-org.apache.hive.hcatalog", "-net.hydromatic", "-guru.nidi", "-org.apache.activemq", "-javax.jms",
		"commons-lang:commons-lang:2.6")
	if err != nil {
		return "", err
	}
	javac, err := artifacts.JDKTool(8, "javac")
	if err != nil {
		return "", err
	}
	const separator = string(os.PathListSeparator)
	// Hadoop's libraries win, except that its jsp-api holds an older javax.el than Oozie needs.
	el, err := filepath.Glob(filepath.Join(oozie, "apache-el-*.jar"))
	if err != nil {
		return "", err
	}
	libraries := strings.Join(slices.Concat(el, artifacts.HadoopClassPath(hadoop), []string{filepath.Join(oozie, "*")}), separator)
	classes, err := artifacts.Cached("oozie-submit", []any{source, javac, libraries}, func(dir string) error {
		return compile(javac, libraries, dir)
	})
	return classes + separator + libraries, err
}

func compile(javac, classPath, dir string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	file := filepath.Join(dir, "Submit.java")
	if err := os.WriteFile(file, source, 0o644); err != nil {
		return err
	}
	if out, err := exec.Command(javac, "-proc:none", "-cp", classPath, file).CombinedOutput(); err != nil {
		return fmt.Errorf("compiling %s: %w\n%s", file, err, bytes.TrimSpace(out))
	}
	return nil
}
