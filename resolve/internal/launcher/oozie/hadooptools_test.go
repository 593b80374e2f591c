package oozie_test

import (
	"testing"

	"jarscan/resolve/finding"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

func TestDistCpAndStreamingActions(t *testing.T) {
	property := func(key, value string) string {
		return "<property><name>" + key + "</name><value>" + value + "</value></property>"
	}
	distCp := func(target string) string {
		return `<distcp xmlns="uri:oozie:distcp-action:0.2"><arg>-update</arg><arg>hdfs://nn/a</arg><arg>` + target + `</arg></distcp>`
	}
	streaming := func(reader, properties string) string {
		return "<map-reduce><streaming><mapper>cat</mapper>" + reader + "</streaming><configuration>" +
			property("mapred.input.dir", "in") + property("mapred.output.dir", "out") + properties + "</configuration></map-reduce>"
	}
	ownFormat := property("mapred.input.format.class", "org.apache.hadoop.streaming.StreamInputFormat")
	for _, c := range []struct {
		body, sharelib string
		want           finding.Verdict
	}{
		{distCp("/b"), "", finding.Pass},
		{distCp("/b"), "share", finding.Pass},
		{distCp("${wf:id()}"), "", finding.Pass},
		{distCp("box://b"), "", finding.Incomplete},
		{distCp("box://b"), "share", finding.Fail},
		{distCp("s3a://b"), "share", finding.Incomplete},
		{streaming("", ""), "", finding.Pass},
		{streaming("", property("mapred.input.format.class", "absent.Format")), "", finding.Fail},
		{streaming("<record-reader>org.apache.hadoop.streaming.StreamXmlRecordReader</record-reader>", ownFormat), "", finding.Pass},
		{streaming("<record-reader>absent.Reader</record-reader>", ownFormat), "", finding.Fail},
		{streaming("<record-reader>absent.Reader</record-reader>", ""), "", finding.Pass},
	} {
		dir := writeApplication(t, action("first", c.body, "fail"), map[string]string{
			"share/oozie/common.jar":  jarOf("class org/apache/oozie/action/hadoop/LauncherMain"),
			"share/distcp/distcp.jar": jarOf("class org/apache/oozie/action/hadoop/DistcpMain"),
		})
		options := request.Options{Dir: dir, Target: "app", Sharelib: c.sharelib, Environ: []string{}, Offline: true}
		report, err := preflight.Check(options, preflight.Policy{})
		if err != nil {
			t.Fatal(err)
		}
		if report.Verdict != c.want || c.want == finding.Pass && len(report.Findings) > 0 {
			t.Errorf("%s with the sharelib %q: got %s, want %s: %+v", c.body, c.sharelib, report.Verdict, c.want, report.Findings)
		}
	}
}
