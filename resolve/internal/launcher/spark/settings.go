package spark

import (
	"errors"
	"io/fs"
	"maps"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/propfile"
	"jarscan/resolve/internal/smallfile"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// A setting is a value, and what set it.
type setting struct {
	value string
	// from is an option, a file or a method.
	from finding.Step
}

type settings map[string]setting

// keyPrefix starts each key that spark-submit hands on.
const keyPrefix = "spark."

// unresolved stands in a value for a part that could not be worked out. Oozie's expressions use the same mark.
const unresolved = texts.Unresolved

// isUnresolved reports whether spark-submit may get another text than this one.
func (l *command) isUnresolved(value string) bool {
	return strings.Contains(value, unresolved) || l.host != nil && strings.Contains(value, "$")
}

// isLiteral reports whether a value stays as it is once Spark has started, and fills in ${name} and {{name}}.
func (l *command) isLiteral(value string) bool {
	return !l.isUnresolved(value) && !strings.Contains(value, "${") && !strings.Contains(value, "{{")
}

func (s settings) get(key string) string { return strings.TrimSpace(s[key].value) }

func (s settings) isTrue(key string) bool { return strings.EqualFold(s.get(key), "true") }

func (s settings) list(keys ...string) (items []string) {
	for _, key := range keys {
		items = append(items, texts.Items(s[key].value, ",", strings.TrimSpace)...)
	}
	return items
}

// origin is that of the items of a setting: the option that stands for it, if that was used.
func (s settings) origin(key string) link.Origin {
	if from := s[key].from.Where; optionKeys[from] == key {
		return link.Origin{Why: "in " + from}
	}
	return link.Origin{Why: "in " + key}
}

// isLocal reports whether tasks run in the driver's JVM. That is Spark's default.
func (s settings) isLocal() bool {
	master := s.get(masterKey)
	return master == "" || master == "local" || strings.HasPrefix(master, "local[")
}

// isOnThisMachine is [settings.isLocal], or local-cluster with its separate executors.
func (s settings) isOnThisMachine() bool {
	return s.isLocal() || strings.HasPrefix(s.get(masterKey), "local")
}

func (s settings) isOnYARN() bool { return strings.HasPrefix(s.get(masterKey), "yarn") }

func (s settings) isOnKubernetes() bool { return strings.HasPrefix(s.get(masterKey), "k8s") }

func (s settings) isStandalone() bool { return strings.HasPrefix(s.get(masterKey), "spark:") }

// isClusterMode reports whether the driver runs on the cluster too.
func (s settings) isClusterMode() bool {
	return !s.isLocal() && (s.get(deployModeKey) == "cluster" || s.get(masterKey) == "yarn-cluster")
}

// isUserFirst reports whether a process's user loader goes before its parent.
func (s settings) isUserFirst(process string) bool {
	key := keyOf(process, userPathIsFirst)
	if s.get(key) == "" && process == executorName {
		key = keyOf("files", userPathIsFirst) // its old name
	}
	return s.isTrue(key)
}

// readSettings applies Spark's order: an option of its own, then --conf, then a file, then the environment.
func (b *builder) readSettings() {
	s := b.submission
	b.settings = settings{}
	for key, variable := range map[string]string{masterKey: masterVariable, deployModeKey: modeVariable} {
		if value := b.getenv(variable); value != "" {
			b.settings[key] = setting{value, finding.Step{Where: variable}}
		}
	}
	_, hasFile := s.last("--properties-file")
	if _, keepsDefaults := s.last("--load-spark-defaults"); b.spark != nil && (!hasFile || keepsDefaults) {
		maps.Copy(b.settings, b.spark.defaults)
		if err := b.spark.defaultsError; err != nil {
			b.reportUnread(b.spark.defaultsFile, err)
		}
	}
	for _, name := range []string{"--properties-file", "--extra-properties-file"} {
		if path, given := s.last(name); given {
			b.applyFile(name, path)
		}
	}
	for _, dedicated := range []bool{false, true} {
		for _, o := range s.options {
			if key, value := o.setting(); key != "" && dedicated == (optionKeys[o.name] != "") {
				b.apply(key, setting{value, finding.Step{Where: o.name}})
			}
		}
	}
	b.reportLateOptions()
	b.reportMisreadKeys()
	maps.DeleteFunc(b.settings, func(key string, _ setting) bool { return !strings.HasPrefix(key, keyPrefix) })
}

func (b *builder) applyFile(option, path string) {
	read, err := readProperties(b.request.Path(path))
	switch {
	case err == nil:
		maps.Copy(b.settings, read)
	case errors.Is(err, fs.ErrNotExist) && b.host == nil:
		b.refuse(path, "it is the "+option+", and does not exist", "correct the path")
	case errors.Is(err, smallfile.ErrIrregular) && b.host == nil:
		b.refuse(path, "it is the "+option+", and is not a regular file", "save the settings in a file")
	default:
		b.reportUnread(path, err)
	}
}

func (b *builder) reportUnread(path string, err error) {
	if _, isMalformed := errors.AsType[*propfile.EscapeError](err); isMalformed && b.host == nil {
		b.refuse(path, err.Error(), "correct that line")
	} else {
		b.report(unreadSettings(path, err))
	}
}

func unreadSettings(path string, cause error) engine.Draft {
	return unchecked(path, "the settings in "+path+" were not read", cause.Error())
}

// apply sets a key, and warns if that loses part of a list: Spark never merges two.
func (b *builder) apply(key string, newer setting) {
	older := b.settings[key]
	was := b.settings.list(key)
	b.settings[key] = newer
	kept := slices.Sorted(slices.Values(b.settings.list(key)))
	lost := slices.DeleteFunc(was, func(item string) bool {
		_, isKept := slices.BinarySearch(kept, item)
		return isKept
	})
	if len(lost) > 0 && (key == jarsKey || key == packagesKey) {
		b.report(engine.Draft{
			Rule: lostSubmitOption, Certainty: engine.Possible, Subject: newer.from.Where,
			Statement: newer.from.Where + " replaces the " + key + " of an earlier " + older.from.Where + ", which loses " + texts.And(lost),
			Detail:    "spark-submit never merges two lists",
			Fixes:     []finding.Fix{{Action: "give one list, with commas and no spaces"}},
		})
	}
}

func (b *builder) reportLateOptions() {
	for _, o := range b.submission.lateOptions() {
		if !slices.Contains(b.submission.options, o) {
			b.report(engine.Draft{
				Rule: lostSubmitOption, Certainty: engine.Possible, Subject: o.name,
				Statement: o.name + " comes after " + request.Redact(b.submission.resource) + ", so it is the application's argument and not an option",
				Detail:    "spark-submit reads options only up to the application jar",
			})
		}
	}
}
