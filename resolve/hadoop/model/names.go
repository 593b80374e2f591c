package model

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/hadoop/job"
	"jarscan/resolve/internal/interp"
)

type (
	call   = interp.Call
	value  = interp.Value
	object = interp.Object
)

const (
	hadoop             = "org/apache/hadoop/"
	configurationClass = hadoop + "conf/Configuration"
	jobConfClass       = hadoop + "mapred/JobConf"
	jobClass           = hadoop + "mapreduce/Job"
	pathClass          = hadoop + "fs/Path"
	objectClass        = "java/lang/Object"

	stringType        = "Ljava/lang/String;"
	classType         = "Ljava/lang/Class;"
	argumentsType     = "[" + stringType
	configurationType = "L" + configurationClass + ";"
	jobConfType       = "L" + jobConfClass + ";"
	pathType          = "L" + pathClass + ";"

	ioException      = "java/io/IOException"
	runtimeException = "java/lang/RuntimeException"
	castException    = "java/lang/ClassCastException"
)

// ownPackages are those that the models speak for.
var ownPackages = []string{"conf", "filecache", "fs", "hdfs", "io", "ipc", "mapred", "mapreduce", "net", "security", "util", "yarn"}

// IsHadoops reports whether a class, by its internal name, lies in one of Hadoop's core packages.
func IsHadoops(class string) bool {
	rest, found := strings.CutPrefix(class, hadoop)
	pkg, _, _ := strings.Cut(rest, "/")
	return found && slices.Contains(ownPackages, pkg)
}

func className(internal string) job.Text { return job.Text(classfile.BinaryName(internal)) }

func simpleName(class string) string { return class[strings.LastIndexAny(class, ".$")+1:] }
