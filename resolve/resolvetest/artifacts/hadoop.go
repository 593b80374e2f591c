package artifacts

import (
	_ "embed"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

const (
	hadoopGroup = "org.apache.hadoop"
	quietLog4j  = "log4j.rootLogger=WARN,c\nlog4j.appender.c=org.apache.log4j.ConsoleAppender\n" +
		"log4j.appender.c.layout=org.apache.log4j.SimpleLayout\n"
)

// hadoopRecipe is this file, since its code as well as its tables decides how an installation is laid out.
//
//go:embed hadoop.go
var hadoopRecipe string

// HadoopExamples returns the hadoop-mapreduce-examples jar of a release, such as "3.3.6".
func HadoopExamples(version string) (string, error) {
	return Jar(hadoopGroup + ":hadoop-mapreduce-examples:" + version)
}

// HadoopHome returns a Hadoop release laid out as its tarball is, servers included:
// share/hadoop/{common,hdfs,yarn,mapreduce}, their lib folders, and etc/hadoop. Unlike the
// tarball, it has no scripts, site files, test jars or examples jar, and holds each library once.
func HadoopHome(version string) (string, error) {
	return Cached("hadoop-dist-"+version, hadoopRecipe, func(home string) error {
		placed := map[string]bool{}
		for _, part := range hadoopParts(version) {
			jars, err := part.project(version).runtimeJars()
			if err != nil {
				return err
			}
			for _, jar := range jars {
				// A repository path ends in artifact/version/file.
				artifact := filepath.Dir(filepath.Dir(jar))
				if placed[artifact] {
					continue
				}
				placed[artifact] = true
				if err := copyInto(filepath.Join(home, part.folder(filepath.Base(artifact))), jar); err != nil {
					return err
				}
			}
		}
		return writeHadoopConf(home)
	})
}

// A hadoopPart is one of the folders under share/hadoop, with the modules that it is built from.
type hadoopPart struct {
	name    string
	modules []string
}

func hadoopParts(version string) []hadoopPart {
	common := []string{"common"}
	hdfs := []string{"hdfs"}
	yarn := []string{
		"yarn-client", "yarn-server-nodemanager", "yarn-server-resourcemanager", "yarn-server-web-proxy",
		"yarn-server-applicationhistoryservice",
	}
	mapreduce := []string{
		"mapreduce-client-core", "mapreduce-client-common", "mapreduce-client-shuffle", "mapreduce-client-app",
		"mapreduce-client-jobclient", "mapreduce-client-hs",
	}
	if !strings.HasPrefix(version, "2.7.") {
		hdfs = append(hdfs, "hdfs-client")
	}
	if strings.HasPrefix(version, "2.") {
		yarn = append(yarn, "yarn-registry")
	} else {
		common = append(common, "registry")
	}
	return []hadoopPart{{"common", common}, {"hdfs", hdfs}, {"yarn", yarn}, {"mapreduce", mapreduce}}
}

// project imports Hadoop's parent POM, which picks the library versions that the tarball has.
func (p hadoopPart) project(version string) pom {
	project := pom{Managed: []dependency{
		{Group: hadoopGroup, Artifact: "hadoop-project", Version: version, Type: "pom", Scope: "import"},
	}}
	for _, module := range p.modules {
		project.Dependencies = append(project.Dependencies,
			dependency{Group: hadoopGroup, Artifact: "hadoop-" + module, Version: version, Scope: "compile"})
	}
	return project
}

// folder says where the tarball keeps an artifact that this part brings.
func (p hadoopPart) folder(artifact string) string {
	if strings.HasPrefix(artifact, "slf4j-") {
		// The parent POM keeps the logging binding from hadoop-common's users, but not from the tarball.
		return filepath.Join("share", "hadoop", "common", "lib")
	}
	module, isHadoop := strings.CutPrefix(artifact, "hadoop-")
	if isHadoop && (slices.Contains(p.modules, module) || strings.HasPrefix(module, p.name)) {
		return filepath.Join("share", "hadoop", p.name)
	}
	return filepath.Join("share", "hadoop", p.name, "lib")
}

// HadoopClassPath lists what `hadoop classpath` prints for an installation, wildcards unexpanded.
func HadoopClassPath(home string) []string {
	entries := []string{filepath.Join(home, "etc", "hadoop")}
	for _, part := range []string{"common", "hdfs", "yarn", "mapreduce"} {
		dir := filepath.Join(home, "share", "hadoop", part)
		entries = append(entries, filepath.Join(dir, "lib", "*"), filepath.Join(dir, "*"))
	}
	return entries
}

// HadoopClient returns a Hadoop 2.7.3 installation made of the client jars that Spark 2.4.6
// carries. It runs jobs in local mode, and the hadoop-* launch cases were recorded on it.
func HadoopClient() (string, error) {
	spark, err := SparkJars(2)
	if err != nil {
		return "", err
	}
	layout := map[string]string{
		"common": "hadoop-common-", "hdfs": "hadoop-hdfs-", "yarn": "hadoop-yarn-", "mapreduce": "hadoop-mapreduce-",
		"common/lib": `hadoop-annotations- hadoop-auth- apacheds- api- avro-1 commons-beanutils commons-cli
			commons-codec commons-collections commons-compress commons-configuration commons-digester
			commons-httpclient commons-io commons-lang-2 commons-logging commons-math3 commons-net curator-
			gson guava- htrace- httpclient httpcore jackson-core-asl jackson-mapper-asl javax.servlet-api
			jetty- jsr305 log4j-1 paranamer protobuf-java slf4j-api slf4j-log4j12 snappy-java xmlenc xz- zookeeper`,
	}
	return Cached("hadoop-client", []string{spark, hadoopRecipe}, func(home string) error {
		for folder, prefixes := range layout {
			for prefix := range strings.FieldsSeq(prefixes) {
				jars, err := filepath.Glob(filepath.Join(spark, prefix+"*.jar"))
				if err != nil {
					return err
				}
				if err := copyInto(filepath.Join(home, "share", "hadoop", folder), jars...); err != nil {
					return err
				}
			}
		}
		return writeHadoopConf(home)
	})
}

func writeHadoopConf(home string) error {
	conf := filepath.Join(home, "etc", "hadoop")
	if err := os.MkdirAll(conf, 0o755); err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(conf, "log4j.properties"), []byte(quietLog4j), 0o644)
}
