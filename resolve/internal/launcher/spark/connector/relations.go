package connector

// The types of the older API, V1.
const (
	relationProvider          = sources + "RelationProvider"
	schemaRelationProvider    = sources + "SchemaRelationProvider"
	creatableRelationProvider = sources + "CreatableRelationProvider"
	streamSourceProvider      = sources + "StreamSourceProvider"
	streamSinkProvider        = sources + "StreamSinkProvider"
	rdd                       = "org/apache/spark/rdd/RDD"
)

func (u Use) readRelation(c *call, provider value) Scan {
	supertype := relationProvider
	if u.HasSchema && is(provider, schemaRelationProvider) {
		supertype = schemaRelationProvider
	}
	relation := u.Call(c, provider, supertype, "createRelation")
	u.Call(c, relation, sources+"BaseRelation", "schema")
	return func(c *call) { u.scanRelation(c, relation) }
}

// scanRelation takes the first kind of scan that a relation offers, in the order of Spark's planner.
func (u Use) scanRelation(c *call, relation value) {
	for _, kind := range []string{"CatalystScan", "PrunedFilteredScan", "PrunedScan", "TableScan"} {
		if is(relation, sources+kind) {
			u.compute(c, u.Call(c, relation, sources+kind, "buildScan"))
			return
		}
	}
}

// compute runs an RDD, which may be of the plug-in's own class.
func (u Use) compute(c *call, records value) {
	c.EnterPlugin("", func() { u.Spark.RunJob(c, records) })
	if overrides(c, records, rdd, "compute") {
		u.Call(c, records, rdd, "getPartitions")
		u.inExecutors(c, "reads "+u.Name, records, func(u Use, executor *call, records value) {
			drain(executor, u.Call(executor, records, rdd, "compute"))
		})
	}
}

func (u Use) pollSource(c *call, provider value) {
	const source = sql + "execution/streaming/Source"
	made := u.Call(c, provider, streamSourceProvider, "createSource")
	u.latestOffset(c, made, source, "getOffset")
	c.OnSomeRecord(func() { u.Call(c, made, source, "getBatch") })
}
