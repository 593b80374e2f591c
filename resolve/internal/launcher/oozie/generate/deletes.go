package generate

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/launcher/hadoop/job"
)

// deletes gives the paths of a <prepare> that deletes some jobs' output.
func (g *generator) deletes(jobs ...*job.Job) []string {
	var paths []string
	for _, j := range jobs {
		if p := g.parameters.byText[j.Get(job.OutputDir)]; p != nil {
			g.parameters.qualify(p)
			paths = append(paths, p.reference())
		}
	}
	return paths
}

// qualify makes a path a full URI, since Oozie deletes by no other.
func (ps *parameters) qualify(p *parameter) {
	for _, path := range ps.paths {
		if folder := ps.byText[path]; strings.HasPrefix(p.value, "${"+folder.Name+"}/") {
			ps.qualify(folder)
		}
	}
	switch {
	case strings.Contains(p.value, ":/") || strings.HasPrefix(p.value, "${"):
	case strings.HasPrefix(p.value, "/"):
		p.value = "${nameNode}" + p.value
	default:
		p.value = userHome + "/" + p.value
	}
}

// makesRoom reports whether the driver deletes an earlier job's output, so that job i can write there.
// It warns if that job would find its folder taken.
func (g *generator) makesRoom(i int) bool {
	j := g.program.Jobs[i]
	output := j.Get(job.OutputDir)
	for before, earlier := range slices.Backward(g.program.Jobs[:i]) {
		// What the user has put there is never deleted.
		wasWritten := earlier.Get(job.OutputDir) == output
		if output == "" || !wasWritten && (!slices.Contains(inputsOf(earlier), output) || isOutput(output, g.program.Jobs[:before])) {
			continue
		}
		for _, e := range g.program.Effects {
			if wasWritten && e.Kind == job.Deletes && isWithin(output, e.Path) && e.After <= i && e.LastAfter > before {
				g.carried[e] = e.Path == output
				return true
			}
		}
		if !j.Conditional {
			g.lack(j.Submitted, "job %d writes to a folder of job %d, which the workflow does not delete first", i+1, before+1)
		}
		break
	}
	return false
}

func isOutput(path job.Text, jobs []*job.Job) bool {
	return slices.ContainsFunc(jobs, func(j *job.Job) bool { return j.Get(job.OutputDir) == path })
}
