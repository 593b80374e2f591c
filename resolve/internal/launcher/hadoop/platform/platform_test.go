package platform_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/request"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func check(err error) { must(0, err) }

// tree writes files under a new folder, which $ROOT in their text stands for. A jar's text is the
// name and then the content of its one file; "-> target" makes a link.
func tree(t *testing.T, files map[string]string) string {
	root := t.TempDir()
	for name, text := range files {
		path := filepath.Join(root, name)
		check(os.MkdirAll(filepath.Dir(path), 0o755))
		text = strings.ReplaceAll(text, "$ROOT", root)
		if target, isLink := strings.CutPrefix(text, "-> "); isLink {
			check(os.Symlink(target, path))
			continue
		}
		file := must(os.Create(path))
		if entry, content, _ := strings.Cut(text, "\n"); filepath.Ext(name) == ".jar" && text != "junk" {
			jar := zip.NewWriter(file)
			must(must(jar.Create(entry)).Write([]byte(content)))
			check(jar.Close())
		} else {
			must(file.WriteString(text))
		}
		check(file.Close())
	}
	return root
}

func site(pairs ...string) string {
	var text strings.Builder
	for pair := range slices.Chunk(pairs, 2) {
		fmt.Fprintf(&text, "<property><name>%s</name><value>%s</value></property>\n", pair[0], pair[1])
	}
	return "<configuration>" + text.String() + "</configuration>"
}

// tarball is an installation of Hadoop 3.3.6, with these further files.
func tarball(t *testing.T, more map[string]string) string {
	more["share/hadoop/common/hadoop-common-3.3.6.jar"] = "core-default.xml\n" + site("fs.defaultFS", "file:///")
	more["share/hadoop/mapreduce/hadoop-mapreduce.jar"] = "mapred-default.xml\n" + site("mapreduce.framework.name", "local")
	more["share/hadoop/common/lib/guava.jar"], more["share/hadoop/yarn/hadoop-yarn.jar"] = "a", "a"
	return tree(t, more)
}

func resolve(options request.Options, environ ...string) (*platform.Platform, error) {
	if options.Environ = append([]string{}, environ...); options.Command == nil {
		options.Target = "job.jar"
	}
	return platform.Resolve(must(request.New(options)), platform.Options{})
}

func names(entries []platform.Entry) string {
	var names []string
	for _, entry := range entries {
		name := filepath.Base(entry.Path)
		if entry.Err != nil {
			name += "?"
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func expect(t *testing.T, got, want any) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestTarball(t *testing.T) {
	home := tarball(t, map[string]string{"share/hadoop/common/lib/bad.jar": "junk", "bin/hadoop": ""})
	p := must(resolve(request.Options{}, "HADOOP_HOME="+home))
	expect(t, p.String(), "Hadoop 3.3.6 (HADOOP_HOME)")
	expect(t, names(p.Client), "bad.jar? guava.jar hadoop-common-3.3.6.jar hadoop-mapreduce.jar hadoop-yarn.jar")
	expect(t, p.Client[1].Wildcard, filepath.Join(home, "share/hadoop/common/lib/*"))
	expect(t, names(p.Standard()), "hadoop-common-3.3.6.jar bad.jar? guava.jar hadoop-yarn.jar hadoop-mapreduce.jar")
	expect(t, must(p.Conf()).Trimmed("mapreduce.framework.name"), "local")

	expect(t, must(resolve(request.Options{}, "PATH="+filepath.Join(home, "bin"))).String(), "Hadoop 3.3.6 (PATH)")
	launcher := filepath.Join(home, "bin", "hadoop")
	expect(t, must(resolve(request.Options{Command: []string{launcher, "jar"}})).String(), "Hadoop 3.3.6 ("+launcher+")")
	byClassPath := must(resolve(request.Options{PlatformClassPath: home + "/share/hadoop/common/*:/absent\n"}))
	expect(t, names(byClassPath.Standard())+" "+byClassPath.Version, "hadoop-common-3.3.6.jar 3.3.6")
}

func TestPackagesAndParcels(t *testing.T) {
	for prefix, launcher := range map[string]string{"usr/": "usr/bin/hadoop", "parcels/CDH/": "parcels/CDH/bin/hadoop"} {
		root := tree(t, map[string]string{
			launcher: "", "links/hadoop": "-> $ROOT/" + launcher,
			prefix + "lib/hadoop/hadoop-common-2.10.1-amzn-4.jar": "common-version-info.properties\nversion=2.10.1-amzn-4\n",
			prefix + "lib/hadoop/hadoop-common.jar":               "-> hadoop-common-2.10.1-amzn-4.jar",
			prefix + "lib/hadoop/lib/gone.jar":                    "-> absent.jar",
			prefix + "lib/hadoop/etc/hadoop":                      "-> $ROOT/etc/conf",
			prefix + "lib/hadoop-yarn/hadoop-yarn.jar":            "a",
			prefix + "lib/hadoop-mapreduce/lib/avro.jar":          "a",
			"emrfs/emrfs.jar":                                     "a",
			"etc/conf/yarn-site.xml": site("yarn.application.classpath",
				"\n $HADOOP_CONF_DIR,\n {{HADOOP_COMMON_HOME}}/*,$ROOT/emrfs/*,$MR2_CLASSPATH,$TEZ_HOME/tez.jar"),
		})
		p := must(resolve(request.Options{}, "PATH="+filepath.Join(root, "links")))
		expect(t, p.String(), "Hadoop 2.10.1-amzn-4 (PATH)")
		expect(t, names(p.Client), "hadoop hadoop-common-2.10.1-amzn-4.jar hadoop-yarn.jar avro.jar")
		expect(t, names(p.Container(must(p.Conf()))), "hadoop hadoop-common-2.10.1-amzn-4.jar emrfs.jar tez.jar? avro.jar")
		expect(t, must(resolve(request.Options{Platform: filepath.Join(root, filepath.Dir(filepath.Clean(prefix)))})).Version, p.Version)
	}
}

func TestContainerFollowsTheJob(t *testing.T) {
	home := tarball(t, map[string]string{"etc/hadoop/mapred-site.xml": site("mapreduce.application.classpath", "/on/the/nodes/*")})
	p := must(resolve(request.Options{Platform: home}))
	job := must(p.Conf())
	expect(t, names(p.Container(job)), "hadoop hadoop-common-3.3.6.jar guava.jar hadoop-yarn.jar hadoop-mapreduce.jar")
	job.Set("mapreduce.application.classpath", "$PWD/fw/*", conf.Origin{})
	expect(t, names(p.Container(job)), "hadoop hadoop-common-3.3.6.jar guava.jar hadoop-yarn.jar *")
	job.Set("mapreduce.application.framework.path", "/mr.tar.gz#fw", conf.Origin{})
	expect(t, p.Container(job), []platform.Entry{{Path: "fw/*", Why: "mapreduce.application.classpath", Kind: platform.InMapReduceClassPath, InWorkDir: true}})
}

func TestEnvironmentScript(t *testing.T) {
	callers := []platform.Entry{{Path: "mine.jar"}}
	for _, test := range []struct {
		script, alone, around string
		drops, unsure         bool
	}{
		{"", "", "mine.jar", false, false},
		{"export HADOOP_CLASSPATH=$HADOOP_CLASSPATH:$HADOOP_HOME/extra/*", "tez.jar", "mine.jar tez.jar", false, false},
		{"export HADOOP_CLASSPATH=${HADOOP_CLASSPATH:-$ROOT/extra/*}", "tez.jar", "mine.jar", false, false},
		{"export HADOOP_CLASSPATH=$ROOT/extra/tez.jar", "tez.jar", "tez.jar", true, false},
		{"export HADOOP_CLASSPATH=$(hbase classpath):$HADOOP_CLASSPATH", "", "mine.jar", false, true},
	} {
		p := must(resolve(request.Options{Platform: tarball(t, map[string]string{"extra/tez.jar": "a", "etc/hadoop/hadoop-env.sh": test.script})}))
		expect(t, []any{names(p.UserClassPath(nil)), names(p.UserClassPath(callers)), p.DropsUserClassPath(), p.Unsure.Reason != ""},
			[]any{test.alone, test.around, test.drops, test.unsure})
	}
}

func TestScriptSwitchesToolsAndJava(t *testing.T) {
	p := must(resolve(request.Options{Platform: tarball(t, map[string]string{
		"etc/hadoop/hadoop-env.sh":             "HADOOP_USER_CLASSPATH_FIRST=yes HADOOP_OPTIONAL_TOOLS=hadoop-aws JAVA_HOME=$ROOT/jdk",
		"libexec/shellprofile.d/hadoop-aws.sh": `  hadoop_add_classpath "${HADOOP_TOOLS_HOME}/${HADOOP_TOOLS_LIB_JARS_DIR}/aws.jar"`,
		"share/hadoop/tools/lib/aws.jar":       "a", "share/hadoop/tools/lib/azure.jar": "a", "jdk/release": `JAVA_VERSION="11.0.2"`,
	})}))
	expect(t, []any{p.Env, p.Java, names(p.Client[len(p.Client)-2:])},
		[]any{map[string]string{"HADOOP_USER_CLASSPATH_FIRST": "yes"}, 11, "hadoop-yarn.jar aws.jar"})
}

func TestBrokenSiteFile(t *testing.T) {
	c, err := must(resolve(request.Options{Platform: tarball(t, map[string]string{"etc/hadoop/core-site.xml": "<configuration>"})})).Conf()
	if !errors.Is(err, conf.ErrMalformed) || c.Trimmed("fs.defaultFS") != "file:///" {
		t.Errorf("got %v with %v", c.Properties(), err)
	}
}

func TestWrongPlatforms(t *testing.T) {
	for want, options := range map[string]request.Options{
		"the built-in names are": {Platform: "hadoop-9"},
		"give --platform-cp":     {Platform: t.TempDir()},
		"not a jarscan snapshot": {Platform: "platform.go"},
		"only of 11, 17":         {Platform: "../../../../../jarscan/jdk/jdk.snapshot"},
		"none of its entries":    {PlatformClassPath: "/absent/*"},
		"not both":               {Platform: "none", PlatformClassPath: "."},
	} {
		if _, err := resolve(options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestProfiles(t *testing.T) {
	expect(t, must(snapshot.Open("profiles.snapshot")).Names(), slices.Sorted(slices.Values(platform.Profiles())))
	for _, name := range platform.Profiles() {
		p := must(resolve(request.Options{Platform: strings.ToUpper(name)}))
		c := must(p.Conf())
		hasJob := slices.ContainsFunc(p.Container(c), func(e platform.Entry) bool { return e.Source.HasClass("org/apache/hadoop/mapreduce/Job", 8) })
		expect(t, []any{strings.HasPrefix("hadoop-"+p.Version, name), p.BuiltIn, p.Guessed, hasJob, c.Trimmed("mapreduce.framework.name"), c.Trimmed("mapred.reduce.tasks")},
			[]any{true, true, false, true, "yarn", "1"})
	}
	dir := tree(t, map[string]string{
		"mapred-site.xml": site("mapreduce.framework.name", "local"),
		"hadoop-env.sh":   "HADOOP_CLASSPATH=$HADOOP_HOME/contrib/*.jar:/on/the/cluster.jar",
	})
	p := must(resolve(request.Options{}, "HADOOP_CONF_DIR="+dir, "HADOOP_HOME="+dir))
	expect(t, p.String(), "Hadoop 3.3.6 (built in; a guess; HADOOP_HOME holds no Hadoop)")
	expect(t, names(p.UserClassPath(nil)), "cluster.jar?")
	expect(t, must(p.Conf()).Trimmed("mapreduce.framework.name"), "local")
}

func TestTheJobPicksTheProfile(t *testing.T) {
	for jar, want := range map[string]string{
		"a/B.class\n":                       "Hadoop 3.3.6 (built in; a guess)",
		"lib/hadoop-common-2.8.5.jar\n":     "Hadoop 2.10.2 (built in; the job was built for 2.8.5)",
		"lib/hadoop-client-api-4.0.0.jar\n": "Hadoop 3.5.0 (built in; the job was built for 4.0.0)",
	} {
		r := must(request.New(request.Options{Target: "job.jar", Environ: []string{}}))
		job := must(r.Opener.Open(filepath.Join(tree(t, map[string]string{"job.jar": jar}), "job.jar")))
		expect(t, must(platform.Resolve(r, platform.Options{Job: job})).String(), want)
	}
}

func TestAJobsOwnPOMPicksTheProfile(t *testing.T) {
	root := tree(t, map[string]string{
		"META-INF/maven/g/job/pom.properties": "groupId=g\nartifactId=job\nversion=1\n",
		"META-INF/maven/g/job/pom.xml": `<project><properties><v>3.4.1</v></properties><dependencies><dependency>
			<groupId>org.apache.hadoop</groupId><artifactId>hadoop-client</artifactId><version>${v}</version>
			</dependency></dependencies></project>`,
	})
	path := filepath.Join(t.TempDir(), "job.jar")
	file := must(os.Create(path))
	jar := zip.NewWriter(file)
	check(errors.Join(jar.AddFS(os.DirFS(root)), jar.Close(), file.Close()))
	r := must(request.New(request.Options{Target: path, Environ: []string{}}))
	expect(t, must(platform.Resolve(r, platform.Options{Job: must(r.Opener.Open(path))})).Version, "3.4.2")
}

// observed is all that a launcher learns from a platform, given the keys that it reads.
func observed(p *platform.Platform) []string {
	c := must(p.Conf())
	facts := []string{p.Version, p.Unsure.Reason, fmt.Sprint(p.Env, p.DropsUserClassPath())}
	for _, entry := range slices.Concat(p.Client, p.Container(c), p.Standard(), p.UserClassPath(nil), p.UserClassPath([]platform.Entry{{}})) {
		facts = append(facts, fmt.Sprint(entry.Path, entry.Why, entry.Kind, entry.Wildcard, entry.Err, errors.Is(entry.Err, jarscan.ErrNotJar)))
		if entry.Source != nil {
			facts = append(facts, slices.Sorted(slices.Values(entry.Source.Files()))...)
		}
	}
	for _, key := range []string{"mapreduce.framework.name", "io.compression.codecs", "yarn.application.classpath"} {
		property, _ := c.Property(key)
		facts = append(facts, c.Trimmed(key), property.Origin.String())
	}
	return facts
}

func TestSnapshotIsTheSameAndHasNoSecret(t *testing.T) {
	home := tarball(t, map[string]string{
		"share/hadoop/common/lib/bad.jar": "junk", "extra/tez.jar": "a", "nodes/lzo.jar": "db.properties\nhunter2",
		"etc/hadoop/hadoop-env.sh": "export AWS_SECRET=hunter2 HADOOP_CLASSPATH=$ROOT/extra/*:$HADOOP_CLASSPATH:$(tool hunter2)\nHADOOP_USER_CLASSPATH_FIRST=1",
		"etc/hadoop/core-site.xml": site("fs.s3a.secret.key", "hunter2", "my.setting", "hunter2", "io.compression.codecs", "a.Codec",
			"fs.defaultFS", "s3a://id:${fs.s3a.secret.key}@bucket", "fs.azure.sas.c.a.blob.core.windows.net", "hunter2"),
		"etc/hadoop/mapred-site.xml": site("mapreduce.map.env", "DB=hunter2,HADOOP_MAPRED_HOME=/h", "mapreduce.map.java.opts", "-Dp=hunter2 --add-opens a/b=ALL-UNNAMED",
			"mapred.child.env", "DB=hunter2", "yarn.nodemanager.admin-env", "HADOOP_MAPRED_HOME=/h,DB=hunter2", "yarn.nodemanager.aux-services", "shuffle"),
		"etc/hadoop/yarn-site.xml": site("nodes", "$ROOT/nodes", "yarn.application.classpath", "$HADOOP_CONF_DIR,${nodes}/*"),
	})
	original := must(resolve(request.Options{Platform: home}))
	captured := must(original.Capture(11, nil))
	file := filepath.Join(t.TempDir(), "a.snapshot")
	check(snapshot.Save(file, must(snapshot.Encode(snapshot.Options{JarFiles: hadoop.Launcher.Snapshot.JarFiles}, captured))))
	want := observed(original)
	check(os.RemoveAll(home))

	restored := must(resolve(request.Options{Platform: file}))
	expect(t, observed(restored), want)
	c := must(restored.Conf())
	expect(t, []any{restored.Java, c.Trimmed("fs.defaultFS"), c.Trimmed("mapreduce.map.env")}, []any{11, "s3a://bucket", "HADOOP_MAPRED_HOME=/h"})
	expect(t, []string{c.Trimmed("mapreduce.map.java.opts"), c.Trimmed("yarn.nodemanager.admin-env"), c.Trimmed("yarn.nodemanager.aux-services")},
		[]string{"--add-opens a/b=ALL-UNNAMED", "HADOOP_MAPRED_HOME=/h", "shuffle"})
	elsewhere := conf.New()
	elsewhere.Set("yarn.application.classpath", "/elsewhere/a.jar", conf.Origin{})
	expect(t, names(restored.Container(elsewhere)[:1]), "a.jar?")

	stored := must(must(snapshot.Open(file)).Load("hadoop"))
	content := []string{fmt.Sprint(stored)}
	for _, entries := range stored.ClassPaths {
		for _, entry := range slices.DeleteFunc(entries, func(e snapshot.Entry) bool { return e.Source == nil }) {
			for _, name := range entry.Source.Files() {
				data, _ := entry.Source.Read(name)
				content = append(content, string(data))
			}
		}
	}
	if text := strings.Join(content, "\n"); strings.Contains(text, "hunter2") {
		t.Errorf("the snapshot holds the secret:\n%s", text)
	}
}

func TestManifestsOfPlatformJarsAreFollowed(t *testing.T) {
	home := tarball(t, map[string]string{
		"share/hadoop/hdfs/vendor.jar": "META-INF/MANIFEST.MF\nClass-Path: ../../../extra/first.jar absent.jar vendor.jar\n",
		"extra/first.jar":              "META-INF/MANIFEST.MF\nClass-Path: second.jar\n",
		"extra/second.jar":             "a",
	})
	p := must(resolve(request.Options{Platform: home}))
	expect(t, names(p.Client), "guava.jar hadoop-common-3.3.6.jar vendor.jar first.jar second.jar hadoop-mapreduce.jar hadoop-yarn.jar")
}

func TestJavaReleasePicksAmongAPlatformJarsManifests(t *testing.T) {
	home := tarball(t, map[string]string{"extra/upper.jar": "a", "extra/lower.jar": "a"})
	var packed bytes.Buffer
	w := zip.NewWriter(&packed)
	must(must(w.Create("META-INF/MANIFEST.MF")).Write([]byte("Class-Path: ../../../extra/upper.jar\n")))
	must(must(w.Create("meta-inf/manifest.mf")).Write([]byte("Class-Path: ../../../extra/lower.jar\n")))
	must(0, w.Close())
	must(0, os.WriteFile(filepath.Join(home, "share/hadoop/common/vendor.jar"), packed.Bytes(), 0o644))
	for java, linked := range map[int]string{8: "upper.jar", 17: "lower.jar"} {
		p := must(resolve(request.Options{Platform: home, Java: java}))
		expect(t, names(p.Client), "guava.jar hadoop-common-3.3.6.jar vendor.jar "+linked+" hadoop-mapreduce.jar hadoop-yarn.jar")
	}
}

func TestHadoop3LetsTheShellExpandTheUsersClassPath(t *testing.T) {
	dir := tree(t, map[string]string{"lib/a.jar": "a", "lib/b.jar": "a", "lib/.c.jar": "a", "lib/classes/A.class": ""})
	elements := []string{"", "lib/*.jar", "lib/*", "one.jar two.jar", "absent/*.jar"}
	for profile, want := range map[string][]string{
		"hadoop-2.10": elements,
		"hadoop-3.3":  {"lib/a.jar", "lib/b.jar", "lib/*", "lib/classes", "one.jar", "two.jar", "absent/*.jar"},
	} {
		expect(t, must(resolve(request.Options{Platform: profile, Dir: dir})).Expand(elements), want)
	}
}
