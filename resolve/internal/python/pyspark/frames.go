package pyspark

import (
	"slices"

	"jarscan/resolve/internal/python"
)

// The methods of DataFrames and RDDs. What any other gives is unknown.
const (
	transformations = `agg alias cache coalesce crossJoin cube describe distinct drop dropDuplicates drop_duplicates dropna exceptAll fill fillna
		filter flatMap flatMapValues groupBy groupby groupByKey hint intersect join keyBy limit map mapInPandas mapPartitions mapValues applyInPandas
		orderBy persist pivot reduceByKey repartition replace rollup sample select selectExpr sort sortBy sortByKey sortWithinPartitions subtract toDF
		toJSON union unionAll unionByName unpersist where withColumn withColumnRenamed withColumns withColumnsRenamed withWatermark`
	actions = `aggregate collect collectAsMap count countByKey countByValue first fold foreach foreachPartition head isEmpty reduce show tail take
		takeOrdered toLocalIterator toPandas`
	views = "createOrReplaceTempView createTempView createGlobalTempView createOrReplaceGlobalTempView registerTempTable"
)

// maxSources bounds the reads that one DataFrame remembers.
const maxSources = 64

// dataOf joins the lineages of the DataFrames among some values.
func dataOf(values ...value) (joined Data) {
	for _, v := range values {
		data, _ := python.NativeOf[Data](v)
		for _, step := range data {
			if len(joined) < maxSources && !slices.Contains(joined, step) {
				joined = append(joined, step)
			}
		}
	}
	return joined
}

// newFrame makes a DataFrame or an RDD.
func (l *library) newFrame(data Data) *model {
	frame := &model{Native: data}
	frame.Join = func(other value) value {
		if _, isFrame := python.NativeOf[Data](other); isFrame || python.IsUnknown(other) {
			joined := l.newFrame(dataOf(frame, other))
			joined.IsVague = frame.IsVague || !isFrame || other.(*model).IsVague
			return joined
		}
		return nil
	}
	frame.Get = func(name string) value {
		switch name {
		case "write", "writeStream":
			return l.newAccessor(Access{Writes: true, Streams: name == "writeStream", Data: data}).model
		case "rdd", "na":
			return frame
		case "sparkSession", "sql_ctx":
			return l.session
		case "_sc", "context", "ctx":
			return l.context
		}
		return nil
	}
	frame.Method = func(name string, a args) value { return l.frameMethod(frame, name, a) }
	return frame
}

func (l *library) frameMethod(frame *model, name string, a args) value {
	data := dataOf(frame)
	switch {
	case among(name, transformations):
		parts := append([]value{frame}, a.All()...)
		if among(name, "selectExpr filter where") {
			parts = append(parts, l.newFrame(l.expressions(a.All()...)))
		}
		selects := among(name, selections)
		if joined := dataOf(parts...); len(joined) > len(data) || selects && l.filled[frame] {
			return l.withRows(l.newFrame(joined), l.filled[frame] && !selects)
		}
		return frame
	case among(name, actions):
		l.request(Action{data})
		return l.resultOf(frame, name)
	case among(name, views):
		l.withText(a.Get(0, "name"), func(view string) { l.request(View{view, data}) })
	case among(name, "pandas_api to_pandas_on_spark"):
		return l.pandasFrame(data)
	case name == "transform":
		return l.Call(a.Get(0, "func"), args{Positional: append([]value{frame}, a.Positional[min(1, len(a.Positional)):]...), Keywords: a.Keywords})
	case name == "writeTo":
		writer := l.newAccessor(Access{Writes: true, IsV2: true, Data: data})
		writer.table = a.Get(0, "table")
		return writer.model
	case among(name, "saveAsTextFile saveAsPickleFile saveAsSequenceFile saveAsHadoopFile saveAsNewAPIHadoopFile"):
		l.usePath(a.Get(0, "path"), true)
		if among(name, "saveAsHadoopFile saveAsNewAPIHadoopFile") {
			l.needClasses(name, a, 1, "outputFormatClass keyClass valueClass keyConverter valueConverter")
		} else if name != "saveAsPickleFile" {
			l.needClasses(name, a, 1, "compressionCodecClass")
		}
	case among(name, "saveAsHadoopDataset saveAsNewAPIHadoopDataset"):
		l.needClasses(name, a, 1, "keyConverter valueConverter")
	}
	return python.Unknown
}
