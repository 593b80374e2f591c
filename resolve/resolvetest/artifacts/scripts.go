package artifacts

import (
	"os"
	"path/filepath"
	"strings"
)

// PigHome returns Pig 0.17.0, laid out as its tarball is, with the libraries that local mode needs and no scripts.
func PigHome() (string, error) {
	folders := map[string]string{
		"org.apache.pig:pig:0.17.0": "", "jline:jline:2.11": "lib", "org.antlr:antlr-runtime:3.4": "lib", "org.antlr:ST4:4.0.4": "lib",
		"dk.brics.automaton:automaton:1.11-8": "lib", "joda-time:joda-time:2.9.3": "lib", "org.python:jython-standalone:2.7.0": "lib",
	}
	jars := map[string]string{}
	for coordinates, folder := range folders {
		jar, err := Jar(coordinates)
		if err != nil {
			return "", err
		}
		jars[jar] = folder
	}
	return Cached("pig", folders, func(home string) error {
		for jar, folder := range jars {
			if err := copyInto(filepath.Join(home, folder), jar); err != nil {
				return err
			}
		}
		return nil
	})
}

// hiveLibraries start the names of the jars that Hive's shell needs beside hive-exec.
const hiveLibraries = `hive-cli hive-common hive-metastore hive-serde hive-shims hive-llap-common hive-storage jline-2 antlr-runtime ST4
	datanucleus derby javax.jdo jdo-api libthrift libfb303 bonecp HikariCP log4j-api log4j-core commons-dbcp commons-pool transaction-api jta
	metrics-core metrics-json metrics-jvm jackson-core-2 jackson-databind jackson-annotations opencsv`

// hiveSite keeps the metastore in memory, and the files in the working folder.
const hiveSite = `<configuration>
<property><name>javax.jdo.option.ConnectionURL</name><value>jdbc:derby:memory:metastore;create=true</value></property>
<property><name>datanucleus.schema.autoCreateAll</name><value>true</value></property>
<property><name>hive.metastore.schema.verification</name><value>false</value></property>
<property><name>hive.metastore.warehouse.dir</name><value>${user.dir}/warehouse</value></property>
<property><name>hive.exec.scratchdir</name><value>${user.dir}/scratch</value></property>
<property><name>hive.cbo.enable</name><value>false</value></property>
<property><name>hive.async.log.enabled</name><value>false</value></property>
</configuration>
`

// HiveHome returns a Hive 2.3.9 that runs its shell in local mode. All but hive-exec are the jars that Spark 3.5.5 carries.
func HiveHome() (string, error) {
	spark, err := SparkJars(3)
	if err != nil {
		return "", err
	}
	exec, err := Jar("org.apache.hive:hive-exec:2.3.9")
	if err != nil {
		return "", err
	}
	return Cached("hive", []string{spark, exec, hiveLibraries, hiveSite}, func(home string) error {
		jars := []string{exec}
		for prefix := range strings.FieldsSeq(hiveLibraries) {
			found, err := filepath.Glob(filepath.Join(spark, prefix+"*.jar"))
			if err != nil {
				return err
			}
			jars = append(jars, found...)
		}
		if err := copyInto(filepath.Join(home, "lib"), jars...); err != nil {
			return err
		}
		if err := os.MkdirAll(filepath.Join(home, "conf"), 0o755); err != nil {
			return err
		}
		return os.WriteFile(filepath.Join(home, "conf", "hive-site.xml"), []byte(hiveSite), 0o644)
	})
}
