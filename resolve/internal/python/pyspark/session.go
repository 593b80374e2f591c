package pyspark

import (
	"cmp"
	"strings"

	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/texts"
)

// start makes a context or a session with some settings, and gives it.
func (l *library) start(settings *python.Dict, isSession bool) value {
	all := l.NewDict()
	l.configureAll(all, l.properties)
	l.configureAll(all, settings)
	l.configureAll(l.settings, all)
	start := Start{l.list(all), isSession, l.Environment()}
	for _, s := range start.Settings {
		l.checkSetting(s)
	}
	l.request(start)
	if !isSession {
		return l.context
	}
	l.Set(&l.active, l.session)
	return l.session
}

func (l *library) version() value { return cmp.Or(l.spark.Version(), texts.Unresolved) }

func (l *library) sessionClass() *model {
	return &model{
		Get: func(name string) value {
			switch name {
			case "builder":
				return l.newBuilder()
			case "_instantiatedSession", "_activeSession":
				return l.active.Get()
			}
			return nil
		},
		Method: func(name string, _ args) value {
			if name == "Builder" {
				return l.newBuilder()
			}
			return l.active.Get()
		},
		Call: func(args) value { return l.start(l.NewDict(), true) },
	}
}

func (l *library) newBuilder() *model {
	held := l.NewDict()
	builder := &model{Native: unstarted{held, true}}
	builder.Method = func(name string, a args) value {
		switch name {
		case "config":
			if key := a.Get(0, "key"); key != python.None {
				l.configure(held, key, a.Get(1, "value"))
			}
			l.configureAll(held, a.Get(2, "conf"))
			l.configureAll(held, a.Get(-1, "map"))
		case "master":
			l.configure(held, "spark.master", a.Get(0, "master"))
		case "remote":
			l.configure(held, "spark.remote", a.Get(0, "url"))
		case "enableHiveSupport":
			l.configure(held, "spark.sql.catalogImplementation", "hive")
		case "getOrCreate", "create":
			return l.start(held, true)
		}
		return builder
	}
	return builder
}

func (l *library) newSession() *model {
	return &model{Method: l.sessionMethod, Get: func(name string) value {
		switch name {
		case "read", "readStream":
			return l.newAccessor(Access{Streams: name == "readStream"}).model
		case "builder":
			return l.newBuilder()
		case "conf":
			return l.runningConf("")
		case "sparkContext", "_sc":
			return l.context
		case "version":
			return l.version()
		case "sparkSession", "_wrapped":
			return l.session
		case "udf", "catalog":
			return &model{Method: l.sessionMethod}
		case "dataSource":
			return &model{Method: l.registerSource}
		}
		return l.gatewayAttribute(name)
	}}
}

// sessionMethod also serves its catalog, its udf and SQLContext.
func (l *library) sessionMethod(name string, a args) value {
	switch name {
	case "sql":
		return l.sql(a)
	case "table":
		return l.newAccessor(Access{}).useTable(a.Get(0, "tableName"), false)
	case "createDataFrame", "range":
		given := a.Get(0, "data")
		count, _ := given.(int)
		list, isList := given.(*python.List)
		return l.withRows(l.newFrame(dataOf(a.All()...)), count > 0 || isList && python.HasItem(list))
	case "createTable", "createExternalTable":
		table := l.newAccessor(Access{})
		table.configure(a, a.Get(2, "source"), python.None)
		table.setOption("path", a.Get(1, "path"))
		return table.useTable(a.Get(0, "tableName"), true)
	case "setCurrentCatalog":
		l.eachName(a.Get(0, "catalogName"), "catalog", func(catalog string) { l.request(SQL{"SET CATALOG `" + catalog + "`"}) })
	case "registerJavaFunction", "registerJavaUDAF":
		l.eachName(a.Get(1, "javaClassName"), "class", func(class string) { l.request(JavaFunction{python.Text(a.Get(0, "name")), class}) })
	case "setConf":
		l.set("", a.Get(0, "key"), a.Get(1, "value"))
	case "newSession", "getActiveSession", "active":
		return l.session
	case "stop", "register", "registerFunction":
	default:
		l.MayThrow()
	}
	return python.Unknown
}

// registerSource takes a class whose name is the format's, unless its method name gives another.
func (l *library) registerSource(_ string, a args) value {
	return l.Each(a.Get(0, "dataSource"), func(class value) value {
		name := l.Machine.Attribute(class, "__name__")
		if method := l.Machine.Attribute(class, "name"); !python.IsUnknown(method) {
			name = l.Call(method, args{})
		}
		l.request(Source{python.Text(name)})
		return python.None
	})
}

// expressions gives the lineage of what some strings of SQL call.
func (l *library) expressions(list ...value) (data Data) {
	for _, v := range list {
		if text, isText := v.(string); isText && strings.Contains(text, "(") {
			data = append(data, l.request(SQL{"SELECT " + text}))
		}
	}
	return data
}

func (l *library) sql(a args) value {
	query := a.Get(0, "sqlQuery")
	for _, e := range a.Keywords {
		if e.Key != "sqlQuery" && e.Key != "args" { // it then fills in {name}, and quotes what it puts there
			query = l.Call(l.Machine.Attribute(query, "format"), args{})
			break
		}
	}
	return l.eachText(query, func(text string) value { return l.newFrame(append(dataOf(a.All()...), l.request(SQL{text}))) })
}

func (l *library) contextClass() *model {
	return &model{
		Get: func(name string) value {
			if name == "_active_spark_context" && l.active.Get() == l.session {
				return l.context
			}
			return l.gatewayAttribute(name)
		},
		Method: func(name string, a args) value {
			switch name {
			case "getOrCreate":
				return l.startContext(python.None, a.Get(0, "conf"))
			case "setSystemProperty":
				l.configure(l.properties, a.Get(0, "key"), a.Get(1, "value"))
			}
			return python.Unknown
		},
		Call: func(a args) value {
			if files := a.Get(3, "pyFiles"); files != python.None {
				l.Iterate(files, l.AddPath)
			}
			return l.startContext(a.Get(0, "master"), a.Get(7, "conf"))
		},
	}
}

func (l *library) startContext(master, conf value) value {
	settings := l.NewDict()
	l.configureAll(settings, conf)
	if master != python.None {
		l.configure(settings, "spark.master", master)
	}
	return l.start(settings, false)
}

func (l *library) newContext() *model {
	return &model{Method: l.contextMethod, Get: func(name string) value {
		switch name {
		case "_conf":
			return l.contextMethod("getConf", args{})
		case "version":
			return l.version()
		}
		return l.gatewayAttribute(name)
	}}
}

func (l *library) contextMethod(name string, a args) value {
	switch name {
	case "getConf":
		conf := l.newConf()
		l.configureAll(conf.Native.(unstarted).Dict, l.settings)
		return conf
	case "getOrCreate":
		return l.context
	case "addPyFile":
		l.AddPath(a.Get(0, "path"))
		return python.None
	case "broadcast":
		return &model{Get: func(string) value { return a.Get(0, "value") }}
	case "textFile", "wholeTextFiles", "binaryFiles", "binaryRecords", "pickleFile", "sequenceFile":
		l.withText(firstOf(a, "name", "path"), func(list string) {
			for path := range strings.SplitSeq(list, ",") {
				l.usePath(path, false)
			}
		})
	case "setCheckpointDir":
		l.usePath(a.Get(0, "dirName"), false)
	case "addFile":
		if path := python.Text(a.Get(0, "path")); !texts.HasAnyPrefix(path, "http:", "https:", "ftp:", "local:", "spark:") { // which need no file system
			l.usePath(path, false)
		}
	case "hadoopFile", "newAPIHadoopFile":
		l.usePath(a.Get(0, "path"), false)
		l.needClasses(name, a, 1, "inputFormatClass keyClass valueClass keyConverter valueConverter")
	case "hadoopRDD", "newAPIHadoopRDD":
		l.needClasses(name, a, 0, "inputFormatClass keyClass valueClass keyConverter valueConverter")
	case "parallelize", "range", "emptyRDD", "union":
	default:
		return python.Unknown
	}
	return l.newFrame(nil)
}

// firstOf gives the first argument, which methods of one kind name differently.
func firstOf(a args, names ...string) value {
	for _, name := range names {
		if v := a.Get(0, name); v != python.None {
			return v
		}
	}
	return python.None
}

func (l *library) usePath(path value, writes bool) {
	l.withText(path, func(text string) {
		l.checkScheme(text)
		l.request(Path{text, writes})
	})
}

// useLastPath serves the methods that take a path, after a context in MLlib's older API.
func (l *library) useLastPath(a args) value {
	l.usePath(a.Get(len(a.Positional)-1, "path"), false)
	return python.Unknown
}

// needClasses asks for the classes that some parameters name, from a position on.
func (l *library) needClasses(method string, a args, first int, parameters string) {
	for i, parameter := range strings.Fields(parameters) {
		l.eachName(a.Get(first+i, parameter), "class", func(class string) { l.request(Class{class, method}) })
	}
}
