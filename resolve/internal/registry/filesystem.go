package registry

import (
	"cmp"
	"path"
	"strings"

	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// FileSystemClass is the type of Hadoop's file systems.
const FileSystemClass = "org/apache/hadoop/fs/FileSystem"

// hadoopSchemes has the scheme of each file system that Hadoop's own service files list, by the
// class's simple name. A built-in profile has no code to ask.
var hadoopSchemes = map[string]string{
	"LocalFileSystem": "file", "ViewFileSystem": "viewfs", "HarFileSystem": "har", "FTPFileSystem": "ftp",
	"HttpFileSystem": "http", "HttpsFileSystem": "https", "DistributedFileSystem": "hdfs",
	"WebHdfsFileSystem": "webhdfs", "SWebHdfsFileSystem": "swebhdfs", "HftpFileSystem": "hftp", "HsftpFileSystem": "hsftp",
	"S3FileSystem": "s3", "NativeS3FileSystem": "s3n", "S3AFileSystem": "s3a",
}

func hadoopScheme(class string) string {
	if !strings.HasPrefix(class, "org/apache/hadoop/") {
		return ""
	}
	return hadoopSchemes[path.Base(class)]
}

// FileSystemKey is the setting that names the class for a scheme.
func FileSystemKey(scheme string) string { return "fs." + scheme + ".impl" }

// FileSystem does as Hadoop's FileSystem.getFileSystemClass. It takes the class named impl, which
// is the value of the [FileSystemKey], or with none the provider of the scheme. The failure is for
// the caller to raise. Both results are nil if some provider may serve the scheme.
func FileSystem(c *interp.Call, loader *link.Loader, scheme, impl string) (*link.Class, *link.Failure) {
	if impl = strings.TrimSpace(impl); impl != "" {
		return namedFileSystem(c, loader, scheme, impl)
	}
	fileSystems := Registry{Service: FileSystemClass, NameMethod: "getScheme", wellKnown: hadoopScheme}
	switch providers, sure := fileSystems.Find(c.VM(), loader, scheme); {
	case sure:
		return providers[len(providers)-1], nil // each replaces the one before it
	case providers != nil:
		return nil, nil
	}
	detail, extra := fileSystems.WhyAbsent(c.VM(), loader, scheme)
	failure := NoFileSystem(loader, scheme, FileSystemKey(scheme)+" is not set, and "+detail)
	failure.Extra = extra
	return nil, failure
}

// NoFileSystem is Hadoop's "No FileSystem for scheme".
func NoFileSystem(loader *link.Loader, scheme, why string) *link.Failure {
	return &link.Failure{Kind: failurekind.MissingFileSystem, Throws: "java/io/IOException", Subject: scheme, Class: scheme, Loader: loader, Detail: why}
}

func namedFileSystem(c *interp.Call, loader *link.Loader, scheme, name string) (*link.Class, *link.Failure) {
	class, failure := jdkmodel.Load(c, loader, name)
	if class != nil {
		failure = cmp.Or(class.Reflect(link.DeclaredConstructors), class.Link())
	}
	if failure != nil {
		return nil, failure.Through(link.Dependent{Class: FileSystemKey(scheme), How: "names " + name})
	}
	return class, nil
}
