package jdkmodel

import "jarscan/resolve/internal/interp"

// drivers is the key of the global list of JDBC drivers.
type drivers struct{}

func driverList(c *call) *interp.Object {
	holder := c.Global(drivers{}, objectClass)
	if c.Peek(holder, 0) == interp.Unknown {
		c.Reserve(holder, 0, NewList(c))
	}
	return c.Peek(holder, 0).Object()
}

// RegisteredDrivers lists the JDBC drivers that have told DriverManager of themselves.
func RegisteredDrivers(c *interp.Call) []interp.Value {
	elements, _ := elementsOf(c, driverList(c).Value())
	return elements
}

func addDrivers(t table) {
	const manager = "java/sql/DriverManager"
	t.add(manager, "registerDriver", func(c *call) value {
		addAll(c, driverList(c), c.Args[:1], true)
		c.Escape(c.Arg(0))
		return interp.Unknown
	})
	t.add(manager, "getDriver", func(c *call) value {
		elements, _ := allDrivers(c)
		return c.AnyOf(elements).NotNull()
	})
	t.add(manager, "getConnection", Connect)
}

func allDrivers(c *call) (elements []value, exact bool) {
	list := driverList(c)
	loader, _ := loaderOf(c, c.ContextLoader())
	c.Catching(func() { Providers(c, c.VM().JDK("java/sql/Driver"), loader) })
	return elementsOf(c, list.Value())
}

// Connect is the model of DriverManager.getConnection.
func Connect(c *interp.Call) interp.Value {
	elements, exact := allDrivers(c)
	connection := interp.Null
	forEach(c, elements, exact, func(driver value) {
		connection = orElse(c, connection, func() value {
			return apply(c, "java/sql/Driver", "connect", driver, c.Arg(0), interp.NonNull)
		})
	})
	c.MayThrow("java/sql/SQLException", 0)
	return connection.NotNull()
}
