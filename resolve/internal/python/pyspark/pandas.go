package pyspark

import (
	"strings"

	"jarscan/resolve/internal/python"
)

// pandasAccess is a function of pandas on Spark whose name ends in a format, such as read_orc or to_delta.
func (l *library) pandasAccess(fixed Access, name string) value {
	return python.Function(func(a args) value {
		_, format, _ := strings.Cut(name, "_")
		r := l.newAccessor(fixed)
		if format == "spark_io" {
			l.Set(&r.format, a.Get(1, "format"))
		} else {
			l.Set(&r.format, format)
		}
		return l.pandasFrame(dataOf(r.load(a.Get(0, "path"))))
	})
}

// pandasFrame is a DataFrame of pandas on Spark.
func (l *library) pandasFrame(data Data) *model {
	frame := l.newFrame(data)
	usual := frame.Get
	frame.Get = func(name string) value {
		switch {
		case among(name, "to_delta to_parquet to_csv to_json to_orc to_spark_io"):
			return l.pandasAccess(Access{Writes: true, Data: data}, name)
		case name == "spark":
			return frame
		}
		return usual(name)
	}
	return frame
}
