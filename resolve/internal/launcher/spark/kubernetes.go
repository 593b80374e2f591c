package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/link"
)

const (
	imageKey      = "spark.kubernetes.container.image"
	uploadPathKey = "spark.kubernetes.file.upload.path"
)

func imageKeyOf(process string) string { return "spark.kubernetes." + process + ".container.image" }

// checkImage refuses a pod for which no image is named.
func (b *builder) checkImage(process string, s settings) {
	if s.get(imageKey)+s.get(imageKeyOf(process)) == "" {
		b.refuse(imageKey, "it is not set, so the "+process+"'s pod has no image", "set it to an image that holds Spark")
	}
}

// checkUploadPath refuses a file of this machine that has no way to the driver's pod.
func (b *builder) checkUploadPath() {
	if !b.spark.atLeast(3, 0) || b.settings.get(uploadPathKey) != "" {
		return
	}
	names := append(b.settings.list(jarsKey, filesKey, archivesKey), b.submission.resource)
	if at := slices.IndexFunc(names, func(name string) bool {
		return name != noApplication && isPlainPath(name) || strings.HasPrefix(name, "file:")
	}); at >= 0 {
		b.refuse(names[at], "it is a local file, and no "+uploadPathKey+" says where to upload it",
			"set that to a folder that the pods can read, or name a file of the image as local:///PATH")
	}
}

// seesPodFolder reports whether a pod's working folder, where --files land, is on its class path.
func (b *builder) seesPodFolder(s settings) bool { return s.isOnKubernetes() && b.spark.atLeast(3, 5) }

// podEntries is what the entry point of Spark's image puts after the jars of an executor.
func (b *builder) podEntries(process string, s settings) []link.Entry {
	if process != executorName || !s.isOnKubernetes() {
		return nil
	}
	entries := b.inVariable(process, podPathVariable, s)
	if b.seesPodFolder(s) {
		entries = append(entries, b.workingFolder(s)...)
	}
	return entries
}
