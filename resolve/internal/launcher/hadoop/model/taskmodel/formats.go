package taskmodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/link"
)

// perPath splits a setting of MultipleInputs into each path's class.
func (t *task) perPath(key string) (paths []job.Text, classes []job.Setting) {
	setting, _ := t.job.Lookup(key)
	for _, item := range setting.Value.Split(",") {
		path, class, _ := strings.Cut(string(item), ";")
		paths = append(paths, job.Text(path))
		classes = append(classes, job.Setting{Key: key, Value: job.Text(class), Unsure: setting.Unsure, Origin: setting.Origin})
	}
	return paths, classes
}

func (t *task) inputFormat() job.Setting {
	api := t.job.MapAPI()
	return t.lookupOr(api.InputFormat, api.Format("input", "TextInputFormat"))
}

func (t *task) inputFormats(methods string) []part {
	api := t.job.MapAPI()
	_, settings := t.perPath(job.InputFormats)
	var parts []part
	for _, setting := range append(settings, t.inputFormat()) {
		parts = append(parts, t.callSetting("input format", setting, api.Package+"InputFormat", methods)...)
	}
	if strings.HasSuffix(string(t.inputFormat().Value), "DBInputFormat") {
		parts = slices.Concat(parts, t.callKey("JDBC driver", job.JDBCDriver, names.Object, ""), t.callKey("record class", job.JDBCInput, names.Object, "readFields"))
	}
	return parts
}

// outputFormat is the one that writes, which LazyOutputFormat may wrap.
func (t *task) outputFormat() job.Setting {
	api := t.job.OutputAPI()
	setting := t.lookupOr(api.OutputFormat, api.Format("output", "TextOutputFormat"))
	if inner, found := t.job.Lookup(job.LazyFormat); found && setting.Value == names.Binary(api.Helper("output", "LazyOutputFormat")) {
		return inner
	}
	return setting
}

func (t *task) outputFormats(methods string) []part {
	return t.callSetting("output format", t.outputFormat(), t.job.OutputAPI().Package+"OutputFormat", methods)
}

func (t *task) committers() []part {
	if t.job.OutputAPI() == job.Old {
		return t.callKey("output committer", job.Committer, job.Old.Package+"OutputCommitter", lifecycles["OutputCommitter"])
	}
	return t.outputFormats("getOutputCommitter")
}

func (t *task) writers() []part {
	parts := t.outputFormats("getRecordWriter getDefaultWorkFile generateFileNameForKeyValue generateActualKey generateActualValue")
	format := string(t.outputFormat().Value)
	if t.job.IsOn(job.CompressOutput) && !strings.HasSuffix(format, "NullOutputFormat") && strings.HasPrefix(format, "org.apache.hadoop.mapre") {
		parts = append(parts, t.callKey("output codec", job.OutputCodec, codecClass, "createOutputStream")...)
	}
	if strings.HasSuffix(format, ".DBOutputFormat") {
		parts = append(parts, t.callKey("JDBC driver", job.JDBCDriver, names.Object, "")...)
	}
	return parts
}

// codecs are loaded, all of them, by the formats that read text.
func (t *task) codecs() []part {
	setting, _ := t.job.Lookup(job.Codecs)
	format, sure := t.job.Sure("org.apache.hadoop.TextInputFormat", t.job.MapAPI().InputFormat)
	if !sure || !strings.HasPrefix(format, "org.apache.hadoop.") || !strings.HasSuffix(format, "TextInputFormat") || strings.Contains(format, "SequenceFile") {
		return nil
	}
	if !t.configs.Complete && string(setting.Value) == t.configs.Site.Trimmed(job.Codecs) {
		return nil // the cluster has its own codecs, which a built-in profile lacks
	}
	var parts []part
	for _, name := range setting.Value.Split(",") {
		if name.Known() {
			setting.Value = name
			setting.Others = nil
			parts = append(parts, t.callSetting("codec for text input", setting, codecClass, "getDefaultExtension")...)
		}
	}
	return parts
}

func (t *task) fileSystems(input, output bool) []part {
	var parts []part
	open := func(role, key string, paths []job.Text) {
		setting, _ := t.job.Lookup(key)
		for _, path := range paths {
			parts = append(parts, part{role, setting.Origin, maybeIf(setting.Unsure, func(c *call, configuration value) {
				t.fileSystem.Open(c, configuration, path)
			})})
		}
	}
	if input {
		paths, _ := t.perPath(job.InputFormats)
		open("input path", job.InputFormats, paths)
		open("input path", job.InputDir, t.job.List(job.InputDir))
	}
	if output {
		open("output path", job.OutputDir, t.job.List(job.OutputDir))
	}
	return parts
}

// noteSplits keeps the class of the splits in a list or array, since map tasks read them back.
func (t *task) noteSplits(c *call, splits value) {
	first := c.Element(splits, interp.Number(0))
	if o := splits.Object(); o != nil && !o.Class.IsArray() {
		first = c.CallMethod(splits, "get", "(I)Ljava/lang/Object;", interp.Number(0))
	}
	for _, o := range first.Objects() {
		if t.job != nil && !c.IsOpaque(o.Class) && o.Class.Extends(names.Writable) {
			t.job.Splits = append(t.job.Splits, job.Setting{Key: "getSplits", Value: job.Text(o.Class.String()), Unsure: len(first.Objects()) > 1})
		}
	}
}

// readCombined runs the reader that CombineFileRecordReader makes for each file, by the constructor
// that ends with the file's index.
func (ts *Tasks) readCombined(c *call) {
	class, known := interp.NativeOf[*link.Class](modelkit.LastArg(c))
	if !known || ts.configs.Running() == nil {
		return
	}
	at := &stage{conf: ts.configs.TaskConf(c)}
	for i := range class.Methods {
		if method := &class.Methods[i]; method.Name == "<init>" && strings.HasSuffix(method.Descriptor, "Ljava/lang/Integer;)V") {
			parameters, _ := classfile.SplitMethod(method.Descriptor, nil)
			reader := c.Construct(method, at.arguments(c, parameters)...)
			(&task{Tasks: ts}).callMethods(c, reader, class, lifecycles["RecordReader"], at)
		}
	}
}

// writeNamed runs the format of the named output that a task writes to.
func (ts *Tasks) writeNamed(c *call, api *job.API) {
	if ts.configs.Running() == nil || c.ArgType(1) != names.StringType {
		return
	}
	t := &task{Tasks: ts, job: ts.configs.Running()}
	name, known := c.Arg(1).Text()
	for _, output := range t.job.Get(api.NamedOutputs).Split(" ") {
		if known && string(output) != name {
			continue
		}
		for _, p := range t.callKey("format of a named output", api.NamedOutput+output.String()+".format", api.Package+"OutputFormat", "getRecordWriter") {
			maybeIf(!known, p.run)(c, ts.configs.TaskConf(c).Value())
		}
	}
}
