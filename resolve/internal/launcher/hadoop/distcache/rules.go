package distcache

import "jarscan/resolve/rules"

// The rules that this package reports.
var (
	AbsentFile = rules.Define("absent-file", rules.Rule{
		Summary: "A file for the distributed cache is not there.",
		Detail: "It is named by -libjars, -files, -archives or the cache API, and submission fails without it. The options take a " +
			"path with no scheme to be local; the API takes it to be on fs.defaultFS. A file that the driver or an earlier job " +
			"may write is not judged. An absent -conf file is a warning, since Hadoop ignores it.",
		Advice: "correct the path, or put the file there",
		Gap:    rules.Unusable,
	})
	unreachableFileRule = rules.Define("unreachable-file", rules.Rule{
		Summary: "A jar on a remote file system could not be read.",
		Detail: "The file system did not answer, may not be contacted, or is of a kind that jarscan does not read. The check is " +
			"incomplete, and a class that is missing in the same process is not an error.",
		Advice: "stand a local copy in with --map REMOTE=LOCAL",
		Gap:    rules.Unseen,
	})
)
