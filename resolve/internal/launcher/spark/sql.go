package spark

import (
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

func (a *application) addSQLModels(m interp.Models) {
	sessions := sparkClasses("sql/", "SparkSession SQLContext")
	m.Add(sessions, "sql", func(c *call) value { return collection(c, a.sessionOf(c).runSQL(c, textOf(c.Arg(1)))) })
	m.Add(sessions, "table", func(c *call) value {
		return collection(c, a.sessionOf(c).useTable(c, tableUse{name: splitName(textOf(c.Arg(1))), action: readTable}))
	})
	m.Add(sparkClasses("sql/", "Dataset"), "createTempView createOrReplaceTempView createGlobalTempView createOrReplaceGlobalTempView registerTempTable",
		modelkit.Void(func(c *call) { a.sessionOf(c).defineView(textOf(c.Arg(1)), lineageOf(c.Arg(0))) }))
	m.Add("java/sql/DriverManager", "getConnection", func(c *call) value { return a.sessionOf(c).connectDirectly(c) })
	m.Add(connector.ExtensionsClass, connector.Injectors, func(c *call) value { return a.sessionOf(c).inject(c) })
	m.Add(sparkClasses("sql/", "Encoders Encoders$"), "bean", a.observe(func(_ *session, c *call) { inspectBean(c, c.Args[len(c.Args)-1]) }))
	m.Add(sparkClasses("sql/", "UDFRegistration"), "registerJava registerJavaUDAF", func(c *call) value {
		s := a.sessionOf(c)
		earlier := len(s.waiting)
		s.registerByName(c, textOf(c.Arg(2)))
		return s.defineUDF(c, s.waiting[earlier:])
	})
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

// inspectBean loads the types of a bean's properties, as the making of its encoder does.
func inspectBean(c *call, mirror value) {
	if class, known := interp.NativeOf[*link.Class](mirror); known {
		if failure := class.Reflect(link.PublicMethods); failure != nil {
			c.Fail(failure)
		}
	}
}
