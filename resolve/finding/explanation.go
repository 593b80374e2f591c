package finding

// Explanation is the failures that a log shows, the first cause first.
//
// Each is an error, or a warning if the job survived it. The verdict is Fail if there is an error,
// and else Incomplete: a log is no proof of health.
type Explanation struct {
	Report
	// LocalMode says that the job ran in Hadoop's or Spark's local mode.
	LocalMode bool `json:"localMode"`
	// Sightings has one element for each finding.
	Sightings []Sighting `json:"sightings"`
	// Lead says where to look next, if the log withholds the cause.
	Lead string `json:"lead,omitempty"`
	// Damage says why the log could not be read to its end.
	Damage string `json:"damage,omitempty"`
	// Further counts the errors that the target's check predicts, and the log does not show.
	Further int `json:"furtherErrors,omitempty"`
}

// Sighting says where a log shows a failure.
type Sighting struct {
	Line  int `json:"line"`
	Count int `json:"count"`
	// Reproduced says that the model of the target fails in the same way.
	Reproduced bool `json:"reproduced"`
}
