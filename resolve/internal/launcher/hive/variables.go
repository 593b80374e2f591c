package hive

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
)

// A hook is a setting that names classes.
type hook struct {
	classes string
	setAt   finding.Step
}

// hookKeys are the settings whose classes Hive loads for each statement that it compiles.
var hookKeys = []string{"hive.exec.driver.run.hooks", "hive.semantic.analyzer.hook", "hive.exec.pre.hooks", "hive.exec.post.hooks"}

func (s *session) set(key, value string) {
	if !texts.HasAnyPrefix(key, "hivevar:", "system:", "env:", "metaconf:") {
		key = strings.TrimPrefix(key, "hiveconf:")
		s.Set(key, value)
		if slices.Contains(hookKeys, key) {
			s.hooks[key] = hook{value, s.Line()}
		}
		key = "hiveconf:" + key
	}
	s.variables[key] = value
}

// variable gives the value of ${space:name}. One that may be set out of sight is found, with an unresolved value.
func (s *session) variable(space, name string) (value string, found bool) {
	if space == "" {
		space = "hivevar"
	}
	if value, found = s.variables[space+":"+name]; found {
		return value, true
	}
	switch {
	case space == "hivevar":
		_, found = s.variables["hivevar:"+texts.Unresolved]
		return texts.Unresolved, found
	case space == "hiveconf" && !s.onServer:
		if value, found = s.Settings.Get(name); found || s.Unseen == nil && !strings.Contains(name, ".") {
			return value, found
		}
	case space == "env" && s.Getenv != nil && !s.onServer:
		value = s.Getenv(name)
	case space == "system" && !s.onServer:
		value = s.Options.Properties[name]
	}
	if value == "" {
		value = texts.Unresolved
	}
	return value, true
}

// parse fills in a statement's variables, and reads it. It is not sound if Hive stops at one that is undefined.
func (s *session) parse(text string) (statement sqltext.Statement, isSound bool) {
	var undefined []string
	statement = sqltext.Parse(sqltext.Substitute(text, func(space, name string) (string, bool) {
		value, found := s.variable(space, name)
		if !found && len(undefined) < maxUndefined {
			undefined = texts.AppendNew(undefined, strings.TrimPrefix(space+":"+name, ":"))
		}
		return value, found
	}))
	if statement.Kind == sqltext.Set || statement.Kind == sqltext.Shell {
		return statement, true // what reads a setting, or the shell, may fill it in
	}
	isSound = true
	for _, name := range undefined {
		cause := "nothing gives it a value, so Hive leaves ${" + name + "} in the statement"
		if _, isSetting := s.variables["hiveconf:"+name]; isSetting {
			cause += "; SET and --hiveconf make ${hiveconf:" + name + "}"
		}
		switch inCode, inQuotes := sqltext.Mentions(text, "${"+name+"}"); {
		case inCode, inQuotes && namesComputedCode(statement):
			s.RefuseUndefined(name, cause, "")
			isSound = false
		case inQuotes:
			s.Warn(script.UndefinedParameter, name, "the variable "+name+" is undefined", cause+", as a part of a string")
		}
	}
	return statement, isSound
}

// maxUndefined bounds the variables that are reported for one statement.
const maxUndefined = 20

// namesComputedCode reports whether a jar or a class of a statement has a part that is not known.
func namesComputedCode(statement sqltext.Statement) bool {
	names := append([]string{statement.Class}, statement.Jars...)
	for _, t := range statement.Tables {
		names = append(names, t.SerDe, t.InputFormat, t.OutputFormat, t.Handler)
	}
	return !texts.IsKnown(strings.Join(names, ""))
}
