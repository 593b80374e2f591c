// Package sqltext reads the SQL of Spark and Hive as far as it names tables, formats, classes, jars and settings.
//
// [Split] or [SplitForHive] cuts a script into statements, [Substitute] fills in a statement's variables, and [Parse] says
// what it names. Any text may have [texts.Unresolved] parts, which stay in the names that they fall in.
// [ParseCommandLine] reads the options that the hive and spark-sql commands share.
//
// It is no validator: it passes over what it does not know, so a syntax error goes unseen. It keeps no state,
// and knows nothing of sessions or catalogs.
package sqltext

import "strings"

// A Statement is what one statement names. Its kind says which of the later fields are set.
type Statement struct {
	Kind Kind
	// Tables leaves out the names that the statement itself defines with WITH, and aliases.
	Tables []Table
	Calls  []Call

	// Name is that of a view or a function.
	Name      Name
	Temporary bool
	// Class implements a function.
	Class string
	Jars  []string
	// Files are what is added beside jars, for the programs that a query starts.
	Files []string
	// QuotesPaths says that ADD has quotes around a path, which Hive takes for a part of it.
	QuotesPaths bool
	// Key and Value are those of a setting, as they are written: quotes are a part of the value.
	Key, Value string
	// Script is the path of a file of further statements.
	Script string
}

// Kind sorts statements.
type Kind uint8

const (
	// Command is any statement that runs at once, and has no kind of its own.
	Command Kind = iota
	// Query gives rows.
	Query
	// CreateView gives a Name to the rows of its tables.
	CreateView
	// CacheTable is CreateView that also reads the rows at once.
	CacheTable
	// CreateFunction has a Name, a Class and perhaps Jars.
	CreateFunction
	// DropFunction has a Name.
	DropFunction
	// AddJar has Jars.
	AddJar
	// DeleteJar has Jars, or none if it deletes all.
	DeleteJar
	// AddFile has Files, which may be archives.
	AddFile
	// Shell runs a program, or a command of the file system.
	Shell
	// Set has a Key and a Value.
	Set
	// Source has a Script. Like Exit, it is known only to the shells.
	Source
	// Exit ends the shell.
	Exit
	// Computed is a statement whose first word is not known.
	Computed
	// Reload has Hive read its reloadable jars.
	Reload
)

// A Name has the parts between the dots, without their quotes.
type Name []string

func (n Name) String() string { return strings.Join(n, ".") }

// A Table is one mention of a table, a namespace or a folder of files.
type Table struct {
	// Name is empty for a folder that has only a Location, and for the current namespace.
	Name Name
	Use  Use
	// Overwrite says that what is written replaces what was there.
	Overwrite bool
	// HasColumns says that the statement lists them, so that they need not be inferred.
	HasColumns bool
	// MayExist is set by IF NOT EXISTS.
	MayExist bool
	// LoadsFiles says that the Location is where LOAD DATA takes files from.
	LoadsFiles bool
	Storage
}

// Use is what a statement does with a table.
type Use uint8

const (
	// Read takes its rows.
	Read Use = iota
	// Write adds, changes or deletes rows.
	Write
	// Create makes an empty table.
	Create
	// CreateAndWrite makes a table of the rows of a query.
	CreateAndWrite
	// LookUp only finds it, as DESCRIBE and ALTER do.
	LookUp
	// Drop removes it.
	Drop
	// UseNamespace creates, lists or drops a namespace, or calls one of its procedures.
	UseNamespace
	// SelectNamespace makes a namespace or a catalog the current one.
	SelectNamespace
)

// Storage is what a statement says of how and where a table's rows are kept.
type Storage struct {
	// Format follows USING.
	Format   string
	Location string
	// EarlierLocations come before the last one, where a statement adds several partitions.
	EarlierLocations []string
	// Options come from OPTIONS, and Properties from TBLPROPERTIES.
	Options, Properties []Option
	// StoredAs is the name of one of Hive's file formats, such as ORC.
	StoredAs string
	// These name Hive's classes. Handler follows STORED BY.
	SerDe, InputFormat, OutputFormat, Handler string
}

// An Option is a key and its value, without their quotes.
type Option struct{ Key, Value string }

// A Call is a name that an opening parenthesis follows. Some are keywords or types, and no functions.
type Call struct {
	Name Name
	// Arguments has the values of the leading arguments that are strings.
	Arguments []string
}
