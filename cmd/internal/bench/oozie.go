//go:build unix

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

func checkOozieActions(actions int) (command, error) {
	home, examples, err := hadoopAndExamples()
	if err != nil {
		return command{}, err
	}
	dir, err := cached("oozie", actions, func(dir string) error { return writeApplication(dir, examples, actions) })
	return jarscan("check", "--java", "8", "--platform", home, dir), err
}

// writeApplication makes a chain of actions, each with its own name, paths and number of reducers.
// They take turns among three of the examples' jobs.
func writeApplication(dir, examples string, actions int) error {
	jobs := [][3]string{
		{"WordCount$TokenizerMapper", "WordCount$IntSumReducer", "IntWritable"},
		{"WordMean$WordMeanMapper", "WordMean$WordMeanReducer", "LongWritable"},
		{"WordStandardDeviation$WordStandardDeviationMapper", "WordStandardDeviation$WordStandardDeviationReducer", "LongWritable"},
	}
	var workflow strings.Builder
	workflow.WriteString(`<workflow-app xmlns="uri:oozie:workflow:0.5" name="bench">
<global><job-tracker>rm:8032</job-tracker><name-node>${nameNode}</name-node></global><start to="a0"/>`)
	for i := range actions {
		fmt.Fprintf(&workflow, "\n<action name='a%d'><map-reduce><configuration>\n", i)
		j := jobs[i%len(jobs)]
		for line := range strings.Lines(fmt.Sprintf(benchSettings, i, j[0], j[1], j[2], i+2)) {
			key, value, _ := strings.Cut(strings.TrimSpace(line), "=")
			fmt.Fprintf(&workflow, "<property><name>%s</name><value>%s</value></property>\n", key, value)
		}
		fmt.Fprintf(&workflow, "</configuration></map-reduce><ok to='a%d'/><error to='fail'/></action>", i+1)
	}
	fmt.Fprintf(&workflow, "<kill name='fail'><message>failed</message></kill><end name='a%d'/></workflow-app>", actions)
	return errors.Join(
		os.MkdirAll(filepath.Join(dir, "lib"), 0o755),
		os.Symlink(examples, filepath.Join(dir, "lib", "examples.jar")),
		os.WriteFile(filepath.Join(dir, "workflow.xml"), []byte(workflow.String()), 0o644),
		os.WriteFile(filepath.Join(dir, "job.properties"), []byte("nameNode=hdfs://nn\noozie.wf.application.path=${nameNode}/bench\n"), 0o644))
}

const benchSettings = `mapred.mapper.new-api=true
mapred.reducer.new-api=true
mapreduce.job.name=step-%[1]d
mapreduce.job.map.class=org.apache.hadoop.examples.%[2]s
mapreduce.job.reduce.class=org.apache.hadoop.examples.%[3]s
mapreduce.job.output.key.class=org.apache.hadoop.io.Text
mapreduce.job.output.value.class=org.apache.hadoop.io.%[4]s
mapreduce.job.reduces=%[5]d
mapred.input.dir=${nameNode}/in/%[1]d
mapred.output.dir=${nameNode}/out/%[1]d`
