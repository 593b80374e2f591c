package remote

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	overloaded = "fs.hdfs.impl=org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme"
	viewTable  = mountTables + "view."
)

func TestMountedFiles(t *testing.T) {
	const lib, fallback = viewTable + "link./lib=hdfs://b/jars", viewTable + "linkFallback=hdfs://c/old"
	for _, tt := range []struct {
		name     string
		settings []string
		want     string
	}{
		{"/lib/a.jar", []string{lib, fallback}, "hdfs://b/jars/a.jar"},
		{"/lib", []string{lib}, "hdfs://b/jars"},
		{"hdfs://view:9000/lib/a.jar", []string{lib}, "hdfs://b/jars/a.jar"},
		{"/lib/new/a.jar", []string{lib, viewTable + "link./lib/new/=s3a://d/"}, "s3a://d/a.jar"},
		{"/library/a.jar", []string{lib, fallback}, "hdfs://c/old/library/a.jar"},
		{"/a.jar", []string{viewTable + "linkMergeSlash=hdfs://c/all"}, "hdfs://c/all/a.jar"},
		{"a.jar", []string{lib, viewTable + "homedir=/lib"}, "hdfs://b/jars/me/a.jar"},
		{"hdfs://other/lib/a.jar", []string{lib}, "hdfs://other/lib/a.jar"},
		{"/lib/a.jar", []string{lib, "fs.hdfs.impl=org.apache.hadoop.hdfs.DistributedFileSystem"}, "hdfs://view/lib/a.jar"},
		{"/a.jar", []string{lib}, fs.ErrNotExist.Error()},
		{"/", []string{lib, fallback}, "does not list"},
		{"/a.jar", []string{fallback, viewTable + "linkRegx.^/(.*)=hdfs://b/$1"}, "does not follow"},
		{"/a.jar", []string{mountTables + "path=hdfs://b/tables"}, "does not read"},
	} {
		files := New(Options{Conf: site(append([]string{overloaded}, tt.settings...)...), Getenv: settings("HADOOP_USER_NAME=me")})
		target, err := files.Locate(tt.name, "hdfs://view").resolveMount()
		if err == nil && target.String() != tt.want || err != nil && !strings.HasSuffix(err.Error(), tt.want) {
			t.Errorf("%s with %q: got %s (%v), want %s", tt.name, tt.settings, target, err, tt.want)
		}
	}
}

func TestMountedFilesAreRead(t *testing.T) {
	dir := t.TempDir()
	if err := os.WriteFile(filepath.Join(dir, "a.txt"), []byte("text"), 0o644); err != nil {
		t.Fatal(err)
	}
	uri, connections := listen(t, hangUp)
	files := New(Options{Conf: site(overloaded, viewTable+"link./local=file://"+dir, viewTable+"link./remote="+uri)})
	defer files.Close()
	if data, err := files.Locate("hdfs://view/local/a.txt", "").Read(); string(data) != "text" {
		t.Errorf("got %q (%v)", data, err)
	}
	if _, err := files.Locate("hdfs://view/local/b.txt", "").Stat(); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("an absent file gives %v", err)
	}
	if _, err := files.Locate("hdfs://view/remote/a.txt", "").Stat(); connections.Load() == 0 {
		t.Errorf("the link's target was not asked: %v", err)
	}
}
