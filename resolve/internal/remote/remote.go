// Package remote reads the files that a launch names, whether they are local, on HDFS, or mapped
// to a local copy.
//
// Call [New] once for a check, then [Files.Locate] for each name. Nothing is contacted until a
// [File] is accessed. Every failure is one of two kinds: it matches [fs.ErrNotExist] when the
// file is surely absent, and is an [*UnreachableError] when nothing is known about it. A jar that
// opened can still become unreachable, so the same holds for the errors of its source.
//
// HDFS is only read, and only where the user's command line or configuration names it: an address
// that was found inside a jar is never contacted. Other file systems, such as s3a and viewfs, need
// a [Mapping], as do HDFS files that are encrypted or erasure-coded.
//
// Everything is safe for concurrent use.
package remote

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/user"
	"strings"
	"sync"
	"time"

	"jarscan/resolve/internal/conf"
)

const defaultTimeout = 10 * time.Second

// Options say what may be contacted, and as whom. The zero value reads local files only.
type Options struct {
	// Conf returns Hadoop's settings, and is called when they are first needed. They must be only
	// what the site files and the command line say, never what a driver sets: their fs.defaultFS,
	// name services and mount links may be contacted.
	Conf func() *conf.Configuration
	// Named is other text that the user wrote, such as the words of the command line. The hdfs://
	// addresses in it may be contacted too.
	Named []string
	// Getenv reads the launch's environment, for HADOOP_USER_NAME, KRB5CCNAME and KRB5_CONFIG.
	Getenv func(name string) string
	// User is the account that runs the launch, if it is not the current one.
	User string
	// Dir is the launch's working folder, if it is not the current one.
	Dir string

	// Map substitutes local files for remote ones, and Offline forbids all contact.
	Map     []Mapping
	Offline bool
	// Context, if it is set, ends every request to HDFS once it is done.
	Context context.Context
	// Timeout is how long one request to HDFS may take; 10 seconds if it is zero.
	Timeout time.Duration
}

// Files finds and reads the files of one launch.
type Files struct {
	options Options
	user    func() string

	mu       sync.Mutex
	clusters map[string]*cluster // by authority
	opened   []io.Closer
}

// New returns the files that these options allow. It contacts nothing.
func New(options Options) *Files {
	if options.Conf == nil {
		options.Conf = conf.New
	}
	options.Conf = sync.OnceValue(options.Conf)
	if options.Getenv == nil {
		options.Getenv = os.Getenv
	}
	if options.Context == nil {
		options.Context = context.Background()
	}
	options.Timeout = cmp.Or(options.Timeout, defaultTimeout)
	return &Files{options: options, user: sync.OnceValue(options.hadoopUser), clusters: map[string]*cluster{}}
}

// Close ends every connection. Readers and remote sources are of no use afterwards.
func (f *Files) Close() error {
	f.mu.Lock()
	defer f.mu.Unlock()
	var errs []error
	for _, c := range f.opened {
		errs = append(errs, c.Close())
	}
	f.opened = nil
	return errors.Join(errs...)
}

func (f *Files) closeLater(c io.Closer) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.opened = append(f.opened, c)
}

// hadoopUser is the name that HDFS would know the launch by.
func (o Options) hadoopUser() string {
	if o.usesKerberos() {
		if tickets, err := o.ticketCache(); err == nil {
			// Hadoop's default rule maps a principal to its first part.
			name, _, _ := strings.Cut(tickets.GetClientPrincipalName().PrincipalNameString(), "/")
			return name
		}
	}
	if name := cmp.Or(o.Getenv("HADOOP_USER_NAME"), o.User); name != "" {
		return name
	}
	if current, err := user.Current(); err == nil {
		return current.Username
	}
	return o.Getenv("USER")
}

// UnreachableError says that a file could not be reached, so it may or may not be there.
type UnreachableError struct {
	File  File
	Cause error
}

func (e *UnreachableError) Error() string {
	return fmt.Sprintf("cannot read %s: %v; %s", e.File, e.Cause, e.Fix())
}

// Fix says how to supply the file.
func (e *UnreachableError) Fix() string {
	if _, isLocal := e.File.LocalPath(); isLocal {
		return "make it readable"
	}
	return fmt.Sprintf("supply a local copy with --map %s=LOCAL", e.File)
}
