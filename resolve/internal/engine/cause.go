package engine

import (
	"fmt"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/link"
)

// Cause is one reason for a failure. Its String is a clause of the finding's cause. A launcher may
// define further types, and any code can ask for one with [HasCause].
type Cause interface{ String() string }

// CauseOf finds a draft's first cause of type T.
func CauseOf[T Cause](d *Draft) (cause T, found bool) {
	for _, c := range d.Causes {
		if cause, found = c.(T); found {
			break
		}
	}
	return cause, found
}

// HasCause reports whether a draft has a cause of type T.
func HasCause[T Cause](d *Draft) bool {
	_, found := CauseOf[T](d)
	return found
}

// Because replaces a draft's Causes with a better one, and clears its Detail.
func (d *Draft) Because(cause Cause) {
	d.Detail = ""
	d.Causes = []Cause{cause}
}

// Text is a cause that no code needs to recognise.
type Text string

func (t Text) String() string { return string(t) }

const notOnClassPath = "no jar on the class path has it"

// Absent says that no known jar has the class. The rest is set if the POM of the jar that uses the
// class names a dependency that is likely to have it.
type Absent struct {
	User   *jarscan.Source
	Likely *jarscan.Dependency
}

func (a Absent) String() string {
	if a.Likely == nil {
		return notOnClassPath
	}
	return fmt.Sprintf("%s; the pom.xml of %s suggests %s:%s", notOnClassPath, a.User.Label(), a.Likely.Group, a.Likely.Artifact)
}

// Misspelt says that no jar has the class, but one has a class with nearly that binary name.
type Misspelt struct{ Nearest string }

func (m Misspelt) String() string { return notOnClassPath + "; did you mean " + m.Nearest + "?" }

// OffClassPath says that a jar has the class, and is on no class path.
type OffClassPath struct{ Supplier *jarscan.Source }

func (o OffClassPath) String() string {
	return o.Supplier.Path + " has the class, but is not on the class path"
}

// InOtherProcess says that a jar has the class, and reaches only another process.
type InOtherProcess struct {
	Copy           link.Location
	Holder, Needer *Process
}

func (o InOtherProcess) String() string {
	return fmt.Sprintf("%s has the class and is %s, which reaches %s but not %s", o.Copy.Source.Label(), o.Copy.Why, o.Holder.Title, o.Needer.Title)
}

// InOtherLoader says that a jar has the class, in a loader that the one which is asked cannot see.
type InOtherLoader struct {
	Copy  link.Location
	Asked *link.Loader
}

func (o InOtherLoader) String() string {
	return fmt.Sprintf("%s has the class and is %s, but the %s loader cannot see the %s loader, which holds it",
		o.Copy.Source.Label(), o.Copy.Why, o.Asked.Name, o.Copy.Loader.Name)
}

// WrongVersion says where a class that does not fit comes from. Other has another version of it, if
// it is not nil, and Shadows says that the loader would find that one next.
type WrongVersion struct {
	Class   string
	Loaded  *link.Entry
	Other   *jarscan.Source
	Shadows bool
}

func (w WrongVersion) String() string {
	from := classfile.BinaryName(w.Class) + " comes from " + w.Loaded.Source.Label()
	if w.Loaded.Platform {
		from += ", which is " + w.Loaded.Why
	}
	switch {
	case w.Shadows:
		return from + ", and shadows the copy in " + w.Other.Label()
	case w.Other != nil:
		return from + "; " + w.Other.Label() + " has another version"
	}
	return from
}

// Gap is a part of the class path that could not be used, and may be why a class is missing.
type Gap struct{ Draft }

func (g Gap) String() string { return g.message() }
