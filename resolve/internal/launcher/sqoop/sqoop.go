// Package sqoop checks the command of Oozie's sqoop action: its option files, its jars, its connection manager and
// its JDBC driver. It follows Sqoop 1.4.7. The record class that Sqoop generates is not looked into.
package sqoop

import (
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/script"
	"jarscan/resolve/internal/texts"
)

const managerPackage = "org/apache/sqoop/manager/"

// Tool describes Sqoop.
var Tool = &script.Tool{
	Name: "Sqoop", Packages: []string{"org/apache/sqoop/", "com/cloudera/sqoop/"}, Marker: managerPackage + "ConnManager",
	Bundled: func(class string) bool { return class == managerPackage+"GenericJdbcManager" },
}

// drivers has the class that Sqoop's own manager loads for each kind of URL.
var drivers = map[string]string{
	"jdbc:mysql:":      "com.mysql.jdbc.Driver",
	"jdbc:postgresql:": "org.postgresql.Driver",
	"jdbc:oracle:":     "oracle.jdbc.OracleDriver",
	"jdbc:sqlserver:":  "com.microsoft.sqlserver.jdbc.SQLServerDriver",
	"jdbc:db2:":        "com.ibm.db2.jcc.DB2Driver",
	"jdbc:netezza:":    "org.netezza.Driver",
	"jdbc:hsqldb:":     "org.hsqldb.jdbcDriver",
	"jdbc:cubrid:":     "cubrid.jdbc.driver.CUBRIDDriver",
}

// offline lists the tools that open no database of the user's.
var offline = []string{"help", "version", "merge", "metastore", "import-mainframe"}

// Run does as Sqoop with some arguments, which are written at a place.
func Run(s *script.Session, at finding.Step, arguments []string) {
	s.At(at, func() {
		words, isWhole := expand(s, arguments)
		switch {
		case len(words) == 0 || slices.Contains(offline, words[0]):
		case words[0] == "job" && slices.Contains(words, "--exec"):
			s.GiveUp("the saved job of "+s.Place(), "its driver is named in Sqoop's metastore", "")
		case words[0] != "job" && isWhole:
			connect(s, words)
		}
	})
}

// expand puts the lines of each --options-file in its place.
func expand(s *script.Session, arguments []string) (words []string, isWhole bool) {
	isWhole = true
	for i := 0; i < len(arguments); i++ {
		if arguments[i] != "--options-file" || i+1 == len(arguments) {
			words = append(words, arguments[i])
			continue
		}
		i++
		text, found := s.ReadData(arguments[i])
		isWhole = isWhole && found
		for _, line := range texts.Items(text, "\n", strings.TrimSpace) {
			if line[0] != '#' {
				words = append(words, strings.Trim(line, `"'`))
			}
		}
	}
	return words, isWhole
}

// valueOf takes an option with one hyphen or two, and its value after a space or an equals sign, without quotes.
func valueOf(words []string, option string) string {
	for i, word := range words {
		name, value, isJoined := strings.Cut(word, "=")
		switch {
		case name != "-"+option && name != "--"+option:
		case isJoined:
			return strings.Trim(value, `"'`)
		case i+1 < len(words):
			return strings.Trim(words[i+1], `"'`)
		}
	}
	return ""
}

func connect(s *script.Session, words []string) {
	for _, jar := range texts.Items(valueOf(words, "libjars"), ",", strings.TrimSpace) {
		s.AddJar(jar, false)
	}
	manager, driver, url := valueOf(words, "connection-manager"), valueOf(words, "driver"), valueOf(words, "connect")
	s.Call.EnterPlugin("names the connection manager", func() { s.Load(manager) })
	action := "names the JDBC driver"
	for prefix, usual := range drivers {
		if driver == "" && manager == "" && strings.HasPrefix(url, prefix) {
			driver, action = usual, "needs the driver for "+prefix+" URLs"
		}
	}
	hidesURL := url == "" && !texts.IsKnown(strings.Join(words, ""))
	if driver == "" && manager == "" && (hidesURL || url != "") {
		s.GiveUp("the JDBC driver of "+s.Place(), "the URL is computed, or needs a connector that does not come with Sqoop", "name the driver with --driver")
	}
	s.Call.EnterPlugin(action, func() { s.Load(driver) })
}
