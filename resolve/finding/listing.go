package finding

// Listing is what the programs of a MapReduce jar configure.
type Listing struct {
	Schema   int       `json:"schema"`
	Programs []Program `json:"programs"`
	// Against says which Hadoop's defaults they were read with.
	Against string `json:"against"`
}

// Program is one driver, and what it does when it is run.
type Program struct {
	// Name is what the jar's ProgramDriver calls it, if it has one.
	Name        string `json:"name,omitempty"`
	Class       string `json:"class"`
	Description string `json:"description,omitempty"`
	// Arguments is how many it was read with; -1 if no number of them made it submit a job.
	Arguments int `json:"arguments"`
	// TakesOptions says that it parses the generic options.
	TakesOptions bool     `json:"takesOptions"`
	Jobs         []Job    `json:"jobs"`
	Effects      []Effect `json:"effects"`
	// Gaps say what stood in the way of reading it, such as a class that is missing.
	Gaps []string `json:"gaps,omitempty"`
}

// Job is a job that a driver submits.
type Job struct {
	// API is the MapReduce API of its mapper: "old" or "new".
	API       string `json:"api"`
	Submitted Step   `json:"submitted"`
	// Conditional says that only some runs submit it; Repeats, that a loop does.
	Conditional bool       `json:"conditional,omitempty"`
	Repeats     bool       `json:"repeats,omitempty"`
	Properties  []Property `json:"properties"`
	// Unfollowed lists calls that were not analysed, and that may set more.
	Unfollowed []Step `json:"unfollowed,omitempty"`
	// Inputs are those that MultipleInputs gives it.
	Inputs []Input `json:"inputs,omitempty"`
}

// Input is one of a job's paths, with the mapper that it has to itself, if any.
type Input struct {
	Path   string `json:"path"`
	Mapper string `json:"mapper,omitempty"`
}

// Property is one setting of a job.
type Property struct {
	Key string `json:"key"`
	// Role says what the property is for, such as "mapper".
	Role  string `json:"role,omitempty"`
	Value string `json:"value"`
	// Known is false if part of Value is a placeholder, such as <args[0]>.
	Known bool `json:"known"`
	// Others are the values that it has in other runs.
	Others []string `json:"others,omitempty"`
	// Unsure says that only some runs set it so.
	Unsure bool `json:"unsure,omitempty"`
	SetAt  Step `json:"setAt"`
	// Hidden says that Value stands in for one that may be a secret.
	Hidden bool `json:"hidden,omitempty"`
}

// Effect is something that a driver does beside submitting jobs, such as deleting a folder.
type Effect struct {
	Action string `json:"action"`
	Path   string `json:"path,omitempty"`
	At     Step   `json:"at"`
}
