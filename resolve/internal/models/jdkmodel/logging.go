package jdkmodel

// addLogging covers java.util.logging, which makes the handlers that its settings name.
func addLogging(t table) {
	const logger = "java/util/logging/Logger"
	t.add(logger, "config fine finer finest", mayCallBack)
	t.add("java/util/logging/LogManager", "readConfiguration updateConfiguration", func(c *call) value {
		c.UnknownInstance()
		return c.Proceed()
	})
	t.add(logger, "getLogger", func(c *call) value {
		getProperty := c.VM().JDK("java/lang/System").DeclaredMethod("getProperty", "("+stringType+")"+stringType)
		if _, isSet := c.Invoke(getProperty, c.String("java.util.logging.config.file")).Text(); isSet {
			c.UnknownInstance()
		}
		return c.Proceed()
	})
}
