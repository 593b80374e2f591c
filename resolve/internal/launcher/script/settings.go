package script

import "jarscan/resolve/internal/conf"

// UseSetting loads the class that a setting names, where a job does. A failure counts only if a clause holds, which may be empty.
func (s *Session) UseSetting(key, clause string) {
	setting, _ := s.Settings.Property(key)
	site, _ := s.Cluster.Site.Property(key)
	name := s.Settings.Trimmed(key)
	if setting.Value == site.Value || name == "" { // the cluster's own settings are presumed to work
		return
	}
	s.IfLacking(name, clause, func() {
		s.Call.EnterPlugin("loads the class of "+conf.Canonical(key), func() { s.Load(name) })
	})
}

// IfLacking runs a check for what clusters often add, such as a codec. Its failure counts only if a clause holds, which
// may be empty, and is never sure where the cluster's jars are not all known.
func (s *Session) IfLacking(what, clause string, check func()) {
	if clause == "" && (s.Cluster.Platform.BuiltIn || s.Unseen != nil) {
		clause = "the cluster does not add " + what
	}
	if clause == "" {
		check()
	} else {
		s.Perhaps(clause, check)
	}
}

// UseShuffleCodec loads the codec for the output of map tasks, if that is compressed.
func (s *Session) UseShuffleCodec() {
	if s.Settings.Bool("mapreduce.map.output.compress", false) {
		s.UseSetting("mapreduce.map.output.compress.codec", "the statement at "+s.Place()+" needs reduce tasks")
	}
}
