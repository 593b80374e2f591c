package spark

import (
	"jarscan/resolve/link"
	"jarscan/resolve/rules"
)

// The rules for SQL text.
var (
	refusedStatement = rules.Define[link.Kind]("refused-statement", rules.Rule{
		Summary: "Spark refuses a statement of SQL for the class, the jar or the setting that it names.",
		Detail: "A function's class is of no type that Spark can call, reflect names no static method, or Hive's functions and tables are " +
			"used without Hive support. Spark has no STORED BY, and SET cannot change its jars or extensions.",
		Advice: "correct the statement, or the session's settings",
	})
	misreadSQL = rules.Define("misread-sql", rules.Rule{
		Summary: "spark-sql cannot find or read a script.",
		Detail: "It takes a byte order mark for a part of the first statement, and reads no UTF-16. For a file that source names this " +
			"is a warning, since spark-sql goes on with the next statement.",
		Advice: "correct the path, and save the file as UTF-8 without a byte order mark",
	})
	uncheckedSQL = rules.Define("unchecked-sql", rules.Rule{
		Summary: "Some SQL could not be checked.",
		Detail: "A class, a format, a catalog or a whole statement is computed, or comes from a variable that has no value. Or the script " +
			"could not be read. The check is incomplete.",
		Advice: "write the name out, or give the variable its value with --hivevar or --conf",
	})
)
