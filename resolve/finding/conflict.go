package finding

// Conflicts lists the conflicts of a class path.
type Conflicts struct {
	// Java is the release whose classes, and whose view of multi-release jars, were used.
	Java    int `json:"java"`
	Jars    int `json:"jars"`
	Classes int `json:"classes"`
	// Conflicts has those with the most differing classes first.
	Conflicts []Conflict `json:"conflicts"`
	// Problems says what could not be read.
	Problems []string `json:"problems"`
}

// Conflict is the classes that one jar hides in another. Classes go by binary name.
type Conflict struct {
	Winner   Jar `json:"winner"`
	Shadowed Jar `json:"shadowed"`
	// Unordered marks two jars of one folder or wildcard. The JVM may take either first.
	Unordered bool     `json:"unordered"`
	Identical []string `json:"identical"`
	Different []string `json:"different"`
	// Lost lists the public and protected members of shadowed copies that the winner's lack.
	Lost []string `json:"lost"`
}

// Jar is one side of a conflict. The JDK's path is "JDK".
type Jar struct {
	Path    string `json:"path"`
	Version string `json:"version,omitempty"`
}

// JDK is the [Jar.Path] of the JDK, which wins over any jar.
const JDK = "JDK"
