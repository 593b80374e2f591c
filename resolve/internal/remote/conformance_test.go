//go:build conformance

package remote_test

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"testing"
	"testing/fstest"

	"jarscan/jarscan"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/remote"
	"jarscan/resolve/resolvetest/artifacts"
	"jarscan/resolve/resolvetest/cluster"
)

func TestReadingRealHDFS(t *testing.T) {
	const class = "org/apache/hadoop/fs/Path"
	localJar := artifacts.Must(artifacts.HadoopHome(cluster.Version)) + "/share/hadoop/common/hadoop-common-" + cluster.Version + ".jar"
	var opener jarscan.Opener
	defer opener.Close()
	local := artifacts.Must(opener.Open(localJar))
	hdfs := hdfsWith(t, fstest.MapFS{
		"user/me/lib/common.jar":      {Data: artifacts.Must(os.ReadFile(localJar))},
		"user/me/lib/page.jar":        {Data: []byte("<html>")},
		"classes/" + class + ".class": {Data: artifacts.Must(local.Read(class + ".class"))},
	})

	// The first NameNode of the pair is down: the cluster keeps that port free.
	site := conf.New()
	for key, value := range map[string]string{
		"dfs.nameservices": "pair", "dfs.ha.namenodes.pair": "down,up",
		"dfs.namenode.rpc-address.pair.down": cluster.NoServer, "dfs.namenode.rpc-address.pair.up": cluster.NameNode,
		// Without Kerberos, a client takes no notice of this.
		"dfs.data.transfer.protection":            "privacy",
		"fs.hdfs.impl":                            "org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme",
		"fs.viewfs.mounttable.view.link./mounted": "hdfs://pair:8020/user/me/lib",
	} {
		site.Set(key, value, conf.Origin{})
	}
	files := remote.New(remote.Options{Conf: func() *conf.Configuration { return site }, User: "me"})
	defer files.Close()
	at := func(name string) remote.File { return files.Locate(name, "hdfs://pair") }

	for _, name := range []string{"lib/common.jar", "/classes", "hdfs://view/mounted/common.jar"} {
		source := artifacts.Must(at(name).Open(&opener))
		if _, err := source.Class(class, 8); err != nil || source.ClassChecksum(class, 8) != local.ClassChecksum(class, 8) {
			t.Errorf("%s holds another %s: %v", name, class, err)
		}
	}
	if !bytes.Equal(artifacts.Must(at("lib/common.jar").Read()), artifacts.Must(os.ReadFile(localJar))) {
		t.Error("the jar differs from the one that was uploaded")
	}
	const both = "[hdfs://pair/user/me/lib/common.jar hdfs://pair/user/me/lib/page.jar]"
	if got := fmt.Sprint(artifacts.Must(at("/user/*/lib/*.jar").Glob())); got != both {
		t.Errorf("the glob matches %s", got)
	}
	for name, want := range map[string]error{"lib/absent.jar": fs.ErrNotExist, "lib/page.jar": jarscan.ErrNotJar} {
		if _, err := at(name).Open(&opener); !errors.Is(err, want) {
			t.Errorf("%s: got %v, want %v", name, err, want)
		}
	}

	// A class at the far end from the jar's directory has not been fetched when HDFS goes away.
	source := artifacts.Must(at("lib/common.jar").Open(&opener))
	if err := hdfs.Stop(); err != nil {
		t.Fatal(err)
	}
	_, midRead := source.Class(source.ClassNames(8)[0], 8)
	_, afterwards := at("lib/absent.jar").Stat()
	for _, err := range []error{midRead, afterwards} {
		if _, ok := errors.AsType[*remote.UnreachableError](err); !ok || errors.Is(err, jarscan.ErrDamaged) {
			t.Errorf("with HDFS gone: %v", err)
		}
	}
}

func hdfsWith(t *testing.T, files fs.FS) *cluster.Cluster {
	t.Helper()
	hdfs := artifacts.Must(cluster.StartHDFS())
	t.Cleanup(func() {
		if err := hdfs.Stop(); err != nil {
			t.Error(err)
		}
	})
	if err := hdfs.Load(files); err != nil {
		t.Fatal(err)
	}
	return hdfs
}
