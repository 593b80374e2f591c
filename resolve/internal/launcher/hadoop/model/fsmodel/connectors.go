package fsmodel

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/plugincall"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/link"
)

// vendorSchemes are those for which some distribution of Hadoop, or some cloud, installs a connector.
var vendorSchemes = strings.Fields(`abfs abfss adl alluxio bos cephfs ceph cfs cos cosn dbfs dsefs glusterfs gs hftp hsftp igfs jfs
	ks3 lakefs maprfs o3fs obs oci ofs oss qfs s3 s3a s3n sftp swift swift2d tachyon tos viprfs wasb wasbs`)

// hadoop calls a connector's methods, with arguments of which nothing is known.
var hadoop = plugincall.Caller{Argument: func(_ *call, descriptor string) value {
	if len(descriptor) == 1 {
		return interp.Unknown
	}
	return interp.NonNull
}}

// Start makes a connector's file system for a path, as FileSystem.get does once it has the class.
func Start(c *interp.Call, class *link.Class, path job.Text, configuration interp.Value) interp.Value {
	made := confmodel.NewInstance(c, c.Mirror(class), configuration)
	hadoop.Call(c, made, registry.FileSystemClass, "initialize", textmodel.NewURI(c, path), configuration)
	return made
}

// started is the key of the global that holds the file system of a root, which Hadoop makes once.
type started job.Text

// enter starts a connector's file system, and looks a path up in it.
func enter(c *call, class *link.Class, root, path job.Text, configuration value) value {
	holder := c.Global(started(root), names.Object)
	if c.Peek(holder, 0).Object() == nil {
		c.Reserve(holder, 0, interp.NonNull)
		c.EnterPlugin("opens a path on "+root.Scheme()+"://", func() {
			made := Start(c, class, root, configuration)
			c.Store(holder, 0, made)
			hadoop.Call(c, made, registry.FileSystemClass, "getFileStatus", textmodel.NewPath(c, path))
		})
	}
	return c.Peek(holder, 0)
}

// Write opens the file system of a path and, in a connector, makes a file there.
func (fs *FileSystems) Write(c *interp.Call, configuration interp.Value, path job.Text) {
	if o := fs.Open(c, configuration, path).Object(); o != nil && !c.IsOpaque(o.Class) {
		c.EnterPlugin("writes a file on "+path.Scheme()+"://", func() {
			hadoop.Call(c, o.Value(), registry.FileSystemClass, "create", textmodel.NewPath(c, path))
		})
	}
}

// clusterMayServe reports whether the real cluster may have a file system that its substitute lacks.
func (fs *FileSystems) clusterMayServe(scheme string) bool {
	return fs.HasUnseenJars || !fs.configs.Complete && (!fs.ForTool || slices.Contains(vendorSchemes, scheme))
}
