package spark

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/engine"
)

// checkShell says what is not read of a session of pyspark or spark-shell.
func (b *builder) checkShell() {
	s := b.submission
	hasFiles := false
	for i, word := range s.arguments {
		switch {
		case s.shell == pythonShell && strings.HasSuffix(word, ".py"):
			b.refuse(word, "pyspark runs no script", "give it to spark-submit")
		case s.shell == scalaShell && i > 0 && slices.Contains([]string{"-i", "-I"}, s.arguments[i-1]):
			hasFiles = true
			b.reportUnreadLanguage(word, "Scala source")
		}
	}
	if !hasFiles {
		b.report(engine.Draft{
			Rule: uncheckedLanguage, Certainty: engine.Noteworthy, Subject: s.shell,
			Statement: "what is typed or piped into " + s.shell + " was not checked", Detail: onlyJars,
		}, driverName)
	}
}

const onlyJars = "only its jars, and the classes that its settings name, were checked"

func (b *builder) reportUnreadLanguage(file, language string) {
	b.report(engine.Draft{
		Rule: uncheckedLanguage, Certainty: engine.Possible, Subject: file, Incomplete: true,
		Statement: "the code of " + file + " was not checked", Detail: language + " is not read; " + onlyJars,
	}, driverName)
}

// startShell makes the session that a shell offers, which supports Hive unless a setting says otherwise.
func startShell(c *call, s *session) {
	if key := sqlPrefix + "catalogImplementation"; s.settings.get(key) == "" {
		s.set(c, key, "hive")
	}
	s.startSession(c)
}
