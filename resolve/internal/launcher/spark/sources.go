package spark

import (
	"cmp"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

var dataSources = registry.Registry{Service: sparkPackage + "sql/sources/DataSourceRegister", NameMethod: "shortName"}

// sourceAliases are the names of connectors that Spark has taken over, in the releases that have them.
var sourceAliases = map[string]string{"com.databricks.spark.avro": "avro", "com.databricks.spark.xml": "xml"}

// findDataSources does as DataSource.lookupDataSource, for each name that a value may be.
func findDataSources(c *call, names value) {
	c.Each(names, func(o *interp.Object) value {
		if o == nil {
			return interp.Unknown
		}
		if name, known := o.Value().Text(); known && !isBuiltInSource(name) {
			c.Step("asks for the data source "+name, func() { findDataSource(c, name) })
		}
		return interp.Unknown
	})
}

// isBuiltInSource picks the names that Spark maps to its own sources, or handles with no lookup.
func isBuiltInSource(name string) bool {
	return slices.Contains([]string{"memory", "foreach", "foreachBatch", "com.databricks.spark.csv"}, name) ||
		texts.HasAnyPrefix(name, "org.apache.spark.sql.execution.", "org.apache.spark.sql.jdbc", "org.apache.spark.sql.json",
			"org.apache.spark.sql.parquet", "org.apache.spark.sql.hive.orc", "org.apache.spark.ml.source.")
}

func findDataSource(c *call, name string) {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain {
		return
	}
	makeDataSources(c, loader) // so a broken one breaks every format
	short := cmp.Or(sourceAliases[name], name)
	if provider, _ := dataSources.Find(c.VM(), loader, short); provider != nil {
		return
	}
	for _, candidate := range []string{name, name + ".DefaultSource"} {
		class, failure := jdkmodel.Load(c, loader, candidate)
		switch {
		case class != nil:
			c.Escape(construct(c, class))
			return
		case failure.Throws != link.ClassNotFoundException:
			c.Fail(failure)
			return
		}
	}
	failure := &link.Failure{
		Kind: failurekind.MissingDataSource, Throws: link.ClassNotFoundException, Subject: name, Loader: loader,
		Class: classfile.InternalName(name) + "/DefaultSource",
	}
	failure.Detail, failure.Extra = dataSources.WhyAbsent(c.VM(), loader, short)
	if short == "avro" || short == "kafka" {
		failure.Throws = "java/lang/Exception" // an AnalysisException, which is not the JDK's
	}
	c.Fail(failure)
}

// makeDataSources does as a ServiceLoader, if the user's jars list any provider. Spark's own are presumed to work.
func makeDataSources(c *call, loader *link.Loader) {
	isUsers := func(at link.Location) bool { return !at.Platform }
	service, _ := c.VM().Load(loader, dataSources.Service)
	if service != nil && slices.ContainsFunc(loader.Resources(dataSources.File(), c.VM().Java.Release), isUsers) {
		jdkmodel.Providers(c, service, loader)
	}
}
