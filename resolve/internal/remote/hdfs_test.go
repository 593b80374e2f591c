package remote

import (
	"errors"
	"io"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

func wantUnreachable(t *testing.T, err error, text string) {
	t.Helper()
	if _, ok := errors.AsType[*UnreachableError](err); !ok || errors.Is(err, fs.ErrNotExist) || !strings.Contains(err.Error(), text) {
		t.Errorf("got %v, want an unreachable file and %q", err, text)
	}
}

// listen serves connections on loopback, and counts them.
func listen(t *testing.T, serve func(net.Conn)) (uri string, connections *atomic.Int32) {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { listener.Close() })
	connections = new(atomic.Int32)
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			connections.Add(1)
			serve(conn)
			conn.Close()
		}
	}()
	return "hdfs://" + listener.Addr().String(), connections
}

func hangUp(net.Conn) {}

func TestOnlyNamedFileSystemsAreContacted(t *testing.T) {
	for name, tt := range map[string]struct {
		options   func(uri string) Options
		contacted bool
	}{
		"named by the driver alone": {func(string) Options { return Options{Named: []string{"hadoop", "/a.jar"}} }, false},
		"offline":                   {func(uri string) Options { return Options{Named: []string{uri}, Offline: true} }, false},
		"default":                   {func(uri string) Options { return Options{Conf: site("fs.defaultFS=" + uri)} }, true},
		"in an option":              {func(uri string) Options { return Options{Named: []string{"-Dtmpjars=a.jar," + uri + "/b.jar"}} }, true},
		"in a name service": {func(uri string) Options {
			return Options{Conf: site("dfs.nameservices=ns", "dfs.namenode.rpc-address.ns="+strings.TrimPrefix(uri, "hdfs://"))}
		}, true},
	} {
		t.Run(name, func(t *testing.T) {
			uri, connections := listen(t, hangUp)
			files := New(tt.options(uri))
			defer files.Close()
			_, err := files.Locate("/a.jar", uri).Stat()
			wantUnreachable(t, err, "--map "+uri+"/a.jar=LOCAL")
			if contacted := connections.Load() > 0; contacted != tt.contacted {
				t.Errorf("contacted = %v: %v", contacted, err)
			}
		})
	}
}

func TestOtherSchemesAreUnreachable(t *testing.T) {
	_, err := New(Options{}).Locate("s3a://id:secret@bucket/a.jar", "").Stat()
	wantUnreachable(t, err, "cannot read s3a://bucket/a.jar: jarscan does not read s3a: file systems")
}

func TestHangUpReadsTheSameEachTime(t *testing.T) {
	uri, _ := listen(t, hangUp)
	for range 20 {
		files := New(Options{Named: []string{uri}})
		_, err := files.Locate("/a.jar", uri).Stat()
		wantUnreachable(t, errors.Join(err, files.Close()), "a.jar: the NameNode hung up;")
	}
}

func TestSilentServerIsWaitedForOnce(t *testing.T) {
	uri, connections := listen(t, func(conn net.Conn) { _, _ = io.Copy(io.Discard, conn) })
	files := New(Options{Named: []string{uri}, Timeout: 300 * time.Millisecond})
	defer files.Close()
	for _, name := range []string{"/a.jar", "/b.jar"} {
		_, err := files.Locate(name, uri).Stat()
		wantUnreachable(t, err, name)
	}
	if connections.Load() > 1 {
		t.Errorf("%d connections", connections.Load())
	}
}

func TestKerberosWithoutTickets(t *testing.T) {
	damaged := filepath.Join(t.TempDir(), "damaged")
	if err := os.WriteFile(damaged, []byte{5}, 0o600); err != nil {
		t.Fatal(err)
	}
	for cache, want := range map[string]string{
		"FILE:" + damaged + ".absent": "no Kerberos ticket (run kinit)",
		damaged:                       "is damaged (run kinit)",
		"KEYRING:persistent:1":        "only FILE caches",
	} {
		uri, _ := listen(t, hangUp)
		files := New(Options{
			Conf:   site("fs.defaultFS="+uri, "hadoop.security.authentication=Kerberos"),
			Getenv: settings("KRB5CCNAME=" + cache),
		})
		_, err := files.Locate("/a.jar", uri).Stat()
		wantUnreachable(t, err, want)
	}
}
