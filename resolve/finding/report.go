package finding

// Schema is the version of the JSON form of a [Report]. Fields are added without raising it.
const Schema = 1

// Verdict is the outcome of a check.
type Verdict string

// The verdicts. Incomplete means that no error was found, but something that matters was not checked.
const (
	Pass       Verdict = "pass"
	Fail       Verdict = "fail"
	Incomplete Verdict = "incomplete"
)

// Report is the result of a check, as plain data. It holds no secret: see request.Hide.
type Report struct {
	Schema  int     `json:"schema"`
	Verdict Verdict `json:"verdict"`
	// Against names the platform and the Java release.
	Against string `json:"against"`
	// Strict says that warnings fail the check.
	Strict bool `json:"strict,omitempty"`
	// Findings holds errors first, then what was not checked, then warnings and notes.
	Findings []Finding `json:"findings"`
	Ignored  []Ignored `json:"ignored,omitempty"`
	// Stale lists the ignore entries that matched no finding.
	Stale []Ignore `json:"staleIgnores,omitempty"`
	JVMs  []JVM    `json:"jvms,omitempty"`
	// Followed is absent where no code was run, as in a check of every class.
	Followed Followed `json:"followed,omitzero"`
}

// Followed says how much of a launch's code was analysed. The platform's does not count.
type Followed struct {
	// OwnMethods of the user's AllOwnMethods were interpreted, and so were LibraryMethods.
	OwnMethods     int `json:"ownMethods"`
	AllOwnMethods  int `json:"allOwnMethods"`
	LibraryMethods int `json:"libraryMethods"`
	// LinkedClasses is how many classes had their other methods linked.
	LinkedClasses int `json:"linkedClasses"`
}

// Ignored is a finding that an ignore entry has silenced.
type Ignored struct {
	Finding
	Reason string `json:"reason"`
}

// Fails reports whether a finding, on its own, makes the verdict [Fail].
func (r *Report) Fails(f Finding) bool {
	return f.Severity == Error || r.Strict && f.Severity == Warning && !f.Incomplete
}

// Count is the number of findings of a severity, without those about what was not checked.
func (r *Report) Count(severity Severity) int {
	count := 0
	for _, f := range r.Findings {
		if f.Severity == severity && (!f.Incomplete || severity == Error) {
			count++
		}
	}
	return count
}
