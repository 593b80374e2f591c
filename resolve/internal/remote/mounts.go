package remote

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

const mountTables = "fs.viewfs.mounttable."

// The classes of fs.hdfs.impl that are known: those that follow a mount table, and plain HDFS.
var (
	mountingClasses = []string{"org.apache.hadoop.fs.viewfs.ViewFileSystemOverloadScheme", "org.apache.hadoop.hdfs.ViewDistributedFileSystem"}
	plainClasses    = []string{"", "org.apache.hadoop.hdfs.DistributedFileSystem"}
)

func (o Options) usesMountTable() bool {
	return slices.Contains(mountingClasses, o.get("fs.hdfs.impl"))
}

// whyAbsenceIsUnsure says why a file that the NameNode lacks may still exist. It is nil if the file is surely absent.
func (o Options) whyAbsenceIsUnsure() error {
	if class := o.get("fs.hdfs.impl"); !o.usesMountTable() && !slices.Contains(plainClasses, class) {
		return fmt.Errorf("the NameNode lacks it, but fs.hdfs.impl is %s, which may look elsewhere", class)
	}
	return nil
}

// mountTable gives the settings of a host's mount table, by the rest of their keys: "link./data".
func (o Options) mountTable(host string) map[string]string {
	if o.Conf().Bool("fs.viewfs.ignore.port.in.mount.table.name", true) {
		host, _, _ = strings.Cut(host, ":")
	}
	return o.withPrefix(mountTables + cmp.Or(host, o.get(mountTables+"default.name.key"), "default") + ".")
}

// resolveMount finds where a file really lies, as Hadoop's InodeTree does.
func (f File) resolveMount() (File, error) {
	o := f.files.options
	if f.scheme != hdfsScheme || !o.usesMountTable() {
		return f, nil
	}
	if o.get(mountTables+"path") != "" {
		return f, errors.New("its mount table is kept in " + mountTables + "path, which jarscan does not read")
	}
	table := o.mountTable(f.host)
	if len(table) == 0 {
		return f, nil
	}
	point := ""
	target := cmp.Or(table["linkMergeSlash"], table["linkFallback"])
	var holdsLinks bool
	for entry, value := range table {
		kind, from, _ := strings.Cut(entry, ".")
		from = path.Clean(from)
		switch {
		case !slices.Contains([]string{"link", "linkMergeSlash", "linkFallback", "homedir"}, kind):
			return f, errors.New("its mount table has a link by pattern, or one with several targets, which jarscan does not follow")
		case kind != "link":
		case strings.HasPrefix(f.path+"/", from+"/"):
			if len(from) > len(point) {
				point = from
				target = value
			}
		case strings.HasPrefix(from, strings.TrimSuffix(f.path, "/")+"/"):
			holdsLinks = true
		}
	}
	switch {
	case holdsLinks && point == "":
		return f, errors.New("it is a folder of the mount table, which jarscan does not list")
	case target == "":
		return f, fs.ErrNotExist
	}
	return f.files.Locate(target, o.defaultFS()).Join(strings.TrimPrefix(f.path, point)), nil
}

// homeRoot is the folder that holds the users' homes on a host.
func (o Options) homeRoot(host string) string {
	if o.usesMountTable() {
		return cmp.Or(o.mountTable(host)["homedir"], "/user")
	}
	return cmp.Or(o.get("dfs.user.home.dir.prefix"), "/user")
}
