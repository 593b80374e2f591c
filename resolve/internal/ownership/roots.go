package ownership

import (
	"slices"
	"strings"
)

// umbrellas are the packages under which unrelated projects lie side by side.
var umbrellas = strings.Fields(`org/apache org/apache/commons org/apache/hadoop org/apache/spark org/codehaus org/eclipse
	org/glassfish org/jboss org/springframework com/amazonaws com/fasterxml com/github com/google com/google/cloud com/sun
	com/twitter io/github net/sf software/amazon javax jakarta`)

// libraries are further roots that libraries are known to have. Like umbrellas, they only break ties.
var libraries = strings.Fields(`org/slf4j org/mortbay org/joda org/xerial org/antlr org/hsqldb org/junit junit io/netty
	com/esotericsoftware scala kotlin groovy clojure cascading parquet shaded avro ch/qos`)

// domains are the segments, beside those of two letters as in uk/co, that name no project.
var domains = strings.Fields("com org net edu gov dev info software")

// RootOf is the package, at or above this one, that stands for its project.
func RootOf(pkg string) string {
	start := 0
	for segment := range strings.SplitSeq(pkg, "/") {
		root := pkg[:start+len(segment)]
		if len(segment) > 2 && !slices.Contains(domains, segment) && !slices.Contains(umbrellas, root) {
			return root
		}
		start = len(root) + 1
	}
	return pkg
}

func isWellKnown(root string) bool {
	isAbove := func(umbrella string) bool { return strings.HasPrefix(root+"/", umbrella+"/") }
	return slices.Contains(libraries, root) || slices.ContainsFunc(umbrellas, isAbove)
}
