package spark

import (
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// driverOption is the option of a reader or writer that names a JDBC driver's class.
const driverOption = "driver"

func (a *application) addSQLModels(m interp.Models) {
	readers := sparkClasses("sql/", "DataFrameReader DataFrameWriter streaming/DataStreamReader streaming/DataStreamWriter")
	m.Add(readers, "option options", a.observe(func(s *session, c *call) {
		setUnder(hadoopPrefix)(s, c)
		if key, _ := c.Arg(1).Text(); strings.EqualFold(key, driverOption) {
			s.needJDBCDriver(c, c.Arg(2))
		}
	}))
	m.Add(readers, "jdbc", a.observe(func(s *session, c *call) {
		const text = "Ljava/lang/String;"
		s.needJDBCDriver(c, c.CallMethod(c.Args[len(c.Args)-1], "getProperty", "("+text+")"+text, c.String(driverOption)))
	}))
	m.Add(readers, "format", a.observe(func(_ *session, c *call) { findDataSources(c, c.Arg(1)) }))
	m.Add(readers, "csv json orc parquet text textFile", a.observe(func(s *session, c *call) {
		findDataSources(c, c.String(strings.TrimSuffix(c.Method.Name, "File")))
		s.openPaths(c)
	}))
	m.Add(readers, "load save", a.observe((*session).openPaths))
	m.Add(sparkClasses("sql/", "Encoders Encoders$"), "bean", a.observe(func(_ *session, c *call) { inspectBean(c, c.Args[len(c.Args)-1]) }))
	m.Add(sparkClasses("sql/", "UDFRegistration"), "registerJava registerJavaUDAF", func(c *call) value {
		s := a.sessionOf(c)
		earlier := len(s.waiting)
		s.registerByName(c, textOf(c.Arg(2)))
		return s.defineUDF(c, s.waiting[earlier:])
	})
}

// registerJava makes a function of SQL from the name of its class.
func (s *session) registerJava(c *call, name, class string) {
	s.udfs = append(s.udfs, &udf{name: strings.ToLower(name)})
	if loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader()); certain && texts.IsKnown(class) {
		engine.Require(c, loader, class)
	}
}

// registerByName makes a function from the name of its class, and hands it to the executors.
func (s *session) registerByName(c *call, name string) {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !texts.IsKnown(name) || !certain {
		return
	}
	class := engine.Require(c, loader, name)
	if class == nil {
		return
	}
	function := construct(c, class).Object()
	for _, supertype := range class.Lineage() {
		if isFunctionType(supertype.Name) {
			s.handOver(c, function, supertype.Name)
		}
	}
}

// needJDBCDriver does as Spark's DriverRegistry, in the driver and in each executor.
func (s *session) needJDBCDriver(c *call, className value) {
	name, _ := className.Text()
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	// A name with no package is more likely some connector's own word.
	if !certain || !strings.Contains(name, ".") {
		return
	}
	const action = "names a JDBC driver"
	if !s.settings.isLocal() {
		s.send(c, action+", for the executors to load", func(executor *call) { engine.Require(executor, executor.StartLoader(), name) })
	}
	c.Step(action, func() { engine.Require(c, loader, name) })
}

// inspectBean loads the types of a bean's properties, as the making of its encoder does.
func inspectBean(c *call, mirror value) {
	if class, known := interp.NativeOf[*link.Class](mirror); known {
		if failure := class.Reflect(link.PublicMethods); failure != nil {
			c.Fail(failure)
		}
	}
}
