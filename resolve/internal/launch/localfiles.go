package launch

import (
	"os"
	"path/filepath"
	"strings"
)

// CheckFiles adds drafts for the files that the JVM opens as it starts. It is for a JVM that runs on
// this machine; locate gives the path of a name in that JVM's working folder.
func (o *Options) CheckFiles(locate func(name string) string) {
	for _, file := range o.logs.files {
		o.checkLogFile("-Xlog", file, locate)
	}
	if o.logs.gcFile != "" {
		o.checkLogFile("-Xloggc", o.logs.gcFile, locate)
	}
	if o.needsArchive && o.archive != "" && !hasVariable(o.archive) && !exists(locate(o.archive)) {
		o.Drafts = append(o.Drafts, Refusal("-Xshare:on", "the archive "+o.archive+" does not exist", "make it first, or give -Xshare:auto"))
	}
	for _, library := range o.nativeAgents.paths {
		// A bare name is looked for among the system's libraries.
		if strings.Contains(library, "/") && !exists(locate(library)) {
			o.Drafts = append(o.Drafts, possibleRefusal("-agentpath", "this machine has no "+library, "install the agent, or correct its path"))
		}
	}
}

// CheckAgents is [Options.CheckFiles] for the jars of -javaagent, in a launcher that does not open them itself.
func (o *Options) CheckAgents(locate func(name string) string) {
	for _, jar := range o.Agents {
		if !hasVariable(jar) && !exists(locate(jar)) {
			o.Drafts = append(o.Drafts, Refusal("-javaagent:"+jar, "this machine has no "+jar, "install the agent, or correct its path"))
		}
	}
}

func (o *Options) checkLogFile(option, file string, locate func(string) string) {
	folder := filepath.Dir(file)
	if info, err := os.Stat(locate(file)); err == nil && info.IsDir() {
		o.Drafts = append(o.Drafts, Refusal(option, file+" is a folder", "name a file in it"))
	} else if !strings.Contains(folder, "%") && !exists(locate(folder)+"/.") { // the JVM fills in %p and the like
		o.Drafts = append(o.Drafts, Refusal(option, "the log's folder "+folder+" does not exist", "make that folder first; the JVM does not"))
	}
}
