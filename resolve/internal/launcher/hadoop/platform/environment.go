package platform

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
)

// refuse notes a cause for which the launcher gives up before it starts a JVM.
func (p *Platform) refuse(subject, cause, fix string) {
	p.Drafts = append(p.Drafts, Refusal(subject, cause, fix))
}

// Refusal is the finding for a script that gives up before it starts a JVM.
func Refusal(subject, cause, fix string) engine.Draft {
	return engine.Draft{
		Rule: brokenEnvironment, Certainty: engine.Certain, Subject: subject,
		Who: "Hadoop's script", Outcome: "give up over " + subject, Detail: cause, Fixes: []finding.Fix{{Action: fix}},
	}
}

func (p *Platform) warn(subject, message, cause string) {
	p.Drafts = append(p.Drafts, engine.Draft{Rule: brokenEnvironment, Certainty: engine.Possible, Subject: subject, Statement: message, Detail: cause})
}

// checkConfigOption judges the folder of --config. This machine need not be the one of a profile or a snapshot.
func (p *Platform) checkConfigOption(dir string) {
	switch {
	case dir == "" || isFolder(p.request.Path(dir)) || p.recorded && filepath.Clean(dir) == p.confDir():
	case filepath.IsAbs(dir) && (p.BuiltIn || p.recorded):
		p.warn("--config", "--config names a folder that is not on this machine", "the site files in "+dir+" were not read")
	default:
		p.refuse("--config", dir+" is no folder", "name the folder of the site files")
	}
}

// takeCallersHomes moves the parts of a tarball as the launcher will: whatever the folders hold.
// This machine's variables say nothing about an installation that --platform names.
func (p *Platform) takeCallersHomes(in installation) {
	for variable := range in.homes {
		if home := p.request.Getenv(variable); home != "" && (in.discovered || p.request.Assigns(variable)) {
			in.homes[variable] = absolute(p.request, home)
		}
	}
}

// takeScriptsHomes does the same for what the scripts have set, and judges the result.
func (p *Platform) takeScriptsHomes(in installation, root string) {
	for _, variable := range slices.Sorted(maps.Keys(in.homes)) {
		if home := p.getenv(variable); home != "" && (in.discovered || strings.Contains(home, "\r")) {
			in.homes[variable] = absolute(p.request, home)
		}
		switch home := in.homes[variable]; {
		case !isFolder(home) && p.AtLeast(3, 0):
			p.refuse(variable, home+" is no folder", "set "+variable+" to "+root+", or unset it")
		case !in.holdsPart(home, variable) && in.holdsPart(root, variable):
			p.warn(variable, variable+" takes a part of Hadoop off the class path", in.jarsUnder(home, variable)+" holds no jar")
		}
	}
}

// finalConfDir is the folder of site files that the launcher is left with after its scripts. One
// that is not here is passed over, unless a carriage return makes sure that it is nowhere.
func (p *Platform) finalConfDir() string {
	for _, dir := range []string{p.yarnConfDir(), p.getenv(confDirVariable)} {
		if dir != "" && runsLauncher(p.request) && (isFolder(p.request.Path(dir)) || strings.Contains(dir, "\r")) {
			return absolute(p.request, dir)
		}
	}
	return p.confDir()
}
