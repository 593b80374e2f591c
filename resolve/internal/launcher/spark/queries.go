package spark

// runSQL does as SparkSession.sql, and gives what an action on the result would run.
func (s *session) runSQL(c *call, text string) lineage {
	s.callUDFsIn(c, text)
	return lineage{}
}
