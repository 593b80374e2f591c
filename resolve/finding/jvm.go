package finding

// JVM describes the class loaders of one or more processes that have them alike.
type JVM struct {
	Processes []string `json:"processes"`
	Java      int      `json:"java"`
	// Loaders is the tree below the JDK, each loader followed by its descendants.
	Loaders []Loader `json:"loaders"`
	// Summary is set in a [Whereabouts]: where the class comes from, or why it does not arrive.
	Summary string `json:"summary,omitempty"`
}

// Loader is one class loader of a [JVM].
type Loader struct {
	Name string `json:"name"`
	// Parent is the name of the loader above; empty for the JDK. Depth counts those above.
	Parent  string  `json:"parent,omitempty"`
	Depth   int     `json:"depth"`
	Entries []Entry `json:"entries"`
	// Missing lists the classes of interest that this loader cannot find.
	Missing []string `json:"missing,omitempty"`
}

// Entry is one element of a class path, or a run of the platform's from one folder.
type Entry struct {
	Path string `json:"path"`
	// Count is set for a run, whose Path is the folder.
	Count    int    `json:"count,omitempty"`
	Why      string `json:"why"`
	Platform bool   `json:"platform,omitempty"`
	Mark     Mark   `json:"mark,omitempty"`
}

// Mark says what becomes of an entry's copy of a class of interest.
type Mark string

// The marks. A copy is out of sight if it is in a loader below one that needs it.
const (
	Loaded     Mark = "loaded"
	Shadowed   Mark = "shadowed"
	OutOfSight Mark = "out-of-sight"
)

// Whereabouts says where each JVM of a launch gets one class.
//
// Its findings are those about the class or its members, and those about what was not checked.
// Its verdict is Fail if one of them is an error, or if no JVM has the class and all was checked.
type Whereabouts struct {
	Report
	// Class is the binary name that was looked for.
	Class string `json:"class"`
	// Nearby lists jars on disk that hold the class, and are on no class path.
	Nearby []string `json:"nearby,omitempty"`
}
