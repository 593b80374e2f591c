package oozie

import (
	"jarscan/resolve/internal/harmless"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/logs"
)

// Launcher describes the oozie command, and an application given as the target.
var Launcher = launch.Define(launch.Launcher{
	Commands:     []string{"oozie job"},
	Claims:       claims,
	Open:         open,
	HarmlessKeys: harmless.Keys{Prefixes: []string{"oozie"}, Endings: []string{"libpath"}},
	Logs: logs.Dialect{
		Processes: []logs.Process{{
			Name: "launcher", Title: "Oozie's launcher", Depth: 3,
			Marks: []string{"Oozie Launcher", "Launcher ERROR", "Launcher exception", "org.apache.oozie.action.hadoop."},
		}},
		FatalWords: []string{"Launcher exception"},
		Leads: []logs.Lead{{
			Keyword: "Launcher ERROR",
			Advice:  "Oozie reports that its launcher failed; the cause is in the launcher's own log: yarn logs -applicationId ID",
		}},
		Hints: []logs.Hint{{
			Kinds: logs.Absent, Processes: []string{"launcher"},
			Cause:  "it is in neither the workflow's lib/ folder nor a sharelib that the action uses",
			Advice: "put its jar in lib/ beside workflow.xml, or set oozie.use.system.libpath=true",
		}},
	},
})
