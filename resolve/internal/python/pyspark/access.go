package pyspark

import (
	"cmp"
	"slices"
	"strings"

	"jarscan/resolve/internal/python"
	"jarscan/resolve/internal/texts"
)

// An accessor is a reader or a writer, such as a DataFrameReader. Its methods change it and return it.
type accessor struct {
	*library
	model *model
	// fixed has what no method changes.
	fixed Access
	// table is what writeTo names.
	table value
	// The cells are None until they are set.
	format, saveMode, schema, batchFunction python.Cell
	options                                 *python.Dict
}

func (l *library) newAccessor(fixed Access) *accessor {
	r := &accessor{library: l, fixed: fixed, options: l.NewDict()}
	for _, cell := range []*python.Cell{&r.format, &r.saveMode, &r.schema, &r.batchFunction} {
		l.Set(cell, python.None)
	}
	// It may be the read or write method of a file that is not known, or the write method of a model.
	r.model = &model{Method: r.method, Call: func(a args) value {
		if fixed.Writes && len(a.All()) == 0 {
			return l.newModelWriter()
		}
		return python.Unknown
	}}
	return r
}

func (l *library) newModelWriter() *model {
	writer := &model{IsVague: true}
	writer.Method = func(name string, a args) value {
		switch name {
		case "save":
			return l.useLastPath(a)
		case "overwrite", "option", "session", "format":
			return writer
		}
		return python.Unknown
	}
	return writer
}

func (r *accessor) method(name string, a args) value {
	switch name {
	case "format", "using":
		r.Set(&r.format, firstOf(a, "source", "provider"))
	case "mode":
		r.Set(&r.saveMode, a.Get(0, "saveMode"))
	case "schema":
		r.Set(&r.schema, true)
	case "foreachBatch":
		r.Set(&r.format, name)
		r.Set(&r.batchFunction, a.Get(0, "func"))
	case "foreach":
		r.Set(&r.format, name)
	case "option", "tableProperty":
		r.setOption(firstOf(a, "key", "property"), a.Get(1, "value"))
	case "options":
		r.EachKeyword(a, r.setOption)
	case "partitionBy", "partitionedBy", "bucketBy", "sortBy", "clusterBy", "outputMode", "queryName", "trigger":
	default:
		return r.finish(name, a)
	}
	return r.model
}

// decisive spells the options that decide which classes are loaded, in any letter case, one way.
var decisive = []string{"driver", "url", "path"}

func (r *accessor) setOption(key, v value) {
	r.withText(key, func(key string) {
		if lower := strings.ToLower(key); slices.Contains(decisive, lower) {
			key = lower
		}
		if v != python.None {
			r.Put(r.options, key, v)
		}
	})
}

// configure takes the format, the mode and the options that a last step may be given.
func (r *accessor) configure(a args, format, mode value) {
	if format == python.None && a.HasUnknownKeywords() && r.format.Get() == python.None {
		format = python.Unknown
	}
	for cell, v := range map[*python.Cell]value{&r.format: format, &r.saveMode: mode, &r.schema: a.Get(-1, "schema")} {
		if v != python.None {
			r.Set(cell, v)
		}
	}
	r.EachKeyword(a, func(key, v value) {
		if !among(python.Text(key), "format source mode schema path paths partitionBy name tableName table properties outputMode queryName") {
			r.setOption(key, v)
		}
	})
}

// finish runs a method that uses what the accessor has been told.
func (r *accessor) finish(name string, a args) value {
	mode := a.Get(-1, "mode")
	switch name {
	case "load", "save", "start":
		if name == "save" {
			mode = a.Get(2, "mode")
		}
		r.configure(a, a.Get(1, "format"), mode)
		return r.load(a.Get(0, "path"))
	case "csv", "json", "parquet", "orc", "text", "xml":
		if r.fixed.Writes && name != "text" {
			mode = a.Get(1, "mode")
		}
		r.configure(a, name, mode)
		if name == "parquet" && !r.fixed.Writes {
			return r.load(r.NewList(a.Positional...))
		}
		return r.load(firstOf(a, "path", "paths"))
	case "jdbc":
		r.configure(args{}, name, a.Get(2, "mode"))
		properties := a.Get(7, "properties")
		if r.fixed.Writes {
			properties = a.Get(3, "properties")
		}
		r.EachEntry(properties, r.setOption)
		r.setOption("url", a.Get(0, "url"))
		return r.load(python.None)
	case "saveAsTable", "toTable":
		r.configure(a, a.Get(1, "format"), mode)
		return r.useTable(firstOf(a, "name", "tableName"), name == "saveAsTable")
	case "table", "insertInto":
		return r.useTable(a.Get(0, "tableName"), false)
	case "append", "overwrite", "overwritePartitions", "create", "replace", "createOrReplace":
		if r.table != nil {
			return r.useTable(r.table, !texts.HasAnyPrefix(name, "append", "overwrite"))
		}
	}
	return python.Unknown
}

// load reads or writes at a path, or at those in a list.
func (r *accessor) load(path value) value {
	return r.Each(path, func(path value) value {
		if _, isFrame := python.NativeOf[Data](path); isFrame { // of lines, which are parsed
			return path
		}
		if _, isList := path.(*python.List); !isList && path != python.None {
			path = r.NewList(path)
		}
		return r.eachPaths(path, func(paths []string) value {
			return r.access(func(a *Access) { a.Paths = paths })
		})
	})
}

// eachPaths runs body for what a list of one path may hold. Of a longer list it takes the paths that are sure,
// or else what all start with, since an empty list fails too.
func (r *accessor) eachPaths(list value, body func(paths []string) value) value {
	if list == python.None {
		return body(nil)
	}
	items := python.Items(list)
	if len(items) == 1 {
		return r.Each(items[0], func(path value) value { return body([]string{python.Text(path)}) })
	}
	if shared, isOpen := python.SharedStart(items); isOpen {
		return body([]string{shared})
	}
	var paths []string
	for _, item := range items {
		paths = texts.AppendNew(paths, python.Text(item))
	}
	return body(paths)
}

func (r *accessor) useTable(table value, creates bool) value {
	return r.eachText(table, func(name string) value {
		return r.access(func(a *Access) { a.Table, a.Creates = cmp.Or(name, texts.Unresolved), creates })
	})
}

// access makes the request, for each format and decisive option that the script may have chosen.
func (r *accessor) access(complete func(*Access)) value {
	r.runBatches()
	chosen := map[string]value{}
	var choose func(keys []string) value
	choose = func(keys []string) value {
		if len(keys) == 0 {
			return r.Each(r.format.Get(), func(format value) value { return r.submit(format, chosen, complete) })
		}
		return r.Each(r.Get(r.options, keys[0]), func(v value) value {
			chosen[keys[0]] = v
			return choose(keys[1:])
		})
	}
	return choose(decisive)
}

func (r *accessor) submit(format value, chosen map[string]value, complete func(*Access)) value {
	a := r.fixed
	a.HasSchema, a.Options = r.schema.Get() != python.None, map[string]string{}
	if format != python.None {
		a.Format = python.Text(format)
	}
	if mode := r.saveMode.Get(); mode != python.None && a.Writes {
		a.SaveMode = strings.ToLower(python.Text(mode))
	}
	for _, e := range r.options.Entries() {
		if v := cmp.Or(chosen[python.Text(e.Key)], e.Value); v != python.None {
			a.Options[python.Text(e.Key)] = settingText(v)
		}
	}
	complete(&a)
	for _, path := range append(slices.Clip(a.Paths), a.Options["path"]) {
		r.checkScheme(path)
	}
	if !texts.IsKnown(a.Options["driver"]) {
		r.computed("JDBC driver")
	}
	if !texts.IsKnown(a.Format) {
		r.computed("format")
		r.MayThrow()
		return python.Unknown
	}
	if step := r.request(a); !a.Writes {
		return r.withRows(r.newFrame(Data{step}), true)
	}
	return python.Unknown
}

// runBatches calls the function of foreachBatch, which a stream that has any input does.
func (r *accessor) runBatches() {
	if function := r.batchFunction.Get(); function != python.None {
		r.Call(function, args{Positional: []value{r.withRows(r.newFrame(nil), true), python.Unknown}})
	}
}
