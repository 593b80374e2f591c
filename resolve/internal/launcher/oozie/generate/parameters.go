package generate

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/internal/launcher/oozie/app"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/request"
)

// The causes for which a parameter has to be filled in.
const (
	atRunTime    = "values that the driver works out or chooses at run time"
	fromArgument = "values that come from the program's arguments"
	asSecret     = "values that look like secrets"
)

// A parameter is a variable of the workflow, and a line of job.properties.
type parameter struct {
	finding.Parameter
	// These go into job.properties, and never into output. The example completes Meaning.
	value, example string
	// isGuess says that the driver has a value which could not be carried over.
	isGuess bool
}

// reference is how the workflow asks for the parameter. Oozie drops a property that is empty, and
// only wf:conf can ask for one that may be absent.
func (p *parameter) reference() string {
	if p.value == "" {
		return "${wf:conf('" + p.Name + "')}"
	}
	return "${" + p.Name + "}"
}

// need says that the user has to fill the parameter in.
func (p *parameter) need(cause string) *parameter {
	p.Needed, p.Cause = true, cause
	return p
}

// parameters gives each value that is not written into the workflow one name.
type parameters struct {
	// home is the folder under which paths get their default.
	home   string
	all    []*parameter
	byText map[job.Text]*parameter
	// paths lists the keys of byText that are paths.
	paths   []job.Text
	secrets request.Secrets
	// knowsArguments says that the program's were given, so that they decide its paths.
	knowsArguments bool
}

// add makes a parameter, with a number after the name if that is taken.
func (ps *parameters) add(name, value, meaning string) *parameter {
	p := &parameter{Parameter: finding.Parameter{Name: name, Meaning: meaning}, value: value}
	isTaken := func(other *parameter) bool { return other.Name == p.Name }
	for n := 2; slices.ContainsFunc(ps.all, isTaken) || !el.IsIdentifier(p.Name) || el.IsConstant(p.Name, true); n++ {
		p.Name = name + strconv.Itoa(n)
	}
	ps.all = append(ps.all, p)
	return p
}

// guess is add for a value that may not be the driver's.
func (ps *parameters) guess(name, value, meaning string) *parameter {
	p := ps.add(name, value, meaning)
	p.isGuess = true
	return p
}

// addPaths names the jobs' inputs and outputs. A path that one job writes and a later one reads
// gets one parameter.
func (ps *parameters) addPaths(jobs []*job.Job) {
	for i, j := range jobs {
		for _, input := range inputsOf(j) {
			ps.addPath(input, "inputDir", "what the job reads")
		}
		output := j.Get(job.OutputDir)
		if slices.ContainsFunc(inputsOf(jobs[i+1:]...), func(input job.Text) bool { return isWithin(input, output) }) {
			ps.addPath(output, "tempDir", "what one job writes and a later one reads; it must not exist yet")
		} else {
			ps.addPath(output, "outputDir", "what the job writes; it must not exist yet")
		}
	}
	for _, path := range ps.paths {
		for _, folder := range ps.paths {
			if below, found := strings.CutPrefix(string(path), string(folder)+"/"); found && job.Text(below).Known() && !ps.isSecret("", below) {
				ps.byText[path].value = "${" + ps.byText[folder].Name + "}/" + below
			}
		}
	}
}

// listItem matches an item of a list of paths, in which a comma may be escaped, or else a separator.
var listItem = texts.LazyPattern(`(?:\\,|[^,;])+|[,;]`)

func inputsOf(jobs ...*job.Job) (inputs []job.Text) {
	for _, j := range jobs {
		for _, input := range listItem().FindAllString(string(j.Get(job.InputDir)), -1) {
			if input = strings.TrimSpace(input); strings.Trim(input, ",;") != "" {
				inputs = append(inputs, job.Text(input))
			}
		}
		for _, pair := range j.List(job.InputFormats) {
			path, _, _ := strings.Cut(string(pair), ";")
			inputs = append(inputs, job.Text(path))
		}
	}
	return inputs
}

func isWithin(path, folder job.Text) bool {
	return strings.HasPrefix(string(path)+"/", string(folder)+"/")
}

func (ps *parameters) addPath(path job.Text, name, meaning string) {
	if path == "" || ps.byText[path] != nil {
		return
	}
	p := ps.add(name, string(path), meaning)
	if ps.isSecret("", string(path)) {
		p.value = app.Placeholder
		p.need(asSecret).isGuess = true
	} else if !path.Known() {
		if ps.knowsArguments && name != "tempDir" {
			p.need(atRunTime).isGuess = true
			p.Meaning = "a path that the driver works out at run time, for " + meaning
		}
		p.value = ps.home + "/" + strings.Replace(p.Name, "Dir", "", 1)
	}
	ps.byText[path] = p
	ps.paths = append(ps.paths, path)
}

func isPathKey(key string) bool {
	return slices.Contains([]string{job.InputDir, job.OutputDir, job.InputFormats, job.InputMappers}, key)
}

// spell gives the text of a setting's <value>.
func (ps *parameters) spell(s job.Setting) string {
	name := parameterName(s.Key)
	value := string(s.Value)
	switch {
	case isPathKey(s.Key):
		if filled := ps.fill(s.Value, name, s.Key); !ps.isSecret("", filled) {
			return filled
		}
		return ps.secret(name, s.Key).reference()
	case ps.holdsSecret(s):
		return ps.secret(name, s.Key).reference()
	case !s.Unsure && len(s.Others) == 0 || isImmaterial(s.Key):
	case len(s.Others) > 0:
		return ps.choice(name, s).reference()
	case strings.HasSuffix(s.Key, ".class"):
		if s.Value.Known() {
			return ps.guess(name, value, s.Key+", which the driver does not always set to this").reference()
		}
	default:
		p := ps.guess(name, "", s.Key+", which the driver sets only on some runs")
		if s.Value.Known() {
			p.example = ", to " + value
		}
		return p.reference()
	}
	return ps.fill(s.Value, name, s.Key)
}

// choice leaves it to the user to pick among a setting's values. Any one of them might not fit the job's other settings.
func (ps *parameters) choice(name string, s job.Setting) *parameter {
	p := ps.guess(name, app.Placeholder, s.Key+", which the driver chooses at run time").need(atRunTime)
	var known []string
	for _, value := range s.Values() {
		if s.Value = value; value.Known() && !ps.holdsSecret(s) {
			known = append(known, string(value))
		}
	}
	if len(known) > 0 {
		p.example = ", such as " + strings.Join(known, " or ")
	}
	return p
}

func (ps *parameters) secret(name, meaning string) *parameter {
	for _, p := range ps.all {
		if p.Meaning == meaning+", which looks like a secret" {
			return p
		}
	}
	return ps.guess(name, "", meaning+", which looks like a secret").need(asSecret)
}

// fill puts parameters in place of the paths in a list, and of any holes that are left.
func (ps *parameters) fill(text job.Text, name, key string) string {
	var out strings.Builder
	for _, item := range listItem().FindAllString(string(text), -1) {
		if p := ps.byText[job.Text(item)]; p != nil && (!job.Text(item).Known() || strings.Contains(strings.ToLower(key), "dir")) {
			out.WriteString(p.reference())
			continue
		}
		for _, part := range job.Text(item).Parts() {
			if part.Hole == "" {
				out.WriteString(literal(part.Literal))
				continue
			}
			hole := job.Hole(part.Hole)
			if ps.byText[hole] == nil {
				ps.byText[hole] = ps.forHole(name, key, part)
			}
			out.WriteString(ps.byText[hole].reference())
		}
	}
	return out.String()
}

func (ps *parameters) forHole(name, key string, hole job.Part) *parameter {
	meaning, cause := key+", which the driver works out at run time", atRunTime
	if hole.Argument >= 0 {
		meaning, cause = key+", which is the program's argument "+strconv.Itoa(hole.Argument+1), fromArgument
	}
	p := ps.add(name, cmp.Or(usualValue(key), app.Placeholder), meaning)
	p.isGuess = hole.Argument < 0 && !isImmaterial(key)
	if p.value == app.Placeholder {
		p.need(cause)
	}
	return p
}

const mapsKey = "mapreduce.job.maps"

// isImmaterial tells the settings on which a job's result does not depend.
func isImmaterial(key string) bool { return key == job.Name || key == mapsKey }

// usualValue serves for a setting with any value of which a job runs.
func usualValue(key string) string {
	return map[string]string{job.Reduces: "1", mapsKey: "2", job.Name: "job"}[key]
}

// literal keeps Oozie from evaluating what looks like an expression.
func literal(text string) string { return strings.NewReplacer("${", `\${`, "#{", `\#{`).Replace(text) }

// parameterName makes a name of a key's last words: dbPassword, of feed.db.password.
func parameterName(key string) string {
	all := slices.DeleteFunc(request.KeyWords(key), func(word string) bool { return slices.Contains([]string{"mapreduce", "mapred", "job"}, word) })
	name := ""
	for _, word := range all[max(0, len(all)-2):] {
		if name != "" {
			word = string(unicode.ToUpper(rune(word[0]))) + word[1:]
		}
		name += word
	}
	return cmp.Or(name, "value")
}
