package link

import "jarscan/classfile"

// Kind is a way in which linking fails. Its text is the ID of the rule that reports it.
type Kind string

const (
	javaObject    = "java/lang/Object"
	javaThrowable = "java/lang/Throwable"
	constructor   = "<init>"
)

// The throwables that failures raise, by internal name.
const (
	ClassNotFoundException       = "java/lang/ClassNotFoundException"
	NoClassDefFoundError         = "java/lang/NoClassDefFoundError"
	NoSuchMethodError            = "java/lang/NoSuchMethodError"
	NoSuchFieldError             = "java/lang/NoSuchFieldError"
	IncompatibleClassChangeError = "java/lang/IncompatibleClassChangeError"
	IllegalAccessError           = "java/lang/IllegalAccessError"
	AbstractMethodError          = "java/lang/AbstractMethodError"
	InstantiationError           = "java/lang/InstantiationError"
	UnsupportedClassVersionError = "java/lang/UnsupportedClassVersionError"
	ClassFormatError             = "java/lang/ClassFormatError"
	ClassCircularityError        = "java/lang/ClassCircularityError"
	VerifyError                  = "java/lang/VerifyError"
	LinkageError                 = "java/lang/LinkageError"
	InaccessibleObjectException  = "java/lang/reflect/InaccessibleObjectException"
	SecurityException            = "java/lang/SecurityException"
)

// Failure is what the JVM would throw instead of loading, linking or resolving something.
// It describes the inspected code, and is not an error of this program. Failures are shared: do not change one.
type Failure struct {
	Kind   Kind
	Throws string // internal name of the throwable; empty if the launcher only prints a message
	// Subject is what is missing or wrong, dotted: a.B$C, a.B.size(), a.B.LIMIT.
	Subject string
	// Class is the internal name of the class that is absent, or whose loaded copy does not fit.
	// It is empty where a platform's own check fails.
	Class string
	// Loader is the one that was asked for Class.
	Loader *Loader
	// Detail says what is wrong, where Kind and Subject do not.
	Detail string
	// Java is the nearest release on which this would not fail, where the release is the trouble.
	Java int
	// Extra is what a platform's model knows of a failure of one of its own kinds. Linking leaves it nil.
	Extra any
	// Scope tells apart two failures that have no Class, and one Kind and Subject. It must be comparable.
	Scope any
	// Unread marks a class that jarscan could not read though the JVM may: a gap, not a prediction.
	Unread bool
	// Via lists the classes whose loading or linking ran into the failure, outermost first.
	Via []Dependent
}

// ExplainsItself reports whether the failure has a Detail, which says what is wrong.
func (f *Failure) ExplainsItself() bool { return f.Detail != "" }

// Dependent is a class that could not do without the next one in [Failure.Via], or the subject.
type Dependent struct {
	Class string
	Entry *Entry
	// How reads after the class's name: "extends a.B", "is verified, which loads a.B for run()".
	How string
}

// FailureKey is what two failures share if they have one cause.
type FailureKey struct {
	class, subject string
	kind           Kind
	scope          any
}

// Key identifies the failure's cause: its class, if it is about one.
func (f *Failure) Key() FailureKey {
	if f.Class != "" {
		return FailureKey{class: f.Class}
	}
	return FailureKey{kind: f.Kind, subject: f.Subject, scope: f.Scope}
}

// maxVia bounds the dependents that a failure keeps, since each subtype of a broken class has a copy.
// The outermost and the innermost ones stay.
const maxVia = 16

// Through returns a copy of the failure as one more class runs into it.
func (f *Failure) Through(dependent Dependent) *Failure {
	outer := *f
	outer.Via = append([]Dependent{dependent}, f.Via[max(0, len(f.Via)+1-maxVia):]...)
	return &outer
}

// Throwing returns a copy of the failure that surfaces as another throwable.
func (f *Failure) Throwing(throwable string) *Failure {
	changed := *f
	changed.Throws = throwable
	return &changed
}

// Failure describes a failure of the class itself.
func (c *Class) Failure(kind Kind, throws, detail string) *Failure {
	return &Failure{Kind: kind, Throws: throws, Subject: c.String(), Class: c.Name, Loader: c.Loader, Detail: detail}
}

// MemberFailure describes a failure of one member of the class.
func (c *Class) MemberFailure(kind Kind, throws, name, descriptor, detail string) *Failure {
	f := c.Failure(kind, throws, detail)
	f.Subject += "." + name
	if descriptor != "" && descriptor[0] == '(' {
		f.Subject += classfile.ParameterList(descriptor)
	}
	return f
}

func (m *Method) failure(kind Kind, throws, detail string) *Failure {
	return m.Class.MemberFailure(kind, throws, m.Name, m.Descriptor, detail)
}
