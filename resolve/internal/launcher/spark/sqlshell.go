package spark

// runSQLShell does as spark-sql.
func (b *builder) runSQLShell(c *call, s *session) {
	s.startSession(c)
}
