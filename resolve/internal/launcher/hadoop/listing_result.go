package hadoop

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/launcher/hadoop/job"
	"jarscan/resolve/request"
)

// Result gives the listing as plain data. It hides what may be a secret, unless it is told to show that.
func (l *Listing) Result(showSecrets bool) *finding.Listing {
	result := &finding.Listing{Schema: finding.Schema, Against: l.Against}
	for _, p := range l.Programs {
		d := describer{showsSecrets: showSecrets, classes: p.classes, numbers: map[job.Text]int{}}
		program := finding.Program{
			Name: p.Name, Class: p.Class, Description: p.Description, Arguments: p.Arguments, TakesOptions: p.TakesOptions,
			Jobs: []finding.Job{}, Effects: []finding.Effect{}, Gaps: p.Gaps,
		}
		for _, submitted := range p.Jobs {
			program.Jobs = append(program.Jobs, d.job(submitted))
		}
		for _, e := range p.Effects {
			program.Effects = append(program.Effects, finding.Effect{Action: e.Kind.String(), Path: d.numbered(e.Path).String(), At: e.At})
		}
		result.Programs = append(result.Programs, program)
	}
	if showSecrets {
		return result
	}
	return request.Hide(l.Secrets, result)
}

// A describer spells the values of one program.
type describer struct {
	showsSecrets bool
	classes      map[job.Text]bool
	numbers      map[job.Text]int // of the computed holes that have been shown
}

// avroRoles are the keys under which Avro's own mapper and reducer find the user's.
var avroRoles = map[string]string{"avro.mapper": "Avro mapper", "avro.reducer": "Avro reducer", "avro.combiner": "Avro combiner"}

func (d describer) job(submitted *job.Job) finding.Job {
	result := finding.Job{
		API: submitted.MapAPI().Name, Submitted: submitted.Submitted, Conditional: submitted.Conditional, Repeats: submitted.Repeats,
		Properties: []finding.Property{}, Unfollowed: submitted.Unfollowed,
	}
	for _, s := range submitted.Settings {
		if s.Implied {
			continue
		}
		property := finding.Property{
			Key: s.Key, Role: cmp.Or(job.RoleOf(s.Key), avroRoles[s.Key]), Value: d.value(s, s.Value), Known: s.Value.Known(),
			Unsure: s.Unsure, SetAt: s.Origin,
		}
		property.Hidden = !d.showsSecrets && property.Value == request.Hidden
		isOpaque := isAllComputed(s.Value)
		for _, other := range s.Others {
			if !isOpaque || !isAllComputed(other) { // a choice among unknown values is one more
				property.Others = append(property.Others, d.value(s, other))
			}
			isOpaque = isOpaque || isAllComputed(other)
		}
		property.Unsure = s.Unsure && (len(property.Others) > 0 || len(s.Others) == 0)
		result.Properties = append(result.Properties, property)
	}
	result.Inputs = d.inputs(submitted)
	return result
}

// inputs reads the lists of MultipleInputs, whose items are a path, a semicolon and a class.
func (d describer) inputs(submitted *job.Job) (inputs []finding.Input) {
	if list := string(submitted.Get(job.InputFormats)); !d.showsSecrets && request.LooksSecret("", list) {
		return nil // a password may have the separators in it
	}
	pairs := func(key string) (paths, classes []job.Text) {
		for _, item := range submitted.List(key) {
			if path, class, found := strings.Cut(string(item), ";"); found {
				paths, classes = append(paths, job.Text(path)), append(classes, job.Text(class))
			}
		}
		return paths, classes
	}
	paths, _ := pairs(job.InputFormats)
	mapped, mappers := pairs(job.InputMappers)
	for _, path := range paths {
		input := finding.Input{Path: d.value(job.Setting{Key: job.InputDir}, path)}
		if i := slices.Index(mapped, path); i >= 0 {
			input.Mapper = d.value(job.Setting{Key: job.New.Mapper}, mappers[i])
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func (d describer) value(s job.Setting, value job.Text) string {
	if d.showsSecrets || d.namesClasses(s.Key, value) {
		return d.numbered(value).String()
	}
	if shown := s.Shown(value); shown == request.Hidden {
		return shown
	}
	return s.Shown(d.numbered(value))
}

// namesClasses reports whether a value is a list of classes. Under a key that speaks of a secret, only those that exist count.
func (d describer) namesClasses(key string, value job.Text) bool {
	items := value.Split(",")
	return len(items) > 0 && !slices.ContainsFunc(items, func(item job.Text) bool {
		return !d.classes[item] && (!item.LooksLikeClass() || request.LooksSecret(key, string(item)))
	})
}

// isAllComputed reports whether nothing is known of a text but where its parts meet.
func isAllComputed(text job.Text) bool {
	return !text.Known() && !slices.ContainsFunc(text.Parts(), func(p job.Part) bool {
		return !p.IsComputed() && (p.Hole != "" || strings.Trim(p.Literal, "/,;:._-#") != "")
	})
}

// numbered numbers a text's computed holes from 1, in the order in which the program's listing shows them.
// A text that has little else counts as one.
func (d describer) numbered(text job.Text) job.Text {
	hole := func(identity job.Text) job.Text {
		d.numbers[identity] = cmp.Or(d.numbers[identity], len(d.numbers)+1)
		return job.Hole("unknown " + strconv.Itoa(d.numbers[identity]))
	}
	if isAllComputed(text) {
		return hole(text)
	}
	var result job.Text
	for _, part := range text.Parts() {
		switch {
		case part.IsComputed():
			result += hole(job.Hole(part.Hole))
		case part.Hole != "":
			result += job.Hole(part.Hole)
		default:
			result += job.Text(part.Literal)
		}
	}
	return result
}

// classesIn finds the items of the jobs' settings that name a class on the driver's class path.
func (r *ProgramReader) classesIn(jobs []*job.Job) map[job.Text]bool {
	classes := map[job.Text]bool{}
	for _, submitted := range jobs {
		for _, setting := range submitted.Settings {
			for _, value := range setting.Values() {
				for _, item := range value.Split(",") {
					if len(r.Submitter.Loader.Copies(classfile.InternalName(string(item)), r.Cluster.Runtime.API.Release)) > 0 {
						classes[item] = true
					}
				}
			}
		}
	}
	return classes
}
