package maven_test

import (
	"context"
	"crypto/md5"
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"jarscan/resolve/internal/maven"
)

// A server is a repository on loopback, under a path that stands for a token.
type server struct {
	*httptest.Server
	requests atomic.Int32
}

const token = "hunter2"

// serve gives each file its SHA-1, unless files has a checksum for it. intercept may answer a request itself.
func serve(t *testing.T, files map[string]string, intercept func(http.ResponseWriter, *http.Request) bool) *server {
	s := &server{}
	s.Server = httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		s.requests.Add(1)
		name := strings.TrimPrefix(r.URL.Path, "/"+token+"/")
		summed, isSum := strings.CutSuffix(name, ".sha1")
		switch {
		case intercept != nil && intercept(w, r):
		case files[name] != "":
			fmt.Fprint(w, files[name])
		case isSum && files[summed] != "" && files[summed+".md5"] == "":
			fmt.Fprintf(w, "%x", sha1.Sum([]byte(files[summed])))
		default:
			http.NotFound(w, r)
		}
	}))
	t.Cleanup(s.Close)
	return s
}

func (s *server) root() string { return s.URL + "/" + token }

func fetching(t *testing.T, roots ...string) maven.Resolver {
	r := maven.Resolver{Fetch: true, Cache: t.TempDir()}
	for _, root := range roots {
		repository, err := maven.AtURL(root)
		if err != nil {
			t.Fatal(err)
		}
		r.Repositories = append(r.Repositories, repository)
	}
	return r
}

func expect(t *testing.T, r maven.Resolver, packages, want string) maven.Resolution {
	t.Helper()
	resolved := r.Resolve(t.Context(), coordinates(packages))
	if got := outcome(resolved); got != want {
		t.Fatalf("%s: got %s, want %s; missing: %v", packages, got, want, resolved.Missing)
	}
	return resolved
}

func filesIn(folder string) (names []string) {
	_ = filepath.WalkDir(folder, func(_ string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, entry.Name())
		}
		return nil
	})
	return names
}

var conflicting = poms{
	"a:1": parent("p:1") + needs(dep("x:1"), dep("list:1")), "p:1": listOnly, "list:1": listOnly,
	"b:1": needs(dep("x:2")), "x:1": "", "x:2": "",
}

func TestFetchThenCache(t *testing.T) {
	empty, full := serve(t, nil, nil), serve(t, conflicting.files(), nil)
	r := fetching(t, empty.root(), full.root())
	offline := r
	offline.Fetch = false
	if cause := expect(t, offline, "a:1 b:1", "fail").Missing[0].Cause; !errors.Is(cause, maven.ErrNotCached) || empty.requests.Load()+full.requests.Load() > 0 {
		t.Fatalf("without Fetch the cause is %v, after %d requests", cause, full.requests.Load())
	}
	if content, _ := os.ReadFile(expect(t, r, "a:1 b:1", "a-1 b-1 x-2").Jars[2].Path); string(content) != "x:2" {
		t.Errorf("the jar holds %q", content)
	}
	if slices.Contains(filesIn(r.Cache), "x-1.jar") {
		t.Error("the loser's jar was downloaded")
	}
	before := empty.requests.Load() + full.requests.Load()
	expect(t, r, "a:1 b:1", "a-1 b-1 x-2")
	expect(t, offline, "a:1 b:1", "a-1 b-1 x-2")
	if more := empty.requests.Load() + full.requests.Load() - before; more > 0 {
		t.Errorf("a full cache took %d more requests", more)
	}
	// What one repository gave is not there for a launch that does not name it.
	r.Repositories = r.Repositories[:1]
	if cause := expect(t, r, "b:1", "fail").Missing[0].Cause; !errors.Is(cause, maven.ErrNotFound) {
		t.Errorf("the cause is %v", cause)
	}
}

func TestChecksShareACache(t *testing.T) {
	r := fetching(t, serve(t, conflicting.files(), nil).root())
	var checks sync.WaitGroup
	for range 4 {
		checks.Go(func() {
			if resolved := r.Resolve(t.Context(), coordinates("a:1 b:1")); outcome(resolved) != "a-1 b-1 x-2" {
				t.Error(resolved)
			}
		})
	}
	checks.Wait()
}

func TestChecksums(t *testing.T) {
	const jar = "g/x/1/x-1.jar"
	sum := sha1.Sum([]byte("x:1"))
	for _, test := range []struct{ extension, content, want string }{
		{".sha1", fmt.Sprintf("%X  x-1.jar\r\n", sum), "x-1"},
		{".sha1", fmt.Sprintf("SHA1(x-1.jar)= %x", sum), "x-1"},
		{".sha1", fmt.Sprintf("%x", sha1.Sum(nil)), "fail"},
		{".md5", fmt.Sprintf("%x", md5.Sum([]byte("x:1"))), "x-1"},
		{".md5", fmt.Sprintf("%x", md5.Sum(nil)), "fail"},
	} {
		files := leaves.files()
		files[jar+test.extension] = test.content
		r := fetching(t, serve(t, files, nil).root())
		resolved := expect(t, r, "x:1", test.want)
		if test.want == "fail" && (!strings.Contains(resolved.Missing[0].Cause.Error(), "does not match") || !slices.Equal(filesIn(r.Cache), []string{"x-1.pom"})) {
			t.Errorf("%v, and the cache has %v", resolved.Missing, filesIn(r.Cache))
		}
	}
}

func TestFailingServers(t *testing.T) {
	maven.ShortenSilence(t)
	for want, answer := range map[string]http.HandlerFunc{
		"answers 401 Unauthorized": func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) },
		"answers 503":              func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusServiceUnavailable) },
		"cut short: unexpected":    func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9") },
		"over the limit of 2048":   func(w http.ResponseWriter, _ *http.Request) { w.Header().Set("Content-Length", "9000000000") },
		"redirects too often":      func(w http.ResponseWriter, r *http.Request) { http.Redirect(w, r, r.URL.Path, http.StatusFound) },
		"reached: it sent nothing": func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() },
		"short: it sent nothing": func(w http.ResponseWriter, r *http.Request) {
			w.(http.Flusher).Flush()
			<-r.Context().Done()
		},
		"redirects to no URL": func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Location", "/"+token+"%zz")
			w.WriteHeader(http.StatusFound)
		},
	} {
		s := serve(t, nil, func(w http.ResponseWriter, r *http.Request) bool {
			if !strings.HasSuffix(r.URL.Path, ".jar") {
				return false
			}
			answer(w, r)
			return true
		})
		r := fetching(t, strings.Replace(s.root(), "//", "//me:"+token+"@", 1))
		cause := expect(t, r, "x:1", "fail").Missing[0].Cause
		if text := cause.Error(); !strings.Contains(text, want) || strings.Contains(text, token) || errors.Is(cause, maven.ErrNotFound) {
			t.Errorf("got %q, want %q", text, want)
		}
		if left := filesIn(r.Cache); len(left) > 0 {
			t.Errorf("%s: the cache has %v", want, left)
		}
		// The next repository still serves.
		expect(t, fetching(t, s.root(), serve(t, map[string]string{"g/x/1/x-1.jar": "x"}, nil).root()), "x:1", "x-1")
	}
}

func TestCancelledFetch(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	s := serve(t, nil, func(_ http.ResponseWriter, r *http.Request) bool {
		cancel()
		<-r.Context().Done()
		return true
	})
	r := fetching(t, s.root())
	if missing := r.Resolve(ctx, coordinates("x:1")).Missing; len(missing) != 1 || !errors.Is(missing[0].Cause, context.Canceled) || len(filesIn(r.Cache)) > 0 {
		t.Errorf("%v, and the cache has %v", missing, filesIn(r.Cache))
	}
}

func TestUnwritableCache(t *testing.T) {
	r := fetching(t, serve(t, leaves.files(), nil).root())
	write(t, r.Cache, map[string]string{"file": ""})
	r.Cache = filepath.Join(r.Cache, "file")
	if cause := expect(t, r, "x:1", "fail").Missing[0].Cause; !strings.Contains(cause.Error(), "the cache cannot be written") {
		t.Errorf("the cause is %v", cause)
	}
}

func refusesStrangers(w http.ResponseWriter, r *http.Request) bool {
	if user, password, _ := r.BasicAuth(); user == "me" && password == "p@ss" {
		return false
	}
	w.WriteHeader(http.StatusUnauthorized)
	return true
}

func TestCredentialsStayWithTheirServer(t *testing.T) {
	storage := serve(t, leaves.files(), func(_ http.ResponseWriter, r *http.Request) bool {
		if r.Header.Get("Authorization")+r.Referer() != "" {
			t.Errorf("another server got %v", r.Header)
		}
		return false
	})
	front := serve(t, nil, func(w http.ResponseWriter, r *http.Request) bool {
		if !refusesStrangers(w, r) {
			http.Redirect(w, r, storage.URL+r.URL.Path, http.StatusFound)
		}
		return true
	})
	expect(t, fetching(t, front.root()), "x:1", "fail")
	expect(t, fetching(t, strings.Replace(front.root(), "//", "//me:p%40ss@", 1)), "x:1", "x-1")
}

func TestRangesAndSnapshotsOnAServer(t *testing.T) {
	files := leaves.files()
	files["g/x/maven-metadata.xml"] = "<metadata><versioning><versions><version>1</version><version>2</version><version>10</version></versions></versioning></metadata>"
	r := fetching(t, serve(t, files, nil).root())
	expect(t, r, "x:[1,3)", "x-2")
	r.Fetch = false
	expect(t, r, "x:[1,3)", "x-2")

	var build atomic.Int32
	s := serve(t, map[string]string{"g/x/1-SNAPSHOT/x-1-20240101.120000-1.jar": "1", "g/x/1-SNAPSHOT/x-1-20240101.120000-2.jar": "2"},
		func(w http.ResponseWriter, r *http.Request) bool {
			isMetadata := strings.HasSuffix(r.URL.Path, "/maven-metadata.xml")
			if isMetadata {
				fmt.Fprintf(w, "<metadata><versioning><snapshot><timestamp>20240101.120000</timestamp><buildNumber>%d</buildNumber></snapshot></versioning></metadata>", build.Load())
			}
			return isMetadata
		})
	r = fetching(t, s.root())
	for _, want := range []string{"1", "2"} {
		build.Add(1)
		if got, _ := os.ReadFile(expect(t, r, "x:1-SNAPSHOT", "x-1-SNAPSHOT").Jars[0].Path); string(got) != want {
			t.Errorf("got build %s, want %s", got, want)
		}
	}
}

func TestCacheThatMavenFilled(t *testing.T) {
	folder, files := t.TempDir(), poms{"a:1": needs(dep("x:1")), "b:1": needs(dep("x:2")), "x:1": "", "x:2": "", "c:1": parent("p:1")}.files()
	served := maps.Clone(files)
	maps.DeleteFunc(files, func(name, _ string) bool { return strings.Contains(name, "x-2") && strings.HasSuffix(name, ".jar") })
	write(t, folder, files)
	r := maven.Resolver{Repositories: []maven.Repository{maven.InFolder(folder)}}
	if jar := expect(t, r, "a:1 b:1", "a-1 b-1 x-1").Jars[2]; jar.StandsFor != "2" {
		t.Errorf("%+v does not stand for version 2", jar)
	}
	if jar := expect(t, r, "c:1", "c-1").Jars[0]; !jar.Undescribed {
		t.Errorf("%+v counts as described without its parent", jar)
	}
	online := fetching(t, serve(t, served, nil).root())
	online.Repositories = append(r.Repositories, online.Repositories...)
	if jars := expect(t, online, "a:1 b:1", "a-1 b-1 x-2").Jars; jars[0].IsStranded || !jars[2].IsStranded {
		t.Errorf("%+v", jars)
	}
}
