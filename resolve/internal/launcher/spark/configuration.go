package spark

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// hadoopPrefix starts the settings that Spark hands on to Hadoop.
const hadoopPrefix = "spark.hadoop."

// readSite reads the files that a new Configuration finds through a loader.
func readSite(loader *link.Loader, release int) *conf.Configuration {
	site := conf.New()
	for _, file := range []string{"core-default.xml", "core-site.xml", "hdfs-site.xml", "hive-site.xml"} {
		if copies := loader.Resources(file, release); len(copies) > 0 {
			data, _ := copies[0].Source.Read(file)
			properties, _ := conf.Parse(file, data) // what cannot be read names no class
			site.Add(properties)
		}
	}
	return site
}

// fileSystemSettings picks the classes of file systems from those files.
func fileSystemSettings(loader *link.Loader, release int) settings {
	found := settings{}
	for _, p := range readSite(loader, release).Properties() {
		if strings.HasPrefix(p.Key, "fs.") && strings.HasSuffix(p.Key, ".impl") {
			found[hadoopPrefix+p.Key] = setting{p.Value, finding.Step{Where: p.Origin.File}}
		}
	}
	return found
}

// unreadFiles tells the model of Configuration that a file which the job names may hold anything.
type unreadFiles struct{}

func (unreadFiles) Resource(job.Text) ([]conf.Property, error) {
	return nil, confmodel.ErrUnknownResource
}

func (unreadFiles) ReadFile(string) ([]byte, error) { return nil, confmodel.ErrUnknownResource }

func (a *application) addHadoopModels(m interp.Models) {
	a.configs.AddTo(m)
	a.texts.AddPaths(m, a.configs.Site)
	// It is not known which Configuration is Spark's, so what the job sets on any of them counts.
	for _, setter := range []string{"set", "setClass", "setIfUnset", "addResource"} {
		change := m[names.Configuration+"."+setter]
		m.Add(names.Configuration, setter, func(c *call) value {
			setUnder(hadoopPrefix)(a.sessionOf(c), c)
			return change(c)
		})
	}
	sessions := sparkClasses("", "SparkContext api/java/JavaSparkContext sql/internal/SessionState")
	m.Add(sessions, "hadoopConfiguration newHadoopConf newHadoopConfWithOptions", func(c *call) value {
		given := options{}
		if len(c.Args) > 1 {
			given.setAll(c, c.Arg(1))
		}
		return a.sessionOf(c).Configuration(c, connector.Options(given))
	})
	const configured = names.Hadoop + "conf/Configured"
	m.Add(configured, "setConf", modelkit.Void(func(c *call) { modelkit.StoreIn(c, c.Arg(0), 0, c.Arg(1)) }))
	m.Add(configured, "getConf", modelkit.ReturnsSlot(0))
	m.Add(names.Hadoop+"util/ReflectionUtils", "newInstance", func(c *call) value { return confmodel.NewInstance(c, c.Arg(0), c.Arg(1)) })
}

// Configuration makes Hadoop's settings as Spark SQL does: the site's, then the session's, then a source's options.
func (s *session) Configuration(c *call, extra connector.Options) value {
	made := s.configs.NewConf(c, names.Configuration)
	for _, layer := range []connector.Options{s.settingsUnder(hadoopPrefix), s.settingsUnder(""), extra} {
		for _, key := range slices.Sorted(maps.Keys(layer)) {
			if texts.IsKnown(key) && !strings.HasPrefix(key, keyPrefix) {
				s.configs.Put(c, made, job.Setting{Key: key, Value: connector.WithHoles(layer[key])})
			}
		}
		if layer.IsOpen() {
			confmodel.MarkUnreadResource(made)
		}
	}
	return made.Value()
}

// hadoopSetting is one value of [session.Configuration].
func (s *session) hadoopSetting(key string) string {
	return cmp.Or(s.setting(key), s.setting(hadoopPrefix+key), s.configs.Site.Trimmed(key))
}
