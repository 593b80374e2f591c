package model

import (
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/modelkit"
)

// addClusterFacts models the questions by which a program picks code for one kind of cluster.
// No answer is more than expected: the nodes may differ from this machine.
func (j *JVM) addClusterFacts(m interp.Models) {
	m.Add(hadoop+"security/UserGroupInformation", "isSecurityEnabled", func(*call) value {
		method := j.Site.Trimmed("hadoop.security.authentication")
		return interp.Bool(method != "" && !strings.EqualFold(method, "simple")).Uncertain()
	})
	m.Add(hadoop+"util/VersionInfo", "getVersion", func(c *call) value {
		if j.Version == "" {
			return interp.NonNull
		}
		return c.String(j.Version).Uncertain()
	})
	m.Add(hadoop+"util/Shell "+pathClass, "WINDOWS", modelkit.Returns(interp.Bool(false).Uncertain()))
}
