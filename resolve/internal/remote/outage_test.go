package remote_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"strings"
	"testing"
	"time"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// cacheGap holds a job whose mapper needs text.Shout, from a jar that its driver puts in the cache.
const cacheGap = "../../../testdata/built/hadoop-cache-gap"

// paddedJar is text.jar with its classes far from its directory, so that they are fetched later.
func paddedJar(t *testing.T) []byte {
	t.Helper()
	original, err := zip.OpenReader(cacheGap + "/text.jar")
	if err != nil {
		t.Fatal(err)
	}
	defer original.Close()
	var jar bytes.Buffer
	w := zip.NewWriter(&jar)
	for _, file := range original.File {
		if strings.HasSuffix(file.Name, ".class") {
			err = errors.Join(err, w.Copy(file))
		}
	}
	padding, _ := w.CreateHeader(&zip.FileHeader{Name: "padding"})
	_, _ = padding.Write(make([]byte, 600<<10))
	if err := errors.Join(err, w.Close()); err != nil {
		t.Fatal(err)
	}
	return jar.Bytes()
}

func TestReplicasThatFailMidRead(t *testing.T) {
	jar := paddedJar(t)
	for name, tt := range map[string]struct {
		replicas []fault
		want     string
	}{
		"one hangs up":   {[]fault{hangsUp, sound}, ""},
		"one stalls":     {[]fault{stalls, sound}, ""},
		"one is corrupt": {[]fault{corrupts, sound}, ""},
		"all hang up":    {[]fault{hangsUp, hangsUp}, "no DataNode answers"},
		"all stall":      {[]fault{stalls, stalls, stalls}, "gave no answer in 2s"},
		"all corrupt":    {[]fault{corrupts}, "invalid checksum"},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			uri := mockHDFS(t, jar, tt.replicas...)
			files := remote.New(remote.Options{Named: []string{uri}, User: "me", Timeout: 2 * time.Second})
			defer files.Close()
			source, err := files.Locate("/text.jar", uri).Open(&jarscan.Opener{})
			if err != nil {
				t.Fatal(err)
			}
			_, err = source.Class("text/Shout", 8)
			_, unreachable := errors.AsType[*remote.UnreachableError](err)
			if tt.want == "" && err != nil || tt.want != "" && (!unreachable || !strings.Contains(err.Error(), tt.want)) {
				t.Errorf("got %v, want %q", err, tt.want)
			}
		})
	}
}

func TestCheckIsIncompleteWhenHDFSGoesAway(t *testing.T) {
	jar := paddedJar(t)
	for replica, want := range map[fault]finding.Verdict{sound: finding.Pass, hangsUp: finding.Incomplete, corrupts: finding.Incomplete} {
		command := []string{"hadoop", "jar", "job.jar", "feed.Driver", "in", "out", mockHDFS(t, jar, replica) + "/text.jar"}
		report, err := preflight.Check(request.Options{Command: command, Dir: cacheGap, Environ: []string{"HADOOP_USER_NAME=me"}}, preflight.Policy{})
		if err != nil || report.Verdict != want {
			t.Errorf("with fault %d, got %+v (%v), want %s", replica, report, err, want)
		}
	}
}

func TestSettingsThatHadoopAccepts(t *testing.T) {
	nameNode := strings.TrimPrefix(mockHDFS(t, []byte("text"), sound), "hdfs://")
	site := conf.New()
	for key, value := range map[string]string{
		"dfs.nameservices": "localhost", "dfs.ha.namenodes.localhost": "a", "dfs.namenode.rpc-address.localhost.a": nameNode,
		"dfs.data.transfer.protection": "privacy", // which counts only with Kerberos
	} {
		site.Set(key, value, conf.Origin{})
	}
	files := remote.New(remote.Options{Conf: func() *conf.Configuration { return site }, Named: []string{"hdfs://localhost:9000"}, User: "me"})
	defer files.Close()
	if data, err := files.Locate("/a.txt", "hdfs://localhost:8020").Read(); string(data) != "text" {
		t.Errorf("with the default port, got %q (%v)", data, err)
	}
	if _, err := files.Locate("/a.txt", "hdfs://localhost:9000").Stat(); err == nil || !strings.Contains(err.Error(), "is a name service") {
		t.Errorf("with another port, got %v", err)
	}
}
