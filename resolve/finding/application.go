package finding

import (
	"fmt"
	"strings"
)

// The types of action in a generated [Application].
const (
	MapReduceAction = "map-reduce"
	JavaAction      = "java"
)

// Application describes a generated Oozie application.
type Application struct {
	Folder string `json:"folder"`
	// Remote is the folder on HDFS, below the user's home, that job.properties names.
	Remote  string   `json:"remote"`
	Program string   `json:"program"`
	Type    string   `json:"type"`
	Actions []string `json:"actions"`
	// Files are named within Folder.
	Files      []string    `json:"files"`
	Parameters []Parameter `json:"parameters"`
	Caveats    []Caveat    `json:"caveats"`
	// Incomplete says that something of the driver's could not be carried over, so the workflow may do another job.
	Incomplete bool `json:"incomplete"`
	// Commands upload the application and submit it.
	Commands []string `json:"commands"`
}

// Caveat is a way in which the workflow differs from the driver, with the driver's line if it has one.
type Caveat struct {
	Text string `json:"text"`
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
	// Incomplete says that the workflow may do another job for it.
	Incomplete bool `json:"incomplete,omitempty"`
}

// Parameter is a variable of the workflow, and a line of job.properties.
type Parameter struct {
	Name string `json:"name"`
	// Meaning says what the value is for.
	Meaning string `json:"meaning"`
	// Needed says that the file has no usable value for it yet.
	Needed bool `json:"needed"`
	// Cause says what the values are that are needed for the same reason, in the plural.
	Cause string `json:"cause,omitempty"`
}

// CheckedApplication is a generated application, and the check of it.
type CheckedApplication struct {
	*Report
	Written *Application `json:"application"`
}

// Abridged lists some names, but only the first few of many.
func Abridged(names []string) string {
	const most = 12
	if len(names) <= most {
		return strings.Join(names, ", ")
	}
	return fmt.Sprintf("%s and %d more", strings.Join(names[:most-2], ", "), len(names)-most+2)
}
