package spark

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/scriptfile"
	"jarscan/resolve/internal/sqltext"
	"jarscan/resolve/internal/texts"
)

// A sqlScripts runs the statements that spark-sql is given.
type sqlScripts struct {
	*session
	files     scriptfile.Reader
	hasExited bool
}

// runSQLShell does as spark-sql.
func (b *builder) runSQLShell(c *call, s *session) {
	line, err := sqltext.ParseCommandLine(b.submission.arguments)
	if err != nil {
		b.refused = true
		b.report(engine.Draft{
			Rule: refusedSubmission, Certainty: engine.Certain, Subject: sqlShell, Who: sqlShell, Outcome: "stop at its options", Detail: err.Error(),
		}, driverName)
		return
	}
	s.queries.isStrict = true
	shell := &sqlScripts{session: s}
	shell.start(c, line)
	for _, name := range line.InitScripts {
		shell.runFile(c, name, false)
	}
	if len(line.InitScripts) == 0 {
		shell.runStartupFiles(c)
	}
	switch {
	case line.HasText:
		shell.runScript(c, "-e", line.Text, false)
	case line.Script != "":
		shell.runFile(c, line.Script, false)
	case !shell.hasExited:
		shell.giveUp(c, "standard input", "with neither -f nor -e, spark-sql reads its statements from there", "give the script with -f")
	}
}

func (s *sqlScripts) start(c *call, line sqltext.CommandLine) {
	atOption := func(option string, body func()) { engine.AtLine(c, finding.Step{Where: option}, body) }
	if s.setting(hiveKey) == "" {
		s.set(c, hiveKey, "hive")
	}
	for _, setting := range line.Settings {
		atOption("--hiveconf", func() { s.setVariable(c, setting.Key, setting.Value) })
	}
	s.startSession(c)
	for _, variable := range line.Variables {
		atOption("--hivevar", func() { s.setVariable(c, variable.Key, variable.Value) })
	}
	const auxJarsKey = "hive.aux.jars.path"
	atOption(auxJarsKey, func() { s.addSQLJars(c, texts.Items(s.hadoopSetting(auxJarsKey), ",", strings.TrimSpace)) })
	if line.Database != "" {
		atOption("--database", func() { s.runSQL(c, "USE "+line.Database) })
	}
}

// runStartupFiles runs each .hiverc that there is.
func (s *sqlScripts) runStartupFiles(c *call) {
	for _, place := range []struct{ variable, folder string }{{"HIVE_HOME", "bin"}, {"HIVE_CONF_DIR", ""}, {"HOME", ""}} {
		if home := s.builder.getenv(place.variable); home != "" {
			name := filepath.Join(home, place.folder, ".hiverc")
			if _, err := s.builder.locate(name).Stat(); err == nil {
				s.runFile(c, name, false)
			}
		}
	}
}

// runFile runs a script. spark-sql survives the failure of one that is sourced.
func (s *sqlScripts) runFile(c *call, name string, isSourced bool) {
	if s.hasExited {
		return
	}
	text, err := s.files.Read(s.builder.locate(name))
	s.hasExited = errors.Is(err, scriptfile.ErrTooMany)
	misread := func(cause, fix string) {
		draft := engine.Draft{
			Rule: misreadSQL, Certainty: engine.Certain, Subject: name, Who: sqlShell, Outcome: "not run " + name,
			Detail: cause, Fixes: []finding.Fix{{Action: fix}},
		}
		if isSourced {
			draft.Certainty, draft.Detail = engine.Possible, cause+"; it is sourced at "+placeOf(c)+", and spark-sql goes on without it"
		}
		s.reportSQL(c, draft)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		misread("it does not exist", "correct the path, which starts from the working folder")
	case err != nil:
		s.giveUp(c, name, err.Error(), "check a copy that can be read, with --map if it is not on this machine")
	case scriptfile.IsWide(text):
		misread("it is saved as UTF-16, or is no text", scriptfile.Resave)
	default:
		if scriptfile.HasMark(text) {
			misread("it starts with a byte order mark, which is a syntax error to Spark", scriptfile.Resave)
		}
		s.runScript(c, name, text, isSourced)
	}
}

func (s *sqlScripts) giveUp(c *call, name, cause, fix string) {
	s.reportSQL(c, engine.Draft{
		Rule: uncheckedSQL, Certainty: engine.Possible, Subject: name, Incomplete: true,
		Statement: "the SQL in " + name + " was not checked", Detail: cause, Fixes: []finding.Fix{{Action: fix}},
	})
}

func (s *sqlScripts) runScript(c *call, name, text string, isSourced bool) {
	pieces := sqltext.Split(text)
	for i, piece := range pieces {
		if s.hasExited {
			return
		}
		// The last statement alone gives the exit code.
		isSurvived := isSourced || i < len(pieces)-1 && strings.EqualFold(s.hadoopSetting("hive.cli.errors.ignore"), "true")
		engine.AtLine(c, finding.Step{Where: "SQL", File: name, Line: piece.Line}, func() {
			if piece.Unclosed {
				s.giveUp(c, placeOf(c), "a quote or a comment there is never closed", "close it")
			} else {
				s.runPiece(c, piece.Text, isSurvived)
			}
		})
	}
}

func (s *sqlScripts) runPiece(c *call, text string, isSurvived bool) {
	statement := sqltext.Parse(sqltext.Substitute(text, s.variable))
	run := func() {
		if rows := s.runStatement(c, statement); statement.Kind == sqltext.Query {
			s.act(c, rows)
		}
	}
	switch s.changeSession(c, statement); {
	case statement.Kind == sqltext.Exit:
		s.hasExited = true
	case statement.Kind == sqltext.Source:
		name := sqltext.Parse(text).Script // Spark fills in no variable here
		s.files.Nested(func() { c.Step("sources "+name, func() { s.runFile(c, name, true) }) })
	case isSurvived:
		survived := &engine.Condition{Step: engine.CallSite(c), Clause: "the job needs the statement at " + placeOf(c) + ", without which spark-sql goes on"}
		survived.Action = "may fail and not end the run"
		engine.OnCondition(c, survived, run)
	default:
		run()
	}
}
