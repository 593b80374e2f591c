package app

import (
	"errors"
	"io/fs"
	"slices"
	"strings"

	"jarscan/resolve/internal/conf"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launcher/oozie/document"
	"jarscan/resolve/internal/launcher/oozie/el"
	"jarscan/resolve/internal/texts"
)

// set applies properties as Oozie's configurations do, which drop one that has no value.
func set(c *conf.Configuration, properties ...conf.Property) {
	for _, p := range properties {
		if value := texts.Trim(p.Value); value != "" {
			c.Set(p.Key, value, p.Origin)
		}
	}
}

// inherit gives the properties of a job that another starts: its own, over the other's with their
// variables expanded. Of those it gets all, or only Oozie's and the user's name.
func (r *reader) inherit(from *conf.Configuration, all bool, own []conf.Property) *conf.Configuration {
	to := conf.New()
	for _, p := range from.Properties() {
		if all || strings.HasPrefix(p.Key, "oozie.") || p.Key == "user.name" {
			to.Set(p.Key, r.expanded(from, p), p.Origin)
		}
	}
	set(to, own...)
	return to
}

// applyDefaults completes a job's properties from its files of defaults, and then its parameters.
// It returns what the files hold, which a workflow also copies into each action.
func (r *reader) applyDefaults(j *job, folder Place, root *document.Node) []conf.Property {
	var files []Place
	if j.kind == workflowKind {
		for _, name := range j.properties.Strings("oozie.default.configuration.path") {
			files = append(files, r.Store.LocateAbsolute(name))
		}
	}
	var defaults []conf.Property
	for _, file := range append(files, folder.Join(j.kind.defaults)) {
		properties, err := r.settingsIn(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			r.Drafts = append(r.Drafts, Unavailable("the defaults in", file.String(), file, j.at, err))
			r.partial = true
			r.lacksDefaults = true
		}
		r.refuseUser(properties, "a file of defaults")
		defaults = append(defaults, r.applyFile(j.properties, properties)...)
	}
	for _, parameter := range root.Child("parameters").All("property") {
		r.applyParameter(j, parameter)
	}
	r.checkProperties(j)
	return defaults
}

// applyFile sets what is not set yet. It returns the file's properties with their variables
// expanded: from the file alone if that is enough, and else as the job has them.
func (r *reader) applyFile(job *conf.Configuration, properties []conf.Property) []conf.Property {
	own := conf.New()
	set(own, properties...)
	expanded := own.Properties()
	for _, p := range expanded {
		if _, found := job.Property(p.Key); !found {
			set(job, p)
		}
	}
	for i, p := range expanded {
		if expanded[i].Value = r.expanded(own, p); strings.Contains(expanded[i].Value, "$") {
			expanded[i].Value = r.expanded(job, p)
		}
	}
	return expanded
}

func (r *reader) applyParameter(j *job, parameter *document.Node) {
	name := parameter.Value("name")
	at := step("parameter "+name, "", parameter.Origin)
	switch _, given := j.properties.Property(name); {
	case name == "":
		r.refuse(InvalidDefinition, "E0739", "name", at, "a parameter has no name", "")
	case given:
	case parameter.Child("value") != nil:
		set(j.properties, conf.Property{Key: name, Value: parameter.Value("value"), Origin: parameter.Origin})
	case !r.partial:
		r.refuse(undefinedVariable, "E0738", name, at, "the parameter "+name+" has no default, and "+r.whyUndefined(name),
			r.suggestProperty(name, j.properties))
	}
}

func (r *reader) checkProperties(j *job) {
	for _, p := range j.properties.Properties() {
		if el.IsConstant(p.Key, j.kind != workflowKind) {
			r.predict(RefusedProperty, engine.Certain, p.Key, step("property "+p.Key, "", p.Origin), "refuse the job (E0808)",
				p.Key+" is the name of one of Oozie's constants", "give the property another name")
		}
		r.expanded(j.properties, p)
	}
}

// refuseUser reports the settings that would change the job's user. Holder says what has them.
func (r *reader) refuseUser(settings []conf.Property, holder string) {
	for _, p := range settings {
		if conf.Canonical(p.Key) == conf.Canonical("user.name") && texts.Trim(p.Value) != "" {
			r.predict(RefusedProperty, engine.Certain, p.Key, step("property "+p.Key, "", p.Origin), "refuse the job (E0808)",
				holder+" may not set "+p.Key, "take it out")
		}
	}
}

// settingsIn reads a file in Hadoop's format, once. One that is malformed is reported, and holds nothing.
func (r *reader) settingsIn(file Place) ([]conf.Property, error) {
	name := file.String()
	if properties, found := r.settingFiles[name]; found || r.stopped {
		return slices.Clone(properties), nil
	}
	data, err := file.read()
	if err != nil {
		return nil, err
	}
	properties, err := conf.Parse(name, data)
	flaw := document.CheckSettings(name, data)
	if errors.Is(err, conf.ErrMalformed) {
		flaw = err
	}
	if flaw != nil {
		r.report(InvalidDefinition, engine.Certain, name, step(file.File.Base(), "", conf.Origin{File: name}), "Oozie cannot read "+name, flaw.Error(), "")
		properties = nil
		err = nil
	}
	if err == nil {
		r.settingFiles[name] = properties
	}
	return slices.Clone(properties), err
}

func (r *reader) suggestProperty(name string, properties *conf.Configuration) string {
	return r.suggest(name, "set it in the job's properties", func() []string {
		var keys []string
		for _, p := range properties.Properties() {
			keys = append(keys, p.Key)
		}
		return keys
	})
}
