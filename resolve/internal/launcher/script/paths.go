package script

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/hadoop/model/textmodel"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
)

// NeedingConnectors picks the first path of each scheme that not every Hadoop serves.
func NeedingConnectors(paths ...string) (picked []string) {
	for _, path := range paths {
		hasScheme := func(other string) bool { return job.Text(other).Scheme() == job.Text(path).Scheme() }
		if needsConnector(path) && !slices.ContainsFunc(picked, hasScheme) {
			picked = append(picked, path)
		}
	}
	return picked
}

func needsConnector(path string) bool {
	return !slices.Contains([]string{"", "file", "hdfs", "ivy"}, strings.ToLower(job.Text(path).Scheme()))
}

// OpenPath asks Hadoop for the file system of a path.
func (s *Session) OpenPath(path string) {
	c, scheme := s.Call, job.Text(path).Scheme()
	class, _ := c.VM().Load(s.loader, names.Configuration)
	if !needsConnector(path) || class == nil {
		return
	}
	configuration := jdkmodel.Instantiate(c, class)
	for _, p := range s.Settings.Properties() {
		if site, _ := s.Cluster.Site.Property(p.Key); strings.HasPrefix(p.Key, "fs.") && p.Value != site.Value {
			c.CallMethod(configuration, "set", "(Ljava/lang/String;Ljava/lang/String;)V", c.String(p.Key), c.String(p.Value))
		}
	}
	if provider, _ := registry.FileSystem(c, s.loader, scheme, ""); provider != nil && provider.Loader.Name == addedLoaderName {
		s.lateProviders[scheme] = provider.String()
	}
	// Hadoop looks for providers once, before a script can add a jar. A class that a setting names may be in one.
	c.SetContextLoader(c.LoaderValue(c.StartLoader()))
	root, _ := textmodel.CutRoot(job.Text(path))
	if !texts.IsKnown(string(root)) {
		root = job.Text(scheme + "://" + string(job.Hole("the host")))
	}
	c.CallMethod(textmodel.NewPath(c, root+"/"), "getFileSystem", "("+names.ConfigurationType+")L"+registry.FileSystemClass+";", configuration)
	c.SetContextLoader(c.LoaderValue(s.loader))
}

// explainLateProvider tells why a connector that the script has added is not found.
func (k *check) explainLateProvider(d *engine.Draft) {
	if class := k.lateProviders[d.Subject]; class != "" && d.Rule == string(failurekind.MissingFileSystem) {
		d.Causes = nil
		d.Because(engine.Text("its provider is in a jar of " + k.tool.AddJar + ", and Hadoop looks for providers once, before the script runs"))
		d.Fixes = []finding.Fix{{Action: "set " + registry.FileSystemKey(d.Subject) + " to " + class}}
	}
}
