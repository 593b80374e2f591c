// Package pig checks Pig scripts: their parameters, the jars that they register, and their functions.
//
// [Launcher] reads the pig command, and [Run] serves a host such as Oozie. Package piglatin reads each statement.
// As in Pig's batch mode, session.go gathers relations until it needs their plan, and plan.go then loads their
// functions, and runs those that a STORE or a DUMP depends on.
package pig

import (
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/harmless"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/propfile"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

const (
	pigPackage   = "org/apache/pig/"
	pathVariable = "PIG_CLASSPATH"
)

// Launcher describes the pig command.
var Launcher = launch.Define(launch.Launcher{
	Commands:           []string{"pig"},
	Claims:             func(r *request.Request) bool { return r.CommandName() == "pig" },
	Open:               open,
	ClassPathVariables: []string{pathVariable},
	HarmlessKeys:       harmless.Keys{Exact: []string{jarsKey, jarURIsKey, importsKey}},
})

// Tool describes Pig.
var Tool = &script.Tool{Name: "Pig", Packages: []string{pigPackage}, Marker: pigPackage + "EvalFunc", Bundled: isBuiltin, AddJar: "REGISTER"}

// open reads a command. An error means wrong usage.
func open(r *request.Request) (engine.Launch, error) {
	line, err := ParseCommandLine(r.Words[1:])
	if err != nil {
		return nil, err
	}
	cmd, err := script.OpenCommand(r, Tool, "PIG_HOME", "pig*.jar")
	if err != nil {
		return nil, err
	}
	confDir := cmd.ConfDir("PIG_CONF_DIR")
	cmd.Source(confDir, "pig-env.sh", pathVariable)
	layOut(cmd, confDir)
	if cmd.AllowForHBase(); line.usesHCatalog && cmd.Unseen == nil {
		cmd.Unseen = &script.Unseen{Cause: "the jars that -useHCatalog adds are not read", Fix: "put them on " + pathVariable, IsStock: true}
	}
	for word := range strings.FieldsSeq(cmd.Getenv("PIG_OPTS")) {
		if key, value, _ := strings.Cut(word, "="); strings.HasPrefix(key, "-D") {
			line.Settings = slices.Insert(line.Settings, 0, conf.Property{Key: key[2:], Value: value})
		}
	}
	for _, file := range slices.Concat(script.Matches(confDir, "pig.properties"), script.Matches(r.Getenv("HOME"), ".pigrc")) {
		data, err := smallfile.Read(file)
		if err == nil {
			err = addProperties(cmd.Settings, data)
		}
		if err != nil {
			cmd.Drafts = append(cmd.Drafts, hadoop.BrokenConfiguration(file, err))
		}
	}
	line.bootFiles = script.Matches(r.Getenv("HOME"), ".pigbootup")
	cmd.Script = func(s *script.Session) { Run(s, line) }
	return cmd, nil
}

// layOut builds the class path as bin/pig does, which hands its own to the hadoop script.
func layOut(cmd *script.Command, confDir string) {
	core := script.Matches(cmd.Home, "pig*-core-h[23].jar")
	if core == nil {
		core = script.Matches(cmd.Home, "pig*.jar")
	}
	own := cmd.Path("in Pig's installation", true, slices.Concat(script.Matches(cmd.Home, "lib/*.jar"), script.Matches(cmd.Home, "lib/h2/*.jar"), core)...)
	given := cmd.Path("on "+pathVariable, false, launch.SplitPath(cmd.Getenv(pathVariable))...)
	provided, users := cmd.HadoopPaths()
	pigs := slices.Concat(cmd.Path("Pig's configuration", true, confDir), given, own, users)
	shipped := slices.DeleteFunc(slices.Clone(own), func(e link.Entry) bool {
		return !texts.HasAnyPrefix(filepath.Base(e.Source.Path), "pig-", "pig.", "antlr-runtime", "automaton", "joda-time")
	})
	if cmd.Getenv("HADOOP_USER_CLASSPATH_FIRST") != "" {
		cmd.LayOut(slices.Concat(pigs, provided), shipped)
	} else {
		cmd.LayOut(slices.Concat(provided, pigs), shipped)
	}
}

func addProperties(settings *conf.Configuration, text string) error {
	entries, err := propfile.Parse(text)
	for _, entry := range entries {
		settings.Set(entry.Key, entry.Value, conf.Origin{})
	}
	return err
}
