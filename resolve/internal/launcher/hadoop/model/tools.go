package model

import (
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/confmodel"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

const toolClass = names.Hadoop + "util/Tool"

// The slots of a GenericOptionsParser, and of a Configured.
const (
	confSlot = iota
	remainderSlot
)

// addTools models Configured, ToolRunner and the other ways in which Hadoop calls into a driver.
func (j *JVM) addTools(m interp.Models) {
	const configured = names.Hadoop + "conf/Configured"
	m.Add(configured, "<init>", modelkit.Void(func(c *call) {
		if given, found := modelkit.ArgOfType(c, names.ConfigurationType); found {
			c.CallMethod(c.Arg(0), "setConf", names.SetConfDescriptor, given)
		} else {
			modelkit.StoreIn(c, c.Arg(0), confSlot, interp.Null)
		}
	}))
	m.Add(configured, "setConf", modelkit.Void(func(c *call) { modelkit.StoreIn(c, c.Arg(0), confSlot, c.Arg(1)) }))
	m.Add(configured, "getConf", modelkit.ReturnsSlot(confSlot))
	m.Add(names.Hadoop+"util/ToolRunner", "run", func(c *call) value {
		if len(c.Args) == 2 {
			return j.runTool(c, c.CallMethod(c.Arg(0), "getConf", "()"+names.ConfigurationType), c.Arg(0), c.Arg(1))
		}
		return j.runTool(c, c.Arg(0), c.Arg(1), c.Arg(2))
	})
	j.addToolCalls(m)
	m.Add(names.Hadoop+"util/ReflectionUtils", "newInstance", func(c *call) value { return confmodel.NewInstance(c, c.Arg(0), c.Arg(1)) })
	m.Add(names.Hadoop+"util/ReflectionUtils", "setConf", modelkit.Void(func(c *call) { confmodel.Configure(c, c.Arg(0), c.Arg(1)) }))
	m.Add(names.Hadoop+"security/UserGroupInformation", "doAs", func(c *call) value {
		return c.CallMethod(c.Arg(1), "run", "()Ljava/lang/Object;")
	})
}

func (j *JVM) runTool(c *call, configuration, tool, args value) value {
	if configuration.IsNull() {
		configuration = j.configs.NewConf(c, names.Configuration).Value()
	}
	args = j.parse(c, configuration.NotNull(), args)
	c.CallMethod(tool, "setConf", names.SetConfDescriptor, configuration.NotNull())
	if class := modelkit.Load(c, toolClass); class != nil {
		if run := class.DeclaredMethod("run", "("+names.ArgumentsType+")I"); run != nil {
			return c.InvokeVirtual(run, tool, args)
		}
	}
	return interp.Unknown
}
