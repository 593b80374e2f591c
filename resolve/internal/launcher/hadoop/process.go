package hadoop

import (
	"cmp"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/link"
)

// The names of a job's processes.
const (
	clientName = "client"
	masterName = "am"
	mapName    = "map"
	reduceName = "reduce"
)

// newProcess is a JVM in which Hadoop's own classes are left to the models.
func (c *Cluster) newProcess(name, title string, loader *link.Loader, own func(*link.Class) bool) *engine.Process {
	return &engine.Process{
		Name: name, Title: cmp.Or(title, name), Options: link.Options{Java: c.Runtime.API}, Loader: loader, Own: own,
		FollowPlatform: !c.Platform.BuiltIn,
		Opaque: func(class *link.Class) bool {
			if class.Entry != nil && class.Entry.Platform {
				return !knownlibs.IsFollowedUtility(class.Name)
			}
			return (names.IsHadoops(class.Name) || strings.HasPrefix(class.Name, knownlibs.CommonsCLI)) && (own == nil || !own(class))
		},
		// The platform is presumed to work.
		Concerns: func(failure *interp.ReachedFailure) bool {
			user := engine.UserOf(failure)
			return user == nil || !user.Platform || len(failure.Via) > 0
		},
	}
}
