package roles

import "slices"

const (
	avro     = "org/apache/avro/mapred/"
	oldHBase = hadoop + "hbase/mapred/"
	newHBase = hadoop + "hbase/mapreduce/"

	rowKey   = "org.apache.hadoop.hbase.io.ImmutableBytesWritable"
	put      = "org.apache.hadoop.hbase.client.Put"
	mutation = "org.apache.hadoop.hbase.client.Mutation"
)

var (
	// datum is a record of Avro's, which has no value beside it.
	datum = &Pair{Key: parameter}
	row   = &Pair{rowKey, "org.apache.hadoop.hbase.client.Result"}
	line  = &Pair{"org.apache.hadoop.io.LongWritable", "org.apache.hadoop.io.Text"}
)

// libraryBases give a role whether or not their jars are there. Avro's are no subtypes of Hadoop's.
var libraryBases = []base{
	{avro + "AvroMapper", Mapper, Old, datum, datum},
	{avro + "AvroReducer", Reducer, Old, generic, datum},
	{newHBase + "TableMapper", Mapper, New, row, generic},
	{newHBase + "MultithreadedTableMapper", Mapper, New, row, generic},
	{newHBase + "IdentityTableMapper", Mapper, New, row, row},
	{newHBase + "GroupingTableMapper", Mapper, New, row, row},
	{newHBase + "TsvImporterMapper", Mapper, New, line, &Pair{rowKey, put}},
	{newHBase + "TsvImporterTextMapper", Mapper, New, line, &Pair{rowKey, line.Value}},
	{oldHBase + "TableMap", Mapper, Old, row, generic},
	{oldHBase + "IdentityTableMap", Mapper, Old, row, row},
	{oldHBase + "GroupingTableMap", Mapper, Old, row, row},
	{newHBase + "TableReducer", Reducer, New, generic, &Pair{parameter, mutation}},
	{newHBase + "IdentityTableReducer", Reducer, New, nil, nil},
	{newHBase + "PutSortReducer", Reducer, New, &Pair{rowKey, put}, nil},
	{oldHBase + "TableReduce", Reducer, Old, generic, &Pair{rowKey, put}},
	{oldHBase + "IdentityTableReduce", Reducer, Old, &Pair{rowKey, put}, &Pair{rowKey, put}},
}

// WithLibraries makes a new hierarchy know the mappers and reducers of Avro and HBase by name too, and returns it.
// A mapper is then no longer sure to be a class that Hadoop itself can call.
func (h *Hierarchy) WithLibraries() *Hierarchy {
	h.bases = slices.Concat(bases, libraryBases)
	return h
}
