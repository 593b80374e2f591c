package hive

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
)

// RunBeeline does as beeline with some arguments. Only its scripts are on this side: the server has the jars and the classes.
func RunBeeline(on *script.Session, arguments []string) {
	s := newSession(on)
	s.onServer = true
	line := parseBeeline(arguments)
	if slices.ContainsFunc(arguments, hasComputedURL) {
		s.unread.Variables = "the part of the URL that is not known"
	}
	s.takeOptions(line)
	s.runScripts(line)
}

func hasComputedURL(word string) bool {
	return word == texts.Unresolved || strings.HasPrefix(word, "jdbc:") && strings.HasSuffix(word, texts.Unresolved)
}

// parseBeeline keeps the options that beeline shares with Hive's shell, and the variables in its URL.
func parseBeeline(words []string) (line sqltext.CommandLine) {
	for previous := ""; len(words) > 0; {
		name, value, isJoined := strings.Cut(strings.TrimLeft(words[0], "-"), "=")
		isOption := strings.HasPrefix(words[0], "-")
		if !isOption && (previous == "e" || previous == "i") { // these two take several values
			name, value, isJoined, isOption = previous, words[0], true, true
		}
		words, previous = words[1:], name
		hasValue := len(words) > 0 && (name != "p" || !strings.HasPrefix(words[0], "-")) // -p alone asks for the password
		if isOption && !isJoined && hasValue && slices.Contains(strings.Fields("e f i u n p w d a hivevar hiveconf define database"), name) {
			value, words = words[0], words[1:]
		}
		switch {
		case !isOption:
		case name == "e":
			line.Text, line.HasText = line.Text+value+"\n;", true
		case name == "f":
			line.Script = value
		case name == "i":
			line.InitScripts = append(line.InitScripts, value)
		case name == "force" && value != "false":
			line.Settings = append(line.Settings, sqltext.Option{Key: ignoreKey, Value: "true"})
		case name == "hiveconf":
			line.Settings = append(line.Settings, pairs(value)...)
		case name == "hivevar", name == "define":
			line.Variables = append(line.Variables, pairs(value)...)
		case name == "u":
			settings, variables := parseURL(value)
			line.Settings, line.Variables = append(line.Settings, settings...), append(line.Variables, variables...)
		}
	}
	return line
}

// parseURL reads what follows the database in jdbc:hive2://host/database?key=value;...#name=value;...
func parseURL(url string) (settings, variables []sqltext.Option) {
	url, fragment, _ := strings.Cut(url, "#")
	_, query, _ := strings.Cut(url, "?")
	return pairs(texts.Items(query, ";", strings.TrimSpace)...), pairs(texts.Items(fragment, ";", strings.TrimSpace)...)
}

// connect gives the statements that do as the URL of !connect.
func connect(arguments string) (statements string) {
	url, _, _ := strings.Cut(strings.TrimSpace(arguments), " ")
	settings, variables := parseURL(strings.Trim(url, `"'`))
	for _, setting := range settings {
		statements += "SET " + setting.Key + "=" + setting.Value + ";"
	}
	for _, variable := range variables {
		statements += "SET hivevar:" + variable.Key + "=" + variable.Value + ";"
	}
	return statements
}

func pairs(words ...string) (options []sqltext.Option) {
	for _, word := range words {
		key, value, _ := strings.Cut(word, "=")
		options = append(options, sqltext.Option{Key: key, Value: value})
	}
	return options
}

var beelineCommand = texts.LazyPattern(`(?m)^[ \t]*!([a-z]+)([^\r\n]*)`)

// endCommands turns beeline's own commands, which end with their lines, into statements of Hive's shell.
func endCommands(text string) string {
	return beelineCommand().ReplaceAllStringFunc(text, func(line string) string {
		switch parts := beelineCommand().FindStringSubmatch(line); parts[1] {
		case "run":
			return "source" + parts[2] + ";"
		case "connect":
			return connect(parts[2])
		case "quit", "q", "exit":
			return "exit;"
		case "sh":
			return "!sh;"
		}
		return ""
	})
}

const (
	serverUnseen = "a HiveServer2 loads it, and that server's class path is not known"
	serverFix    = "check the script with hive -f, against a copy of the server's installation"
)

// addOnServer can tell only that a jar is absent from a file system that both sides see.
func (s *session) addOnServer(name string) {
	if s.IsComputed("jar's name", name) {
		return
	}
	if strings.Contains(name, ":/") && !texts.HasAnyPrefix(name, "file:", "ivy:") {
		s.Need(name)
	}
	s.GiveUp(name, serverUnseen, serverFix)
}

func (s *session) nameToServer(class string) {
	name := classfile.InternalName(class)
	isEverywhere := Tool.Bundled(name) || s.Cluster.Runtime.API.HasClass(name) || slices.Contains(hadoopsFormats, class)
	if !isEverywhere && !s.IsComputed("class", class) {
		s.GiveUp(class, serverUnseen, serverFix)
	}
}

var hadoopsFormats = []string{"org.apache.hadoop.mapred.TextInputFormat", "org.apache.hadoop.mapred.SequenceFileInputFormat"}
