package spark

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// analysisException stands for Spark's AnalysisException in a failure, which can throw only the JDK's classes.
const analysisException = "java/lang/Exception"

var (
	dataSources = registry.Registry{Service: sparkPackage + "sql/sources/DataSourceRegister", NameMethod: "shortName"}
	jdbcDrivers = registry.Registry{Service: driverType}
)

// sourceAliases are the names of connectors that Spark has taken over, in the releases that have them.
var sourceAliases = map[string]string{"com.databricks.spark.avro": "avro", "com.databricks.spark.xml": "xml", "com.databricks.spark.csv": "csv"}

// isBuiltInSource picks the names that Spark maps to its own sources, or handles with no lookup.
func isBuiltInSource(name string) bool {
	return slices.Contains([]string{"memory", "foreach", "foreachBatch", "hive"}, name) ||
		texts.HasAnyPrefix(name, "org.apache.spark.sql.execution.", "org.apache.spark.sql.jdbc", "org.apache.spark.sql.json",
			"org.apache.spark.sql.parquet", "org.apache.spark.sql.hive.orc", "org.apache.spark.ml.source.")
}

// findDataSource does as DataSource.lookupDataSource. The class is nil if it is absent or not known.
func (s *session) findDataSource(c *call, name string) (class *link.Class) {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain || !texts.IsKnown(name) || isBuiltInSource(name) {
		return nil
	}
	c.Step("asks for the data source "+name, func() {
		makeDataSources(c, loader) // so a broken one breaks every format
		key := sourceKey{loader, name}
		found, isCached := s.sources[key]
		if !isCached {
			found.class, found.failure = lookUpDataSource(c, loader, name)
			s.sources[key] = found
		}
		if class = found.class; found.failure != nil {
			c.Fail(found.failure)
		}
	})
	return class
}

// A sourceLookup is kept by its sourceKey, since it asks each provider for its name.
type (
	sourceKey struct {
		loader *link.Loader
		name   string
	}
	sourceLookup struct {
		class   *link.Class
		failure *link.Failure
	}
)

func lookUpDataSource(c *call, loader *link.Loader, name string) (*link.Class, *link.Failure) {
	short := cmp.Or(sourceAliases[name], name)
	providers, sure := dataSources.Find(c.VM(), loader, short)
	if sure {
		return chooseDataSource(providers, name)
	}
	for _, candidate := range []string{name, name + ".DefaultSource"} {
		if class, failure := jdkmodel.Load(c, loader, candidate); class != nil || failure.Throws != link.ClassNotFoundException {
			return class, failure
		}
	}
	if providers != nil || dataSources.HasBroken(c.VM(), loader) { // which has been reported, and may have this name
		return nil, nil
	}
	failure := &link.Failure{
		Kind: failurekind.MissingDataSource, Throws: link.ClassNotFoundException, Subject: name, Loader: loader,
		Class: classfile.InternalName(name) + "/DefaultSource",
	}
	failure.Detail, failure.Extra = dataSources.WhyAbsent(c.VM(), loader, short)
	if short == "avro" || short == "kafka" {
		failure.Throws = analysisException
	}
	return nil, failure
}

// chooseDataSource picks among the providers of one short name. Spark takes its own, if there is just one, but not
// for XML, where its own came later and behaves differently.
func chooseDataSource(providers []*link.Class, name string) (*link.Class, *link.Failure) {
	sparks := slices.DeleteFunc(slices.Clone(providers), func(class *link.Class) bool { return !strings.HasPrefix(class.Name, sparkPackage) })
	switch {
	case len(providers) == 1:
		return providers[0], nil
	case len(sparks) == 1 && !strings.EqualFold(name, "xml"):
		return sparks[0], nil
	}
	var places []string
	for _, class := range providers {
		places = append(places, class.String()+" in "+class.Entry.Source.Label())
	}
	return nil, &link.Failure{
		Kind: failurekind.DuplicateDataSource, Throws: analysisException, Subject: name, Detail: texts.And(places) + " have that short name",
	}
}

// makeDataSources does as a ServiceLoader, if any provider is not Spark's. Spark's own are presumed to work.
func makeDataSources(c *call, loader *link.Loader) {
	isUsers := func(at link.Location) bool { return !at.Platform }
	isFollowed := func(provider *link.Class) bool { return !c.IsOpaque(provider) }
	service, _ := c.VM().Load(loader, dataSources.Service)
	listings := loader.Resources(dataSources.File(), c.VM().Java.Release)
	if service != nil && (slices.ContainsFunc(listings, isUsers) || slices.ContainsFunc(dataSources.Providers(c.VM(), loader), isFollowed)) {
		jdkmodel.Providers(c, service, loader)
	}
}
