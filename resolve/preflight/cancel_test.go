package preflight_test

import (
	"context"
	"errors"
	"io"
	"net"
	"testing"
	"time"

	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

func TestCancelledContextGivesNoVerdict(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	options := request.Options{Target: "job.jar", Dir: sample, Environ: []string{}}
	if report, err := preflight.CheckContext(ctx, options, preflight.Policy{}); report != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("CheckContext: got %v and %v", report, err)
	}
	if target, err := preflight.OpenAll(ctx, []string{"job.jar"}, options); target != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("OpenAll: got %v and %v", target, err)
	}
	if listing, err := preflight.Jobs(ctx, options, "", nil); listing != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("Jobs: got %v and %v", listing, err)
	}
	if pending, err := preflight.PrepareApplication(ctx, request.Application{Options: options, Folder: t.TempDir()}); pending != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("PrepareApplication: got %v and %v", pending, err)
	}
	cluster := request.Options{PlatformClassPath: "job.jar", Dir: sample, Environ: []string{}}
	if pending, err := preflight.PrepareSnapshot(ctx, t.TempDir()+"/a.snapshot", cluster); pending != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("PrepareSnapshot: got %v and %v", pending, err)
	}
}

func TestCancellingStopsACheckThatWaitsForHDFS(t *testing.T) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	cancelled := make(chan time.Time, 1)
	go func() { // a NameNode that never answers
		if conn, err := listener.Accept(); err == nil {
			defer conn.Close()
			cancelled <- time.Now()
			cancel()
			_, _ = io.Copy(io.Discard, conn)
		}
	}()

	library := "hdfs://" + listener.Addr().String() + "/text.jar"
	_, err = preflight.CheckContext(ctx, request.Options{
		Command: []string{"hadoop", "jar", "job.jar", "feed.Driver", "in", "out", library},
		Dir:     "../../testdata/built/hadoop-cache-gap",
		Environ: []string{"HADOOP_USER_NAME=me"},
	}, preflight.Policy{})
	if !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	const halfTheTimeout = 5 * time.Second
	if waited := time.Since(<-cancelled); waited > halfTheTimeout {
		t.Errorf("the check went on for %v", waited)
	}
}
