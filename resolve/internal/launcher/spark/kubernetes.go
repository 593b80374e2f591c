package spark

import (
	"cmp"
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

// seesPodFolder reports whether Spark names a pod's working folder, where --files land, on its class path.
func (b *builder) seesPodFolder(s settings) bool { return s.isOnKubernetes() && b.spark.atLeast(3, 5) }

// executorPodPath follows the entry point of Spark's image. That joins the parts with colons even
// where one is empty, and the JVM takes an empty element for the working folder.
func (b *builder) executorPodPath(s settings) []link.Entry {
	_, origin := extraElements(executorName, s)
	extra := strings.Split(s.get(keyOf(executorName, extraClassPath)), ":")
	for i, element := range extra {
		extra[i] = cmp.Or(element, ".")
	}
	entries := slices.Concat(
		b.spark.conf, b.spark.hadoopConf, b.openOnCluster(executorName, extra, origin, s),
		b.spark.jars, b.inVariable(executorName, podPathVariable, s),
	)
	distribution := b.distribution(executorName, s)
	endsEmpty := b.spark.atLeast(3, 0) && len(distribution) == 0 && b.environmentOf(executorName, s)(distVariable) == ""
	if (b.seesPodFolder(s) || endsEmpty) && !slices.Contains(extra, ".") {
		entries = append(entries, b.workingFolder(s)...)
	}
	return append(entries, distribution...)
}
