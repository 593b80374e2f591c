package spark

import (
	"cmp"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/registry"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// useFiles does what Spark itself does for a source of files.
func (s *session) useFiles(c *call, a access) {
	registry.CurrentUser(c)
	for _, path := range a.paths {
		s.usePath(c, path, a)
	}
	isText := a.format == "csv" || a.format == "json" || a.format == "text"
	if isText {
		s.loadCodecs(c)
	}
	if !a.writes() {
		return
	}
	s.startCommit(c, a)
	switch codec := a.options.get("compression"); {
	case isText && strings.Contains(codec, "."):
		loadCodec(c, "the option compression", codec)
	case a.format == "parquet":
		codec = strings.ToLower(cmp.Or(codec, a.options.get("parquet.compression"), s.setting("spark.sql.parquet.compression.codec")))
		loadCodec(c, "Parquet's compression "+codec, parquetCodecs[codec])
	}
}

// parquetCodecs are those that Parquet knows by name, and that Spark does not come with.
var parquetCodecs = map[string]string{"brotli": "org.apache.hadoop.io.compress.BrotliCodec", "lzo": "com.hadoop.compression.lzo.LzoCodec"}

// startCommit makes the classes that commit the files of a write.
func (s *session) startCommit(c *call, a access) {
	key := "spark.sql.sources.commitProtocolClass"
	if a.mode == writeStream {
		key = "spark.sql.streaming.commitProtocolClass"
	}
	s.enterNamed(c, key, func(protocol value) {
		const supertype = sparkPackage + "internal/io/FileCommitProtocol"
		use := s.useOf(key, a)
		use.Call(c, protocol, supertype, "setupJob")
		use.Call(c, protocol, supertype, "commitJob")
	})
	if a.format == "parquet" {
		s.enterNamed(c, "spark.sql.parquet.output.committer.class", func(value) {})
	}
}

// enterNamed makes an instance of the class that a setting names, if it is set.
func (s *session) enterNamed(c *call, key string, use func(instance value)) {
	c.EnterPlugin("makes Spark load the class in "+key, func() {
		if class := s.loadSetting(c, key, s.setting(key)); class != nil && !c.IsOpaque(class) {
			use(construct(c, class))
		}
	})
}

// loadCodecs does as Hadoop's CompressionCodecFactory, which makes each codec to ask for its file extension.
func (s *session) loadCodecs(c *call) {
	const key = "io.compression.codecs"
	for _, name := range texts.Items(s.hadoopSetting(key), ",", strings.TrimSpace) {
		loadCodec(c, key, name)
	}
}

func loadCodec(c *call, namedBy, name string) {
	loader, certain := interp.NativeOf[*link.Loader](c.ContextLoader())
	if !certain || name == "" || !texts.IsKnown(name) {
		return
	}
	c.EnterPlugin("makes Hadoop load the codec in "+namedBy, func() {
		c.Wrapping("java/lang/IllegalArgumentException", func() {
			if class, failure := jdkmodel.Load(c, loader, name); failure != nil {
				c.Fail(failure.Through(link.Dependent{Class: namedBy, How: "names " + name}))
			} else if !c.IsOpaque(class) {
				jdkmodel.Instantiate(c, class)
			}
		})
	})
}
