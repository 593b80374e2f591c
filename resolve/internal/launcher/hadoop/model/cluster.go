package model

import (
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launcher/hadoop/model/names"
	"jarscan/resolve/internal/models/modelkit"
)

// addClusterFacts models the questions by which a program picks code for one kind of cluster.
// No answer is more than expected: the nodes may differ from this machine.
func (j *JVM) addClusterFacts(m interp.Models) {
	m.Add(names.Hadoop+"security/UserGroupInformation", "isSecurityEnabled", func(*call) value {
		method := j.configs.Site.Trimmed("hadoop.security.authentication")
		return interp.Bool(method != "" && !strings.EqualFold(method, "simple")).Uncertain()
	})
	m.Add(names.Hadoop+"util/VersionInfo", "getVersion", func(c *call) value {
		if j.settings.Version == "" {
			return interp.NonNull
		}
		return c.String(j.settings.Version).Uncertain()
	})
	m.Add(names.Hadoop+"util/Shell "+names.Path, "WINDOWS", modelkit.Returns(interp.Bool(false).Uncertain()))
}
