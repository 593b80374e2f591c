package engine

import (
	"maps"
	"slices"

	"jarscan/classfile"
	"jarscan/resolve/finding"
)

// coverage gathers what the processes of a launch have followed. They share parsed classes, so a
// method that several of them run counts once.
type coverage struct {
	// methods tells, for each one that has run outside the platform, whether it is the user's own.
	methods    map[*classfile.Member]bool
	ownClasses map[*classfile.Class]bool
	loaded     map[string]bool
	linked     int
}

func (c *coverage) add(r *run) {
	if c.methods == nil {
		*c = coverage{methods: map[*classfile.Member]bool{}, ownClasses: map[*classfile.Class]bool{}, loaded: map[string]bool{}}
	}
	for _, own := range r.own {
		c.ownClasses[own.file] = true
	}
	for _, class := range r.machine.VM.Classes {
		if class.Entry == nil {
			continue
		}
		c.loaded[class.String()] = true
		for i := range class.Methods {
			if m := &class.Methods[i]; !class.Entry.Platform && r.machine.HasRun(m) {
				c.methods[m.Member] = c.methods[m.Member] || r.machine.IsOwn(class)
			}
		}
	}
}

// Followed says how much of the launch's code was analysed.
func (r *Result) Followed() finding.Followed {
	followed := finding.Followed{LinkedClasses: r.coverage.linked}
	for _, isOwn := range r.coverage.methods {
		if isOwn {
			followed.OwnMethods++
		} else {
			followed.LibraryMethods++
		}
	}
	for file := range r.coverage.ownClasses {
		for i := range file.Methods {
			if file.HasCode(&file.Methods[i]) {
				followed.AllOwnMethods++
			}
		}
	}
	followed.AllOwnMethods = max(followed.AllOwnMethods, followed.OwnMethods)
	return followed
}

// LoadedClasses lists the classes outside the JDK that the interpreter has loaded, by binary name.
func (r *Result) LoadedClasses() []string { return slices.Sorted(maps.Keys(r.coverage.loaded)) }
