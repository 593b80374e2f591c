package platform

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"sync"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/internal/launcher/hadoop/tool"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// The names under which a snapshot keeps a Hadoop installation. They are part of the file format.
const (
	kind = "hadoop"

	clientPath       = "client"
	scriptAlonePath  = "script-alone"
	scriptAroundPath = "script-around"
	placePrefix      = "place:"
	sharelibPrefix   = "sharelib:"
	toolPrefix       = "tool:"

	layoutDetail  = "layout"
	unsureDetail  = "unsure"
	effectsDetail = "effects"
	envPrefix     = "env:"
)

// Capture describes the platform for [snapshot.Encode], with the Java release that it runs on and
// any Oozie libraries. It takes only the settings that jarscan reads, and URIs lose their user part.
func (p *Platform) Capture(java int, sharelib map[string][]Entry) (*snapshot.Snapshot, error) {
	if p.recorded || p.BuiltIn {
		return nil, fmt.Errorf("a snapshot is taken of an installation, and not of %s", p)
	}
	c, err := p.Conf()
	if err != nil {
		return nil, err
	}
	c = withoutSecrets(c)
	layout, err := json.Marshal(p.layout)
	s := &snapshot.Snapshot{
		Name: kind, Kind: kind, Version: p.Version, Java: java, Settings: usedSettings(c),
		Details:    map[string]string{layoutDetail: string(layout)},
		ClassPaths: map[string][]snapshot.Entry{clientPath: record(p.Client)},
	}
	if p.knowsScripts {
		err = errors.Join(err, p.recordScript(s, p.scripts[0]))
		for _, name := range p.partScripts() {
			err = errors.Join(err, p.recordScript(s, p.siteScript(name)))
		}
	}
	s.Details[unsureDetail] = p.Unsure.Reason
	for name, entries := range sharelib {
		s.ClassPaths[sharelibPrefix+name] = record(entries)
	}
	p.Standard() // these visit each place that a container may use
	p.applicationClassPath(c, YARNKey)
	p.applicationClassPath(c, MapReduceKey)
	for _, setting := range s.Settings {
		p.NodePath(setting.Key, classPathIn(setting.Key, setting.Value))
	}
	for pattern, entries := range p.places.Range {
		s.ClassPaths[placePrefix+pattern.(string)] = record(entries.([]Entry))
	}
	for _, t := range tool.All {
		if t.Module != "" && p.Installed {
			s.ClassPaths[toolPrefix+t.Module] = record(p.ToolPath(t.Module))
		}
	}
	return s, err
}

// scriptPrefix starts the names under which a snapshot keeps what a script does.
func scriptPrefix(script string) string {
	if script == hadoopScript {
		return ""
	}
	return script + ":"
}

func pathPrefix(script, variable string) string {
	if variable == HadoopClassPath {
		return scriptPrefix(script)
	}
	return scriptPrefix(script) + variable + ":"
}

func (p *Platform) recordScript(s *snapshot.Snapshot, read script) error {
	prefix := scriptPrefix(read.name)
	for variable, change := range read.paths {
		s.ClassPaths[pathPrefix(read.name, variable)+scriptAlonePath] = record(change.Alone)
		s.ClassPaths[pathPrefix(read.name, variable)+scriptAroundPath] = record(change.Around)
	}
	for name, value := range read.switches {
		s.Details[prefix+envPrefix+name] = value
	}
	read.Options = p.optionEdits(read)
	text, err := json.Marshal(read.effects)
	s.Details[prefix+unsureDetail] = read.unsure.Reason
	s.Details[prefix+effectsDetail] = string(text)
	return err
}

// optionEdits works out what a script makes of any caller's options, and keeps those that can hold no secret.
func (p *Platform) optionEdits(read script) map[string]edit[string] {
	valueAfter := func(variable, before string) string {
		replaced := map[string]string{}
		for _, name := range optionVariables {
			replaced[name] = ""
		}
		replaced[variable] = before
		value, _ := read.evaluate(replaced).GetWords(variable)
		kept := regexp.MustCompile(launch.LinkingOptions().String() + `|` + regexp.QuoteMeta(mark(variable)))
		if strings.Contains(variable, "HEAPSIZE") {
			kept = regexp.MustCompile(`^(?:\d+[a-zA-Z]{0,2}|` + regexp.QuoteMeta(mark(variable)) + `)\r?$`)
		}
		return strings.Join(kept.FindAllString(value, -1), " ")
	}
	edits := map[string]edit[string]{}
	for variable := range read.Options {
		edits[variable] = edit[string]{valueAfter(variable, ""), valueAfter(variable, mark(variable))}
	}
	return edits
}

func record(entries []Entry) []snapshot.Entry {
	recorded := make([]snapshot.Entry, len(entries))
	for i, entry := range entries {
		recorded[i] = snapshot.Entry{Path: entry.Path, Why: entry.Why, Kind: string(entry.Kind), Wildcard: entry.Wildcard, Source: entry.Source}
		if input, named := errors.AsType[*jarscan.InputError](entry.Err); named {
			entry.Err = input.Err
		}
		if entry.Err != nil {
			recorded[i].Problem = entry.Err.Error()
		}
	}
	return recorded
}

// clusterKeys are those that jarscan reads beside a job's own: how to reach the file systems, and
// what containers get.
var clusterKeys = texts.LazyPattern(`^(?:fs\.defaultFS|fs\.(?:AbstractFileSystem\.)?[\w-]+\.impl` +
	`|fs\.viewfs\.(?:mounttable\..*|ignore\.port\.in\.mount\.table\.name)` +
	`|hadoop\.security\.authentication|hadoop\.rpc\.protection|hadoop\.tmp\.dir|avro\.reflect\.pkgs` +
	`|dfs\.(?:nameservices|ha\.namenodes\..*|namenode\.rpc-address.*|namenode\.kerberos\.principal(?:\.pattern)?` +
	`|client\.use\.datanode\.hostname|data\.transfer\.protection|encrypt\.data\.transfer` +
	`|user\.home\.dir\.prefix)` +
	`|yarn\.(?:application\.classpath|resourcemanager\.address|resourcemanager\.hostname` +
	`|nodemanager\.(?:env-whitelist|aux-services)|app\.mapreduce\.am\.(?:staging-dir|resource\.mb))` +
	`|` + environmentKeys + `\.(?:HADOOP_[A-Z]+_HOME|JAVA_HOME|CLASSPATH)` +
	`|mapreduce\.(?:jvm\.add-opens-as-default|job\.heap\.memory-mb\.ratio|job\.jar\.unpack\.pattern|client\.libjars\.wildcard|job\.ubertask\.max\w+))$`)

const environmentKeys = `(?:(?:yarn\.app\.)?mapred(?:uce)?\..*\.env|yarn\.nodemanager\.admin-env)`

// A partlyUsed setting may hold any secret, so only some parts of its value get through.
type partlyUsed struct {
	key, part *regexp.Regexp
	separator string
}

// Of a container's environment, jarscan reads where Hadoop, Java and further classes are.
var partlyUsedSettings = sync.OnceValue(func() []partlyUsed {
	return []partlyUsed{
		{regexp.MustCompile(`^` + environmentKeys + `$`), regexp.MustCompile(`\b(?:HADOOP_[A-Z]+_HOME|JAVA_HOME|CLASSPATH)=[^,\s]*`), ","},
		{
			regexp.MustCompile(`^(?:mapred(?:uce)?\..*\.java\.opts|yarn\.app\.mapreduce\.am\.(?:admin-)?command-opts)$`),
			launch.LinkingOptions(),
			" ",
		},
	}
})

// classPathIn is the CLASSPATH that a setting gives to containers, if it does.
func classPathIn(key, value string) string {
	if strings.HasSuffix(key, "env."+wholeClassPath) {
		return value
	}
	return conf.Assignments(value)[wholeClassPath]
}

func isUsed(key string) bool {
	family, _, _ := strings.Cut(key, ".")
	ofJobs := slices.Contains([]string{"mapreduce", "mapred", "io", "avro", "parquet", "tmpjars", "tmpfiles", "tmparchives"}, family)
	return ofJobs && request.Harmless(key) || clusterKeys().MatchString(key)
}

// usedSettings expands each value, since the keys that it refers to may be left behind.
func usedSettings(c *conf.Configuration) []snapshot.Setting {
	var settings []snapshot.Setting
	for _, p := range c.Properties() {
		key := conf.Canonical(p.Key)
		value, _ := c.Get(key)
		used := isUsed(key)
		for _, partly := range partlyUsedSettings() {
			if partly.key.MatchString(key) {
				value = strings.Join(partly.part.FindAllString(value, -1), partly.separator)
				used = true
			}
		}
		if used && value != request.Hidden {
			settings = append(settings, snapshot.Setting{
				Key: p.Key, Value: request.Redact(value), Final: p.Final, File: p.Origin.File, Line: p.Origin.Line,
			})
		}
	}
	return settings
}
