// Package hive checks the scripts that Hive's shell runs, and those that beeline sends to a HiveServer2.
//
// [Launcher] reads the two commands, and [Run] and [RunBeeline] serve a host such as Oozie. Package sqltext reads
// each statement, and session.go does what it does with jars, variables and classes. The metastore is not seen, so
// nothing is known of the tables and permanent functions that other scripts have made.
package hive

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/harmless"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/hadoop/platform"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

const (
	homeVariable = "HIVE_HOME"
	auxVariable  = "HIVE_AUX_JARS_PATH"
	pathVariable = "HIVE_CLASSPATH"
	hivePackage  = "org/apache/hadoop/hive/"
)

// Launcher describes hive and beeline.
var Launcher = launch.Define(launch.Launcher{
	Commands:           []string{"hive", "beeline"},
	Claims:             func(r *request.Request) bool { return r.CommandName() == "hive" || r.CommandName() == "beeline" },
	Open:               open,
	ClassPathVariables: []string{auxVariable, pathVariable},
	HarmlessKeys:       harmless.Keys{Exact: []string{auxJarsKey, reloadableKey, engineKey}},
})

// Tool describes Hive.
var Tool = &script.Tool{
	Name: "Hive", Packages: []string{hivePackage, "org/apache/hive/"}, Marker: hivePackage + "ql/exec/UDF", AddJar: "ADD JAR",
	Bundled: func(class string) bool {
		name, isHives := strings.CutPrefix(class, hivePackage)
		return isHives && slices.Contains(bundled, name)
	},
}

// bundled are the SerDes and formats that every Hive since 1.0 has in hive-exec.
var bundled = strings.Fields(`
	serde2/lazy/LazySimpleSerDe serde2/OpenCSVSerde serde2/RegexSerDe serde2/avro/AvroSerDe
	serde2/columnar/ColumnarSerDe serde2/columnar/LazyBinaryColumnarSerDe serde2/lazybinary/LazyBinarySerDe
	ql/io/HiveIgnoreKeyTextOutputFormat ql/io/HiveSequenceFileOutputFormat ql/io/RCFileInputFormat ql/io/RCFileOutputFormat
	ql/io/HiveInputFormat ql/io/CombineHiveInputFormat
	ql/io/avro/AvroContainerInputFormat ql/io/avro/AvroContainerOutputFormat
	ql/io/orc/OrcSerde ql/io/orc/OrcInputFormat ql/io/orc/OrcOutputFormat
	ql/io/parquet/serde/ParquetHiveSerDe ql/io/parquet/MapredParquetInputFormat ql/io/parquet/MapredParquetOutputFormat`)

// open reads a command. An error means wrong usage.
func open(r *request.Request) (engine.Launch, error) {
	own, words := cutScriptOptions(r.Words[1:])
	service := own["--service"]
	if service != "" && service != "cli" && service != "beeline" {
		return nil, fmt.Errorf("of Hive's services, only cli and beeline can be checked, and not %s", service)
	}
	isBeeline := r.CommandName() == "beeline" || service == "beeline"
	line, err := sqltext.ParseCommandLine(words)
	if err != nil && !isBeeline {
		return nil, fmt.Errorf("hive would stop at its options: %w", err)
	}
	cmd, err := script.OpenCommand(r, Tool, homeVariable, "lib/hive-exec*.jar")
	if err != nil {
		return nil, err
	}
	confDir := cmd.ConfDir("HIVE_CONF_DIR")
	if given := own["--config"]; given != "" {
		confDir = r.Path(given)
	}
	cmd.Source(confDir, "hive-env.sh", auxVariable, pathVariable, platform.HadoopClassPath)
	if isBeeline || cmd.Getenv("USE_BEELINE_FOR_HIVE_CLI") == "true" {
		cmd.LayOut(nil, nil)
		cmd.Described = "a HiveServer2 whose classes are not known"
		cmd.Script = func(s *script.Session) { RunBeeline(s, words) }
		return cmd, nil
	}
	layOut(cmd, confDir, own["--auxpath"])
	if len(line.InitScripts) == 0 {
		line.InitScripts = slices.Concat(script.Matches(cmd.Home, "bin/.hiverc"), script.Matches(confDir, ".hiverc"), script.Matches(r.Getenv("HOME"), ".hiverc"))
	}
	cmd.Script = func(s *script.Session) { Run(s, line) }
	return cmd, nil
}

// cutScriptOptions takes out the options that bin/hive reads itself, wherever they stand.
func cutScriptOptions(words []string) (own map[string]string, rest []string) {
	own = map[string]string{}
	for i := 0; i < len(words); i++ {
		switch word := words[i]; {
		case slices.Contains([]string{"--service", "--config", "--auxpath"}, word) && i+1 < len(words):
			own[word] = words[i+1]
			i++
		case word != "--skiphbasecp" && word != "--skiphadoopversion":
			rest = append(rest, word)
		}
	}
	return own, rest
}

// layOut builds the class path as bin/hive does, which puts Hadoop's last.
func layOut(cmd *script.Command, confDir, auxPath string) {
	if auxPath == "" {
		auxPath = cmd.Getenv(auxVariable)
	}
	var auxFiles []string
	for _, name := range strings.FieldsFunc(strings.ReplaceAll(auxPath, "file://", ""), func(r rune) bool { return r == ',' || r == ':' }) {
		if jars := script.Matches(cmd.Request.Path(name), "*.jar"); jars != nil {
			auxFiles = append(auxFiles, jars...)
		} else {
			auxFiles = append(auxFiles, name)
		}
	}
	aux := slices.Concat(cmd.Path("in "+auxVariable, false, auxFiles...), cmd.Path("in Hive's auxlib", false, script.Matches(cmd.Home, "auxlib/*.jar")...))
	own := cmd.Path("in Hive's lib", true, append([]string{confDir}, script.Matches(cmd.Home, "lib/*.jar")...)...)
	provided, users := cmd.HadoopPaths()
	entries := slices.Concat(own, aux, users, cmd.Path("on "+pathVariable, false, launch.SplitPath(cmd.Getenv(pathVariable))...), provided)
	jobJar := slices.DeleteFunc(slices.Clone(own), func(e link.Entry) bool { return !strings.HasPrefix(filepath.Base(e.Source.Path), "hive-exec") })
	cmd.LayOut(entries, append(jobJar, aux...))
	cmd.AllowForHBase()
	for _, site := range script.Matches(confDir, "hive-site.xml") {
		properties, err := cmd.Cluster.Platform.ParseFile(site)
		if cmd.Settings.Add(properties); err != nil {
			cmd.Drafts = append(cmd.Drafts, hadoop.BrokenConfiguration(site, err))
		}
	}
}
