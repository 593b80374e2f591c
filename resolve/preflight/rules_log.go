package preflight

import "jarscan/resolve/joblog"

var logRules = []Rule{{
	ID:      string(joblog.FailedInitializer),
	Summary: "A class cannot be used, because its static initialiser failed earlier.",
	Detail: "The JVM says \"Could not initialize class\" at each later use. The class is there; the cause was thrown once, at " +
		"its first use in that JVM, and the log does not show it as a linkage failure.",
	Advice: "look for the first error in the log of the same JVM, most often an ExceptionInInitializerError",
}, {
	ID:      string(joblog.MissingDataSource),
	Summary: "Spark finds no data source of this name.",
	Detail: "No provider in META-INF/services/org.apache.spark.sql.sources.DataSourceRegister has that short name, and it is no " +
		"class or package. The connector is not on the driver's class path, or a fat jar kept only one of several service files.",
	Advice: "add the connector with --packages or --jars; in a fat jar, merge the files in META-INF/services",
}, {
	ID:      string(joblog.MissingNativeCode),
	Summary: "A native library, or a function in one, cannot be found.",
	Detail:  "The JVM throws UnsatisfiedLinkError. Only explain reports this: check does not look at native code.",
	Advice:  "install the library on that node, and put its folder on java.library.path or LD_LIBRARY_PATH",
}, {
	ID:      string(joblog.MissingDriver),
	Summary: "No JDBC driver accepts a URL.",
	Detail:  "DriverManager looks for drivers once, and only offers those that the caller's loader can see.",
	Advice:  "put the driver's jar on this JVM's class path, and name its class, as with Spark's driver option",
}, {
	ID:      string(joblog.MismatchedVersion),
	Summary: "Two versions of one library meet, and the library notices.",
	Detail:  "Jackson's Scala module checks the version of jackson-databind, and Java serialisation that of each class that it reads.",
	Advice:  "use one version of the library in every jar and JVM: the cluster's, unless you relocate yours",
}, {
	ID:      string(joblog.ClashingNames),
	Summary: "A jar cannot be unpacked, since it has a file and a folder of one name.",
	Detail:  "A fat jar may hold META-INF/LICENSE beside META-INF/license/, which clash on a file system that ignores case.",
	Advice:  "leave META-INF/LICENSE out of the jar",
}}
