package request

import (
	"slices"
	"strings"
)

// Hidden stands in output for a value that may be a secret.
const Hidden = "***"

// bucketScheme starts the URI of an object store, which has no port.
const bucketScheme = `\b(?i:s3[an]?|gs|oss|obs|cosn):/`

var (
	// A user part may hold "@", and after a colon "/", as an S3 key does. Up to five digits and a slash
	// after the colon are a port instead, except in a bucket's URI. Joining paths leaves one slash after the scheme.
	userPart = lazyPattern(`(://)(?:[^/\s:]*:(?:\d*[^\d/\s,]|/|\d{6})[^\s,]*|[^/\s]*)@|(\w:/)[^/\s:]*:[^/\s]*@|` +
		`(` + bucketScheme + `/)[^/\s:]*:[^\s,]*@`)
	query = lazyPattern(`(://[^\s?;]*[?;])[^\s=]*=[^\s,]*`)
)

// Redact takes the user part and the parameters off every URI in a text.
func Redact(text string) string {
	if !strings.Contains(text, ":/") {
		return text
	}
	return query().ReplaceAllString(userPart().ReplaceAllString(text, "$1$2$3"), "$1"+Hidden)
}

// Value is a property's value as output may show it: [Hidden], unless the key is [Harmless].
func Value(key, value string) string {
	if Harmless(key) {
		return Redact(value)
	}
	return Hidden
}

// Harmless reports whether a property is known to hold a class, a path, a count or a switch: its
// key belongs to a platform, ends in a word for such a value, and has no word for a secret.
func Harmless(key string) bool {
	key = strings.ToLower(key)
	parts := strings.FieldsFunc(key, func(r rune) bool { return r == '.' || r == '-' || r == '_' })
	if len(parts) == 0 || slices.ContainsFunc(secretWords, func(word string) bool { return strings.Contains(key, word) }) {
		return false
	}
	return slices.Contains(harmlessKeys, key) ||
		slices.Contains(platformPrefixes, parts[0]) && slices.Contains(harmlessEndings, parts[len(parts)-1])
}

var (
	secretWords = []string{"secret", "passw", "pwd", "token", "credential", "access.key", "account.key", "env."}

	harmlessKeys = []string{
		"classpath", "tmpjars", "tmpfiles", "tmparchives", "file.encoding", "fs.default.name", "mapreduce.framework.name",
		"mapreduce.job.name", "mapred.job.name", "mapred.job.queue.name", "mapred.job.tracker", "spark.app.name",
	}

	platformPrefixes = []string{
		"avro", "dfs", "fs", "hadoop", "hbase", "io", "java", "mapred", "mapreduce", "oozie", "parquet", "spark", "yarn",
	}

	harmlessEndings = []string{
		// Classes.
		"class", "classes", "codec", "codecs", "comparator", "extensions", "extralisteners", "formats", "impl",
		"mappers", "outputformat", "registrator", "serializations", "serializer",
		// Paths.
		"archives", "classpath", "defaultfs", "dir", "dirs", "extraclasspath", "files", "inputdir", "jar", "jars",
		"libpath", "outputdir", "packages", "path", "tmpdir",
		// Counts.
		"cores", "instances", "maps", "maxattempts", "maxsize", "mb", "memory", "minsize", "reduces", "size", "tasks",
		"timeout", "vcores",
		// Switches.
		"api", "classloader", "compress", "deploymode", "enable", "enabled", "execution", "first", "master", "queue",
		"queuename", "recursive", "speculative", "userclasspathfirst",
	}
)
