package platform_test

import (
	"fmt"
	"maps"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

// release is a tarball of some version, with these further files.
func release(t *testing.T, version string, files map[string]string) string {
	all := map[string]string{
		"bin/hadoop": "", "bin/yarn": "", "extra/a.jar": "a", "extra/b.jar": "a", "etc/hadoop/core-site.xml": site(),
		"share/hadoop/common/hadoop-common-" + version + ".jar": "a", "share/hadoop/mapreduce/hadoop-mapreduce.jar": "a",
	}
	maps.Copy(all, files)
	return tree(t, all)
}

// launch resolves the platform of a command, which starts with any variables.
func launch(named, command string, environ ...string) *platform.Platform {
	return must(resolve(request.Options{Platform: named, Command: append(strings.Fields(command), "jar")}, environ...))
}

func snapshotOf(t *testing.T, home string, environ ...string) string {
	file := filepath.Join(t.TempDir(), "a.snapshot")
	captured := must(must(resolve(request.Options{Platform: home}, environ...)).Capture(8, nil))
	check(snapshot.Save(file, must(snapshot.Encode(snapshot.Options{JarFiles: hadoop.Launcher.Snapshot.JarFiles}, captured))))
	return file
}

func verdicts(p *platform.Platform) string {
	var all []string
	for _, f := range p.Drafts {
		all = append(all, fmt.Sprint(f.Severity(), " ", filepath.Base(f.Subject)))
	}
	return strings.Join(all, ", ")
}

func TestClientOptions(t *testing.T) {
	const every = "HADOOP_OPTS=-ea HADOOP_CLIENT_OPTS=-Xss1m HADOOP_JAR_OPTS=-Xss2m YARN_CLIENT_OPTS=-Xss3m "
	for _, test := range []struct{ version, hadoopEnv, yarnEnv, command, want string }{
		{"2.7.3", "", "", every + "hadoop", "-Xmx1000m -ea -Xss1m"},
		{"2.7.3", "", "", every + "yarn", "-Xmx1000m -Xss3m"},
		{"3.3.6", "", "", every + "hadoop", "-ea -Xss1m -Xss2m"},
		{"3.3.6", "", "", every + "yarn", "-ea -Xss3m -Xss2m"},
		{"3.3.6", "", "YARN_OPTS=-Xss4m", "HADOOP_OPTS=-ea yarn", "-Xss4m"},
		{"2.7.3", "HADOOP_HEAPSIZE=${HADOOP_HEAPSIZE:-64}", "", "hadoop", "-Xmx64m"},
		{"2.7.3", "HADOOP_HEAPSIZE=${HADOOP_HEAPSIZE:-64}", "", "HADOOP_HEAPSIZE=1g hadoop", "-Xmx1gm"},
		{"3.3.6", "", "", "HADOOP_HEAPSIZE=1 HADOOP_HEAPSIZE_MAX=2g HADOOP_HEAPSIZE_MIN=3 hadoop", "-Xmx2g -Xms3m"},
		{"3.3.6", "", "", "HADOOP_HEAPSIZE=1 HADOOP_OPTS=-Xmx2g hadoop", "-Xmx2g"},
		{"3.3.6", `HADOOP_OPTS="-Xmx5m $HADOOP_OPTS"`, "", "HADOOP_OPTS=-Da=b hadoop", "-Xmx5m -Da=b"},
		{"3.3.6", "HADOOP_OPTS=-Xmx5m", "", "HADOOP_OPTS=-ea hadoop", "-Xmx5m"},
		{"3.3.6", "HADOOP_OPTS=-Xmx5m", "", "HADOOP_ENV_PROCESSED=true HADOOP_OPTS=-ea hadoop", "-ea"},
		{"2.7.3", "HADOOP_OPTS=-Xmx5m", "", "HADOOP_ENV_PROCESSED=true hadoop", "-Xmx1000m -Xmx5m"},
		{"3.3.6", `HADOOP_OPTS="$HADOOP_OPTS -Xss1m -Dhost=$(hostname)"`, "", "HADOOP_OPTS=-ea hadoop", "-ea -Xss1m?"},
		{"3.3.6", "export _JAVA_OPTIONS=-ea; JAVA_TOOL_OPTIONS=-Xss1m", "", "hadoop", "-ea"},
	} {
		home := release(t, test.version, map[string]string{"etc/hadoop/hadoop-env.sh": test.hadoopEnv, "etc/hadoop/yarn-env.sh": test.yarnEnv})
		for _, named := range []string{home, snapshotOf(t, home, "HADOOP_OPTS=-Xss9m")} {
			options := launch(named, test.command).ClientOptions()
			for _, name := range platform.JVMVariables {
				options.Line = append(options.Line, options.Variables[name]...)
			}
			var words []string
			for _, option := range options.Line {
				words = append(words, option.Word+map[bool]string{true: "?"}[option.Unsure])
			}
			if got := strings.Join(words, " "); got != test.want {
				t.Errorf("%v on %s: got %s", test, filepath.Ext(named), got)
			}
		}
	}
}

func TestTheLauncherOpensPackagesFromHadoop342(t *testing.T) {
	for version, want := range map[string]int{"3.4.1": 0, "3.4.2": 12, "3.5.0": 12} {
		expect(t, len(launch(release(t, version, nil), "hadoop").ClientOptions().Line), want)
	}
}

func TestScriptsAndTheUsersClassPath(t *testing.T) {
	const add = "HADOOP_CLASSPATH=$HADOOP_CLASSPATH:$ROOT/extra/a.jar"
	for _, test := range []struct{ version, file, text, launcher, want string }{
		{"3.3.6", "etc/hadoop/yarn-env.sh", add, "hadoop", "mine | "},
		{"3.3.6", "etc/hadoop/yarn-env.sh", add, "yarn", "mine a.jar | "},
		{"2.7.3", "etc/hadoop/yarn-env.sh", add, "yarn", "mine | "},
		{"3.3.6", "etc/hadoop/yarn-env.sh", "YARN_USER_CLASSPATH=$ROOT/extra/b.jar", "yarn", "b.jar | yarn puts YARN_USER_CLASSPATH in its place"},
		{"2.7.3", "etc/hadoop/yarn-env.sh", "YARN_USER_CLASSPATH=$ROOT/extra/b.jar", "yarn", "mine b.jar | "},
		{"3.3.6", "etc/hadoop/mapred-env.sh", add, "mapred", "mine a.jar | "},
		{"3.3.6", "etc/hadoop/mapred-env.sh", add, "HADOOP_MAPRED_ENV_PROCESSED=true mapred", "mine | "},
		{"3.3.6", "etc/hadoop/mapred-env.sh", add, "hadoop", "mine | "},
		{"2.7.3", "etc/hadoop/mapred-env.sh", add, "mapred", "mine | "},
		{"3.3.6", "etc/hadoop/hdfs-env.sh", "HADOOP_CLASSPATH=", "hdfs", " | hdfs-env.sh overwrites it"},
		{"3.3.6", "home/.hadooprc", add, "hadoop", "mine a.jar | "},
		{"2.7.3", "home/.hadooprc", add, "hadoop", "mine | "},
		{"3.3.6", "home/.hadoop-env", "HADOOP_CLASSPATH=", "hadoop", " | .hadoop-env overwrites it"},
		{"3.3.6", "etc/hadoop/hadoop-env.sh", "HADOOP_CLASSPATH=", "hadoop", " | hadoop-env.sh overwrites it"},
		{"3.3.6", "etc/hadoop/hadoop-env.sh", add + "\r\n", "hadoop", "mine | "},
	} {
		home := release(t, test.version, map[string]string{test.file: test.text})
		for _, named := range []string{home, snapshotOf(t, home, "HOME="+home+"/home")} {
			p := launch(named, test.launcher, "HOME="+home+"/home")
			paths, lost := p.ClassPaths(map[string][]platform.Entry{platform.HadoopClassPath: {{Path: "mine"}}})
			got := names(append(paths[platform.HadoopClassPath], paths[platform.YARNClassPath]...)) + " | " + lost[platform.HadoopClassPath]
			if got != test.want {
				t.Errorf("%v on %s: got %s", test, filepath.Ext(named), got)
			}
		}
	}
}

func TestHadooprcCallsTheLaunchersFunctions(t *testing.T) {
	home := release(t, "3.3.6", map[string]string{
		"home/.hadooprc":                 "hadoop_add_classpath $ROOT/extra/a.jar before; hadoop_add_to_classpath_tools aws; hadoop_add_param HADOOP_OPTS Xss -Xss1m",
		"home/.hadoop-env":               "hadoop_add_classpath $ROOT/extra/b.jar",
		"libexec/tools/aws.sh":           `hadoop_add_classpath "${HADOOP_TOOLS_HOME}/aws.jar"`,
		"share/hadoop/tools/lib/aws.jar": "a",
	})
	p := launch(home, "hadoop", "HOME="+home+"/home")
	expect(t, []string{names(p.Client), p.ClientOptions().Line[0].Word, p.Unsure.Reason},
		[]string{"hadoop a.jar hadoop-common-3.3.6.jar hadoop-mapreduce.jar aws.jar", "-Xss1m", ""})
}

func TestAPartsScriptStartsTheClassPathAndPicksNoJava(t *testing.T) {
	home := release(t, "3.3.6", map[string]string{
		"etc/hadoop/mapred-env.sh": "hadoop_add_classpath $ROOT/extra/a.jar\nexport JAVA_HOME=/usr/lib/jvm/java-17-openjdk\nMAPRED_DISTCP_OPTS=-Xss1m",
	})
	for _, named := range []string{home, snapshotOf(t, home)} {
		p := launch(named, "mapred")
		expect(t, names(p.Client), "hadoop a.jar hadoop-common-3.3.6.jar hadoop-mapreduce.jar")
		expect(t, p.Java == 17, false)
		expect(t, p.OptionsFor("distcp").Line[0].Word, "-Xss1m")
		expect(t, launch(named, "HADOOP_DISTCP_OPTS=-ea mapred").OptionsFor("distcp").Line[0].Word, "-ea")
	}
}

func TestVariablesMoveTheTools(t *testing.T) {
	files := map[string]string{"share/hadoop/tools/lib/hadoop-distcp-1.jar": "a", "moved/share/hadoop/tools/lib/hadoop-distcp-2.jar": "a"}
	for version, want := range map[string]string{"2.7.3": "a.jar b.jar", "3.3.6": "hadoop-distcp-2.jar"} {
		home := release(t, version, files)
		expect(t, names(launch(home, "hadoop").ToolPath("hadoop-distcp")), "hadoop-distcp-1.jar")
		expect(t, names(launch(home, "hadoop", "TOOL_PATH="+home+"/extra/*", "HADOOP_TOOLS_HOME="+home+"/moved").ToolPath("hadoop-distcp")), want)
	}
}

func TestAPackagesOptionalTools(t *testing.T) {
	root := tree(t, map[string]string{
		"hadoop/hadoop-common-3.3.6.jar": "a", "hadoop/tools/lib/aws.jar": "a", "hadoop/etc/hadoop/hadoop-env.sh": "HADOOP_OPTIONAL_TOOLS=hadoop-aws",
		"hadoop/libexec/shellprofile.d/hadoop-aws.sh": `hadoop_add_classpath "${HADOOP_TOOLS_HOME}/${HADOOP_TOOLS_LIB_JARS_DIR}/aws.jar"`,
	})
	expect(t, names(launch(root, "hadoop").Client), "hadoop hadoop-common-3.3.6.jar aws.jar")
}

func TestWhichInstallationRuns(t *testing.T) {
	two, three, other := release(t, "2.7.3", nil), release(t, "3.3.6", nil), release(t, "3.4.1", nil)
	for command, want := range map[string]string{
		"HADOOP_HOME=" + other + " " + three + "/bin/hadoop":           "3.4.1",
		"HADOOP_HOME=" + other + " " + two + "/bin/hadoop":             "2.7.3",
		"HADOOP_HOME=" + other + " PATH=" + two + "/bin hadoop":        "2.7.3",
		"HADOOP_PREFIX=" + other + " " + two + "/bin/yarn":             "3.4.1",
		"HADOOP_HOME=" + other + " HADOOP_PREFIX=" + three + " hadoop": "3.3.6",
	} {
		expect(t, launch("", command).Version, want)
	}
}

func TestWhichSiteFilesCount(t *testing.T) {
	siteOf := func(p *platform.Platform) string { return filepath.Base(p.Client[0].Path) }
	for version, want := range map[string]string{"2.7.3": "hadoop", "3.3.6": "extra"} {
		home := release(t, version, map[string]string{"conf/core-site.xml": site()})
		expect(t, siteOf(launch(home, "YARN_CONF_DIR="+home+"/extra HADOOP_CONF_DIR="+home+"/etc/hadoop yarn")), want)
		expect(t, siteOf(launch(home, "YARN_CONF_DIR="+home+"/extra hadoop")), "hadoop")
	}
	expect(t, siteOf(launch(release(t, "3.3.6", map[string]string{"conf/hadoop-env.sh": ""}), "hadoop")), "conf")
	expect(t, siteOf(launch(release(t, "3.3.6", map[string]string{"etc/hadoop/hadoop-env.sh": "HADOOP_CONF_DIR=$ROOT/extra"}), "hadoop")), "extra")
}

func TestFoldersThatTheLauncherCannotUse(t *testing.T) {
	for _, test := range []struct{ version, script, variables, want string }{
		{"3.3.6", "", "HADOOP_MAPRED_HOME=/absent", "error HADOOP_MAPRED_HOME"},
		{"2.7.3", "", "HADOOP_MAPRED_HOME=/absent", "warning HADOOP_MAPRED_HOME"},
		{"3.3.6", "HADOOP_MAPRED_HOME=$HADOOP_HOME", "HADOOP_MAPRED_HOME=/absent", ""},
		{"3.3.6", "HADOOP_MAPRED_HOME=$ROOT/extra", "", "warning HADOOP_MAPRED_HOME"},
		{"3.3.6", "", "HADOOP_HOME=/absent", "error HADOOP_HOME"},
		{"2.7.3", "", "HADOOP_HOME=/absent", ""},
		{"3.3.6", "JAVA_HOME=$ROOT\r\n", "", "warning hadoop-env.sh, error JAVA_HOME"},
	} {
		home := release(t, test.version, map[string]string{"etc/hadoop/hadoop-env.sh": test.script})
		if got := verdicts(launch("", test.variables+" "+home+"/bin/hadoop")); got != test.want {
			t.Errorf("%v: got %s", test, got)
		}
	}
	// This machine's variables say nothing about an installation that is named.
	expect(t, verdicts(launch(release(t, "3.3.6", nil), "hadoop", "HADOOP_MAPRED_HOME=/absent")), "")
}

func TestACarriageReturnLosesAJarOnAnyCluster(t *testing.T) {
	dir := tree(t, map[string]string{"hadoop-env.sh": "HADOOP_CLASSPATH=/on/the/cluster.jar\r\n"})
	p := launch("hadoop-3.3", "hadoop", "HADOOP_CONF_DIR="+dir)
	expect(t, []string{names(p.UserClassPath(nil)), verdicts(p)}, []string{"", "warning hadoop-env.sh"})
}

func TestAPropertyInTheContainersClassPath(t *testing.T) {
	const version = "2.6.5.0-292"
	files := map[string]string{
		"hdp/" + version + "/lzo." + version + ".jar": "a",
		"etc/hadoop/mapred-site.xml": site("mapreduce.application.classpath",
			"$HADOOP_MAPRED_HOME/share/hadoop/mapreduce/*:$ROOT/hdp/${hdp.version}/lzo.${hdp.version}.jar:$ROOT/absent/${other.version}/other.jar"),
	}
	for hadoop, want := range map[string]string{"2.7.3." + version: "lzo." + version + ".jar", "2.7.3": "lzo.${hdp.version}.jar?"} {
		home := release(t, hadoop, files)
		for _, named := range []string{home, snapshotOf(t, home)} {
			p := launch(named, "hadoop")
			expect(t, names(p.Container(must(p.Conf()))[2:]), "hadoop-mapreduce.jar "+want)
		}
	}
}

func TestNoVariableCarriesASecretIntoASnapshot(t *testing.T) {
	for name, pairs := range map[string][]string{
		"into a kept key":    {"db.password", "hunter2", "mapreduce.job.name", "a-${db.password}"},
		"through a chain":    {"db.password", "hunter2", "step", "${db.password}", "mapreduce.application.classpath", "/${step}/*"},
		"out of a kept key":  {"fs.s3a.secret.key", "${step}", "step", "${io.my.path}", "io.my.path", "hunter2"},
		"from one source":    {"fs.azure.sas.c", "${source}", "source", "hunter2", "mapreduce.job.name", "${source}"},
		"in a URI":           {"store", "s3a://id:${io.my.path}@bucket", "io.my.path", "hunter2"},
		"in an assignment":   {"mapreduce.map.java.opts", "-Dpassword=${io.my.path}", "io.my.path", "hunter2"},
		"under an old name":  {"db.password", "${mapred.job.name}", "mapreduce.job.name", "hunter2"},
		"in the environment": {"db.password", "${env.PLAIN:-x}", "mapreduce.job.name", "${env.PLAIN}${env.DB_PASS}"},
	} {
		pairs = append(pairs, "hadoop.tmp.dir", "/scratch", "hadoop.secret.file", "${hadoop.tmp.dir}/s")
		home := release(t, "3.3.6", map[string]string{"etc/hadoop/core-site.xml": site(pairs...), "etc/hadoop/hadoop-env.sh": "HADOOP_OPTS=-Dp=hunter2 HADOOP_HEAPSIZE=hunter2"})
		file := snapshotOf(t, home, "PLAIN=hunter2", "DB_PASS=hunter2")
		if text := fmt.Sprint(must(must(snapshot.Open(file)).Load("hadoop"))); strings.Contains(text, "hunter2") {
			t.Errorf("%s: the snapshot holds the secret:\n%s", name, text)
		}
		expect(t, must(launch(file, "hadoop").Conf()).Trimmed("hadoop.tmp.dir"), "/scratch")
	}
}
