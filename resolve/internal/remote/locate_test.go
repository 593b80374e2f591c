package remote

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/resolve/internal/conf"
)

func settings(pairs ...string) func(string) string {
	values := map[string]string{}
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		values[key] = value
	}
	return func(key string) string { return values[key] }
}

func site(pairs ...string) func() *conf.Configuration {
	c := conf.New()
	for _, pair := range pairs {
		key, value, _ := strings.Cut(pair, "=")
		c.Set(key, value, conf.Origin{})
	}
	return func() *conf.Configuration { return c }
}

func TestLocate(t *testing.T) {
	files := New(Options{Dir: "/job", Getenv: settings("HADOOP_USER_NAME=me")})
	for _, tt := range []struct{ name, defaultFS, want, path string }{
		{"a.jar", "", "a.jar", "/job/a.jar"},
		{"a.jar", "local", "a.jar", "/job/a.jar"},
		{"../a.jar", "file:///", "../a.jar", "/a.jar"},
		{"file:/x/a.jar", "hdfs://nn", "/x/a.jar", "/x/a.jar"},
		{"a.jar", "hdfs://nn:9000/", "hdfs://nn:9000/user/me/a.jar", "/user/me/a.jar"},
		{"/x//y/../a#b%20.jar", " hdfs://nn\n", "hdfs://nn/x/a#b%20.jar", "/x/a#b%20.jar"},
		{"/x/", "nn:9000", "hdfs://nn:9000/x", "/x"},
		{"/x/a:b", "hdfs://nn", "hdfs://nn/x/a:b", "/x/a:b"},
		{"hdfs:///x", "hdfs://nn", "hdfs://nn/x", "/x"},
		{"hdfs:/x", "s3a://bucket", "hdfs:///x", "/x"},
		{"HDFS://other:1/x@y", "hdfs://nn", "hdfs://other:1/x@y", "/x@y"},
		{"s3a://id:secret@bucket/x", "", "s3a://bucket/x", "/x"},
		{"s3a://id:sec/ret@bucket/x", "", "s3a://bucket/x", "/x"},
	} {
		if got := files.Locate(tt.name, tt.defaultFS); got.String() != tt.want || got.Path() != tt.path {
			t.Errorf("%q on %q is %s at %s, want %s at %s", tt.name, tt.defaultFS, got, got.Path(), tt.want, tt.path)
		}
	}
}

func TestMapping(t *testing.T) {
	files := New(Options{Dir: "/job", Map: []Mapping{
		{"/apps", "any"},
		{"hdfs:///apps/lib/", "lib"},
		{"hdfs://NN:8020/only/a.jar", "one.jar"},
		{"abfs://box@account/", "box"},
		{"near/b.jar", "b.jar"},
	}})
	for _, tt := range []struct {
		file File
		want string
	}{
		{files.Locate("/apps/a.jar", "hdfs://nn"), "any/a.jar"},
		{files.Locate("/apps/a.jar", ""), "any/a.jar"},
		{files.Locate("/apps/lib/a.jar", "hdfs://nn"), "lib/a.jar"},
		{files.Locate("/apps2/a.jar", "hdfs://nn"), ""},
		{files.Locate("/apps/../a.jar", "hdfs://nn"), ""},
		{files.Locate("/only/a.jar", "hdfs://nn"), "one.jar"},
		{files.Locate("/only/a.jar", "hdfs://nn:9000"), ""},
		{files.Locate("abfs://box@account/a.jar", ""), "box/a.jar"},
		{files.Locate("abfs://crate@account/a.jar", ""), ""},
		{files.Locate("near/b.jar", "hdfs://nn"), "b.jar"},
		{files.Locate("file:///apps/a.jar", "hdfs://nn"), "/apps/a.jar"},
		{files.LocateLocal("/apps/a.jar", "hdfs://nn"), "/apps/a.jar"},
		{files.LocateLocal("hdfs:///apps/a.jar", "hdfs://nn"), "any/a.jar"},
	} {
		if got, found := tt.file.LocalPath(); got != filepath.FromSlash(tt.want) || found != (tt.want != "") {
			t.Errorf("%s is at %q, %v; want %q", tt.file, got, found, tt.want)
		}
	}
}

func TestParseMapping(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("lib", 0o755); err != nil {
		t.Fatal(err)
	}
	if got, err := parseMapping("/day=1=lib"); err != nil || got != (Mapping{"/day=1", "lib"}) {
		t.Errorf("got %v, %v", got, err)
	}
	for _, text := range []string{"", "lib", "=lib", "/a=", "/a=absent"} {
		if _, err := parseMapping(text); err == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}

func TestNameNodes(t *testing.T) {
	options := Options{Conf: site(
		"dfs.ha.namenodes.pair= a ,\n b", "dfs.namenode.rpc-address.pair.a=one:1", "dfs.namenode.rpc-address.pair.b=two",
		"dfs.namenode.rpc-address.single=three:3",
	)}
	for host, want := range map[string][]string{
		"pair": {"one:1", "two:8020"}, "single": {"three:3"}, "plain": {"plain:8020"}, "plain:9000": {"plain:9000"},
	} {
		if diff := cmp.Diff(want, options.nameNodes(host)); diff != "" {
			t.Errorf("%s: %s", host, diff)
		}
	}
}

func FuzzLocate(f *testing.F) {
	f.Add("hdfs://u:p@nn:8020/a/../b", "hdfs://nn")
	f.Add("../a", "nn:9000")
	files := New(Options{Map: []Mapping{{"hdfs:///", "mirror"}}})
	f.Fuzz(func(t *testing.T, name, defaultFS string) {
		file := files.Locate(name, defaultFS)
		local, _ := file.LocalPath()
		if file.Scheme() == hdfsScheme && !strings.HasPrefix(local, "mirror") {
			t.Errorf("%s left the mapped folder: %s", file, local)
		}
	})
}
