package finding

// Snapshot says what went into a snapshot.
type Snapshot struct {
	File string `json:"file"`
	Size int    `json:"bytes"`
	// Platforms describes each installation, such as "Hadoop 3.3.6 (HADOOP_HOME)".
	Platforms []string `json:"platforms"`
	Java      int      `json:"java"`
	// Sources counts the jars and folders.
	Sources int `json:"sources"`
	// Sharelibs names the Oozie libraries.
	Sharelibs []string `json:"sharelibs,omitempty"`
	// Gaps lists what could not be captured. A check that needs one of them is incomplete.
	Gaps []string `json:"gaps,omitempty"`
}
