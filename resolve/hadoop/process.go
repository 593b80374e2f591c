package hadoop

import (
	"cmp"
	"strings"

	"jarscan/resolve/hadoop/model"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
)

// The names of a job's processes.
const (
	clientName = "client"
	masterName = "am"
	mapName    = "map"
	reduceName = "reduce"
)

// utilities are the libraries of the platform through which drivers pass their arguments and
// class names. Their code is followed, where the platform has it.
var utilities = []string{"org/apache/commons/lang", "com/google/common/base/", "com/google/common/collect/"}

// newProcess is a JVM in which Hadoop's own classes are left to the models.
func (c *Cluster) newProcess(name, title string, loader *link.Loader, own func(*link.Class) bool) *engine.Process {
	return &engine.Process{
		Name: name, Title: cmp.Or(title, name), Options: link.Options{Java: c.Runtime.API}, Loader: loader, Own: own,
		FollowPlatform: !c.Platform.BuiltIn,
		Opaque: func(class *link.Class) bool {
			if class.Entry != nil && class.Entry.Platform {
				return !texts.HasAnyPrefix(class.Name, utilities...) || class.Name == model.ImmutableMap
			}
			return (model.IsHadoops(class.Name) || strings.HasPrefix(class.Name, model.CLI)) && (own == nil || !own(class))
		},
		// The platform is presumed to work.
		Concerns: func(fault *interp.ReachedFailure) bool {
			user := engine.UserOf(fault)
			return user == nil || !user.Platform || len(fault.Via) > 0
		},
	}
}
