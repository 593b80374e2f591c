package hadoop

import (
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/hadoop/distcache"
	"jarscan/resolve/internal/launcher/hadoop/platform"
)

// addFramework reads the jars that some patterns match out of a tar archive.
func (c *container) addFramework(archive distcache.Item, patterns []string) {
	entries, err := distcache.JarsInTar(archive, patterns)
	if err != nil {
		c.cache.Drafts = append(c.cache.Drafts, platform.UnknownClassPath(string(archive.Written), "the framework archive could not be looked into", err.Error()))
		entries = c.cluster.Platform.Standard()
	}
	addPlatform(&c.platform, entries...)
}

func unlistedFramework(name string) engine.Draft {
	return engine.Draft{
		Rule: brokenConfigurationRule, Certainty: engine.Certain, Subject: mapredPath, Throws: "java.lang.IllegalArgumentException",
		Who: "Hadoop", Outcome: "refuse the job: " + mapredPath + " does not mention the framework archive",
		Detail: frameworkPath + " links it as " + name,
		Fixes:  []finding.Fix{{Action: "list the archive's jars in " + mapredPath + ", as in $PWD/" + name + "/share/hadoop/mapreduce/*"}},
	}
}
