package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/spark/connector"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

const driverType = "java/sql/Driver"

// useJDBC does as Spark's JDBC source. The driver connects at once, and the executors for the rows.
func (s *session) useJDBC(c *call, a access) connector.Scan {
	url, name := a.options.get("url"), a.options.get("driver")
	if name == "" && !connector.Options(a.options).IsOpen() {
		c.Step("asks DriverManager for a JDBC driver", func() { name = s.findDriver(c, url, sparkLoader(c)) })
	}
	if name == "" || !texts.IsKnown(name) {
		s.namesUnknownDriver = s.namesUnknownDriver || name != ""
		return nil
	}
	s.connect(c, name, url)
	inExecutors := func(c *call) {
		if !s.settings.isLocal() {
			s.InExecutors(c, "names a JDBC driver", interp.Null, func(in connector.Spark, executor *call, _ value) {
				in.(*session).connect(executor, name, url)
			})
		}
	}
	if a.writes() {
		inExecutors(c)
		return nil
	}
	return inExecutors
}

// connect loads a driver as Spark's DriverRegistry does, which makes it serve later URLs too.
func (s *session) connect(c *call, name, url string) {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain {
		return
	}
	c.EnterPlugin("connects through the JDBC driver "+name, func() {
		if class := engine.Require(c, loader, name); class != nil {
			s.drivers = append(s.drivers, class)
			connector.Use{}.Call(c, construct(c, class), driverType, "connect", stringOf(c, url), jdkmodel.NewContainer(c, "Properties"))
		}
	})
}

// findDriver does as DriverManager.getDriver, and gives the class's name if it is known. That method passes over
// each driver that its caller's loader cannot see.
func (s *session) findDriver(c *call, url string, caller *link.Loader) string {
	subprotocol, _, found := strings.Cut(strings.TrimPrefix(url, "jdbc:"), ":")
	if !found || !texts.IsKnown(subprotocol) || !strings.HasPrefix(url, "jdbc:") || caller == nil || s.namesUnknownDriver {
		return ""
	}
	failure := &link.Failure{
		Kind: failurekind.MissingDriver, Throws: "java/sql/SQLException", Subject: "jdbc:" + subprotocol, Loader: caller,
		Detail: "none has been named, and no jar lists one for this URL",
	}
	for _, class := range slices.Concat(s.drivers, knownDrivers(c)) {
		visible, _ := c.VM().Load(caller, class.Name)
		switch accepts, known := acceptsURL(c, class, url, subprotocol); {
		case known && !accepts:
		case visible != class && !slices.Contains(s.drivers, class):
			failure.Extra = hiddenDriver(class.String())
			failure.Detail = class.Entry.Source.Label() + " has " + class.String() + ", but DriverManager offers Spark only the drivers on Spark's own class path"
		case known:
			return class.String()
		default:
			return ""
		}
	}
	c.Fail(failure)
	return ""
}

// sparkLoader is the one that defines Spark's own classes, or nil.
func sparkLoader(c *call) *link.Loader {
	if spark := modelkit.Load(c, sparkPackage+"SparkContext"); spark != nil {
		return spark.Loader
	}
	return nil
}

// connectDirectly serves code that asks DriverManager itself, as a function that writes a partition often does.
func (s *session) connectDirectly(c *call) value {
	s.findDriver(c, textOf(c.Arg(0)), c.StartLoader())
	return jdkmodel.Connect(c)
}

// hiddenDriver is the Extra of a failure to find a driver that one of the user's jars has. It is the class's name.
type hiddenDriver string

// knownDrivers lists the classes in service files, and those that have registered themselves.
func knownDrivers(c *call) (classes []*link.Class) {
	classes = jdbcDrivers.Providers(c.VM(), c.StartLoader())
	for _, driver := range jdkmodel.RegisteredDrivers(c) {
		for _, o := range driver.Objects() {
			classes = append(classes, o.Class)
		}
	}
	return classes
}

func acceptsURL(c *call, class *link.Class, url, subprotocol string) (accepts, known bool) {
	if c.IsOpaque(class) {
		// Spark comes with the drivers of Derby and Hive.
		isSparks := texts.HasAnyPrefix(class.Name, "org/apache/derby/", "org/apache/hive/")
		return strings.Contains(class.Name, "/"+strings.TrimSuffix(subprotocol, "2")+"/"), isSparks
	}
	answer := interp.Unknown
	c.Catching(func() {
		answer = c.CallMethod(construct(c, class), "acceptsURL", "(Ljava/lang/String;)Z", stringOf(c, url))
	})
	n, known := answer.Number()
	return n != 0, known
}
