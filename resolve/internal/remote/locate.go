package remote

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"
)

const (
	localScheme = "file"
	hdfsScheme  = "hdfs"
	hdfsPort    = "8020"
)

// File is a file or folder that a launch names. It need not exist.
type File struct {
	address
	files *Files
	// written is the path as the launch gave it, which may be relative.
	written string
	// alwaysLocal is set for a path that is local whatever the default file system is.
	alwaysLocal bool
}

// Locate finds a name as Hadoop's Path does. With no scheme it is on defaultFS, the value of
// fs.defaultFS in the job's configuration, and a relative path on HDFS starts at the user's home.
// "#" and "%" are ordinary characters: the caller decodes a URI and cuts its fragment off first.
func (f *Files) Locate(name, defaultFS string) File {
	file := File{address: parseAddress(name), files: f}
	file.written = file.path
	file.alwaysLocal = file.scheme == localScheme

	base := parseFileSystem(defaultFS)
	file.scheme = cmp.Or(file.scheme, base.scheme)
	if file.scheme == base.scheme && file.host == "" {
		file.user = base.user
		file.host = base.host
	}
	if !path.IsAbs(file.path) {
		file.path = path.Join(f.workingFolder(file.address), file.path)
	}
	return file
}

// LocateLocal is [Files.Locate] for the options, such as -libjars, where no scheme means local.
func (f *Files) LocateLocal(name, defaultFS string) File {
	if parseAddress(name).scheme != "" {
		return f.Locate(name, defaultFS)
	}
	file := f.Locate(name, "")
	file.alwaysLocal = true
	return file
}

func (f *Files) workingFolder(on address) string {
	if on.scheme == localScheme {
		dir, _ := filepath.Abs(f.options.Dir) // with no working folder, paths stay relative and are not found
		return filepath.ToSlash(dir)
	}
	return path.Join(f.options.homeRoot(on.host), f.user())
}

// Scheme is the kind of file system, in lower case: "file", "hdfs", "s3a" and so on.
func (f File) Scheme() string { return f.scheme }

// Path is the absolute path within the file system.
func (f File) Path() string { return f.path }

// Base is the last element of the path.
func (f File) Base() string { return path.Base(f.path) }

// Join returns a file inside this folder.
func (f File) Join(name string) File {
	f.path = path.Join(f.path, name)
	f.written = path.Join(f.written, name)
	return f
}

// SameFileSystem reports whether two files have the same scheme, host and port.
func (f File) SameFileSystem(other File) bool { return f.sameFileSystem(other.address) }

// String is a local file's path as it was written, or a remote file's URI without its user part.
func (f File) String() string {
	if f.scheme == localScheme {
		return f.written
	}
	return f.scheme + "://" + f.host + f.path
}

// An address is a parsed Hadoop path. Any part may be empty.
type address struct {
	scheme string
	user   string // may hold a secret
	host   string // with its port, if one was given
	path   string
}

func parseAddress(name string) address {
	var a address
	if scheme, rest, found := strings.Cut(name, ":"); found && !strings.Contains(scheme, "/") {
		a.scheme = strings.ToLower(scheme)
		name = rest
	}
	if rest, found := strings.CutPrefix(name, "//"); found {
		a.user, rest = cutUser(rest)
		a.host, name, _ = strings.Cut(rest, "/")
		name = "/" + name
	}
	a.path = path.Clean(name)
	return a
}

// cutUser splits what follows "//" at the end of its user part.
func cutUser(text string) (user, rest string) {
	authority, _, _ := strings.Cut(text, "/")
	at := strings.LastIndex(authority, "@")
	port := authority[strings.LastIndex(authority, ":")+1:]
	if at < 0 && port != authority && strings.Trim(port, "0123456789") != "" {
		// This is no port, but the start of a secret key with a slash in it.
		at = strings.Index(text, "@")
	}
	if at < 0 {
		return "", text
	}
	return text[:at], text[at+1:]
}

// parseFileSystem reads a value of fs.defaultFS, with the old spellings that Hadoop still accepts.
func parseFileSystem(value string) address {
	value = strings.TrimSpace(value)
	switch {
	case value == "" || value == "local":
		return address{scheme: localScheme}
	case !strings.Contains(value, "/"):
		return address{scheme: hdfsScheme, host: value}
	}
	a := parseAddress(value)
	a.scheme = cmp.Or(a.scheme, localScheme)
	return a
}

func (a address) sameFileSystem(b address) bool {
	return a.scheme == b.scheme && canonicalHost(a.host) == canonicalHost(b.host)
}

func canonicalHost(host string) string {
	return strings.TrimSuffix(strings.ToLower(host), ":"+hdfsPort)
}
