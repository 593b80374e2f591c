package maven

import (
	"bytes"
	"cmp"
	"context"
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/hex"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"jarscan/jarscan/pom"
)

const (
	// maxDownloads is the number of files that are downloaded at once.
	maxDownloads = 8
	maxRedirects = 10
	maxChecksum  = 1 << 20
	// maxDuration ends a download that never stalls and never ends.
	maxDuration = 30 * time.Minute
	// cacheMode keeps a private repository's packages from other accounts.
	cacheMode = 0o700
)

// maxSilence is how long a server may send nothing. Tests shorten it.
var maxSilence = 30 * time.Second

// A client downloads from repositories. Its errors name a repository's host, and no other part of a URL.
type client struct {
	ctx   context.Context
	cache string
	http  *http.Client
	// down holds the error of each host that has been given up, so that many files cost one wait.
	down sync.Map
}

func newClient(ctx context.Context, cache string) *client {
	transport := &transport{http.Transport{Proxy: http.ProxyFromEnvironment, MaxIdleConnsPerHost: maxDownloads, ForceAttemptHTTP2: true}}
	return &client{ctx: ctx, cache: cache, http: &http.Client{Transport: transport, CheckRedirect: checkRedirect, Timeout: maxDuration}}
}

// transport refuses a malformed redirect itself, since [http.Client] would quote it.
type transport struct{ http.Transport }

func (t *transport) RoundTrip(request *http.Request) (*http.Response, error) {
	response, err := t.Transport.RoundTrip(request)
	if err != nil {
		return nil, err
	}
	if _, err := url.Parse(response.Header.Get("Location")); err != nil {
		response.Body.Close()
		return nil, errors.New("it redirects to no URL")
	}
	return response, nil
}

func checkRedirect(next *http.Request, earlier []*http.Request) error {
	first := earlier[0].URL
	switch {
	case len(earlier) > maxRedirects:
		return errors.New("it redirects too often")
	case first.Scheme == "https" && next.URL.Scheme != "https":
		return errors.New("it redirects from https to http")
	case next.URL.Host != first.Host:
		next.Header.Del("Authorization")
	}
	next.Header.Del("Referer")
	return nil
}

// watchedReader puts a timer off each time that something arrives.
type watchedReader struct {
	io.Reader
	timer *time.Timer
}

func (r watchedReader) Read(p []byte) (int, error) {
	r.timer.Reset(maxSilence)
	return r.Reader.Read(p)
}

// get copies one file of a repository. The error is [fs.ErrNotExist] if the server does not have it.
func (c *client) get(r Repository, name string, to io.Writer, limit int64) error {
	if err, isDown := c.down.Load(r.Name()); isDown {
		return err.(error)
	}
	ctx, cancel := context.WithCancelCause(c.ctx)
	defer cancel(nil)
	timer := time.AfterFunc(maxSilence, func() { cancel(fmt.Errorf("it sent nothing for %v", maxSilence)) })
	defer timer.Stop()
	request := (&http.Request{URL: r.server.JoinPath(name), Header: http.Header{"User-Agent": {"jarscan"}}}).WithContext(ctx)
	request.URL.Path = "/" + strings.TrimPrefix(request.URL.Path, "/")
	if password, _ := r.user.Password(); r.user != nil {
		request.SetBasicAuth(r.user.Username(), password)
	}
	response, err := c.http.Do(request)
	if err != nil {
		err = fmt.Errorf("%s cannot be reached: %w", r.Name(), cmp.Or(context.Cause(ctx), withoutURL(err)))
		c.down.Store(r.Name(), err)
		return err
	}
	defer response.Body.Close()
	switch status := response.StatusCode; status {
	case http.StatusOK:
	case http.StatusNotFound, http.StatusGone:
		_, _ = io.CopyN(io.Discard, watchedReader{response.Body, timer}, maxChecksum) // which keeps the connection
		return fs.ErrNotExist
	default:
		return fmt.Errorf("%s answers %d %s for %s", r.Name(), status, http.StatusText(status), path.Base(name))
	}
	size := response.ContentLength
	if size <= limit {
		size, err = io.Copy(to, io.LimitReader(watchedReader{response.Body, timer}, limit+1))
	}
	if err != nil {
		return fmt.Errorf("%s from %s was cut short: %w", path.Base(name), r.Name(), cmp.Or(context.Cause(ctx), err))
	}
	if size > limit {
		return fmt.Errorf("%s from %s is over the limit of %d MiB", path.Base(name), r.Name(), limit>>20)
	}
	return nil
}

// withoutURL takes the URL, which may hold a token, off a request's error.
func withoutURL(err error) error {
	if failed, hasURL := errors.AsType[*url.Error](err); hasURL {
		return failed.Err
	}
	return err
}

// download puts a file in the cache once it is whole and its checksum agrees, so no reader ever sees a part.
func (c *client) download(r Repository, name, to string, limit int64) error {
	if err := os.MkdirAll(r.Local(c.cache), cacheMode); err != nil {
		return unwritable(err)
	}
	temporary, err := os.CreateTemp(r.Local(c.cache), ".download-*")
	if err != nil {
		return unwritable(err)
	}
	defer os.Remove(temporary.Name())
	defer temporary.Close()
	if err := c.get(r, name, temporary, limit); err != nil {
		return err
	}
	if err := c.verify(r, name, temporary); err != nil {
		return err
	}
	if err := cmp.Or(temporary.Sync(), temporary.Close(), os.MkdirAll(filepath.Dir(to), cacheMode)); err != nil {
		return unwritable(err)
	}
	return unwritable(os.Rename(temporary.Name(), to))
}

// unwritable does not wrap its cause, lest a missing folder pass for a file that the server lacks.
func unwritable(cause error) error {
	if cause == nil {
		return nil
	}
	return errors.New("the cache cannot be written: " + cause.Error())
}

// checksums are in the order in which they are asked for. Nearly every file has the first.
var checksums = []struct {
	extension string
	hash      func() hash.Hash
}{{"sha1", sha1.New}, {"sha256", sha256.New}, {"sha512", sha512.New}, {"md5", md5.New}}

// verify compares a file with the first checksum that its repository has. Like Ivy, it takes a file that has none.
func (c *client) verify(r Repository, name string, content io.ReaderAt) error {
	for _, checksum := range checksums {
		var published bytes.Buffer
		if err := c.get(r, name+"."+checksum.extension, &published, maxChecksum); errors.Is(err, fs.ErrNotExist) {
			continue
		} else if err != nil {
			return err
		}
		sum := checksum.hash()
		if _, err := io.Copy(sum, io.NewSectionReader(content, 0, maxJar)); err != nil {
			return unwritable(err)
		}
		// Tools write the file's name before or after the digits, and some put spaces among them.
		if !strings.Contains(strings.ToLower(strings.Join(strings.Fields(published.String()), "")), hex.EncodeToString(sum.Sum(nil))) {
			return fmt.Errorf("%s from %s does not match its %s checksum", path.Base(name), r.Name(), checksum.extension)
		}
		break
	}
	return nil
}

// metadata is a maven-metadata.xml: a module's versions, or the latest build of a snapshot.
type metadata struct {
	Versions  []string `xml:"versioning>versions>version"`
	Timestamp string   `xml:"versioning>snapshot>timestamp"`
	Build     string   `xml:"versioning>snapshot>buildNumber"`
}

// metadata is empty if a folder has none.
func (c *client) metadata(r Repository, folder string) (m metadata, err error) {
	var text bytes.Buffer
	name := path.Join(folder, "maven-metadata.xml")
	if err := c.get(r, name, &text, maxDescriptor); errors.Is(err, fs.ErrNotExist) {
		return m, nil
	} else if err != nil {
		return m, err
	}
	if err := pom.Unmarshal(text.Bytes(), &m); err != nil {
		return m, fmt.Errorf("%s from %s: %w", name, r.Name(), err)
	}
	return m, nil
}

// currentName is a file's name on a server, where a snapshot's has the time of its latest build.
func (c *client) currentName(r Repository, name, version string) string {
	if !isSnapshot(version) {
		return name
	}
	folder, base := path.Split(name)
	m, _ := c.metadata(r, folder) // the download will meet the same trouble
	if build := m.Timestamp + "-" + m.Build; safeName().MatchString(build) {
		return folder + strings.Replace(base, version, strings.TrimSuffix(version, "SNAPSHOT")+build, 1)
	}
	return name
}
