package request

// DefaultSchema is the newest workflow schema that both Oozie 4 and Oozie 5 accept.
const DefaultSchema = "0.5"

// Application asks for an Oozie application to be generated for a MapReduce program.
type Application struct {
	// Options has the job jar as its Target, the jars that it may need as Libs, and the platform.
	Options
	// Program is a name or a class. It may be empty if the jar has only one.
	Program string
	// Args are the program's arguments. Nil stands for unknown ones.
	Args []string
	// Folder is the application's.
	Folder string
	// Action is "map-reduce", the default, or "java".
	Action string
	// Schema is a version of the workflow schema; the default is [DefaultSchema].
	Schema string
	// DeleteOutput makes each action delete its output first.
	DeleteOutput bool
	// Force allows files to be overwritten.
	Force bool
}
