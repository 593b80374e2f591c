package optionmodel

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/link"
)

// A dialect is how one library's annotations describe options.
type dialect struct {
	// pkg holds the annotations.
	pkg string
	// onClass and onMember read one annotation, whose type is given without pkg. They report whether they know it.
	onClass  func(p *beanParser, annotation string, e elements) bool
	onMember func(p *beanParser, t *target, annotation string, e elements) bool
	// joins says that name=value is allowed, unless a class says more.
	joins bool
}

// elements are those that an annotation sets.
type elements map[string][]string

func (e elements) first(name string) string { return append(e[name], "")[0] }

func (e elements) isOn(name string) bool { return e.first(name) == "true" }

// areAmong reports whether only some elements, given as words, are set.
func (e elements) areAmong(names string) bool {
	for name := range e {
		if !slices.Contains(strings.Fields(names), name) {
			return false
		}
	}
	return true
}

// A beanParser is the Native of a parser that fills the annotated members of objects, which are its beans.
type beanParser struct {
	grammar
	dialect *dialect
	beans   []*interp.Object
	targets []*target
	hasRead bool
}

// maxBeans bounds the objects that hold each other's options.
const maxBeans = 64

func newBeanParser(d *dialect) *beanParser {
	return &beanParser{grammar: grammar{joins: d.joins}, dialect: d}
}

// add takes in the options of an object, and fails as the library's reflection on its class does.
func (p *beanParser) add(c *call, bean value) {
	o := bean.Object()
	if o == nil || o.Class.IsArray() || c.IsOpaque(o.Class) || len(p.beans) == maxBeans {
		p.unclear = true
		return
	}
	p.beans = append(p.beans, o)
	for _, class := range o.Class.Lineage() {
		if c.IsOpaque(class) {
			continue
		}
		for _, scope := range []link.Scope{link.DeclaredFields, link.DeclaredMethods} {
			if failure := class.Reflect(scope); failure != nil && !class.IsInterface() {
				c.Fail(failure)
			}
		}
		p.eachAnnotation(class, nil, func(name string, e elements) bool { return p.dialect.onClass(p, name, e) })
		for i := range class.Fields {
			field := &class.Fields[i]
			p.addMember(c, &target{bean: o, class: class, member: field.Member, field: field, descriptor: field.Descriptor})
		}
		for i := range class.Methods {
			method := &class.Methods[i]
			p.addMember(c, &target{bean: o, class: class, member: method.Member, setter: method})
		}
	}
}

// eachAnnotation visits the library's annotations on a member, or on the class if that is nil. Where
// another framework has one, it may do anything to the bean.
func (p *beanParser) eachAnnotation(class *link.Class, member *classfile.Member, known func(name string, e elements) bool) {
	for annotation, e := range class.File.AnnotationElements(member) {
		if name, isOurs := strings.CutPrefix(annotation, p.dialect.pkg); isOurs {
			p.unclear = !known(name, e) || p.unclear
		} else if !knownlibs.IsInert(annotation) {
			p.unclear = true
		}
	}
}

func (p *beanParser) addMember(c *call, t *target) {
	p.eachAnnotation(t.class, t.member, func(name string, e elements) bool {
		if t.setter != nil {
			parameters, _ := classfile.SplitMethod(t.setter.Descriptor, nil)
			if len(parameters) != 1 || t.setter.Name == "<init>" {
				return false
			}
			t.descriptor = parameters[0]
		}
		if !p.dialect.onMember(p, t, name, e) || t.unclear && t.setter != nil {
			return false
		}
		if t.isDelegate {
			p.add(c, t.initial(c))
		}
		p.targets = append(p.targets, t)
		if len(t.names) > 0 {
			p.options = append(p.options, &t.option)
		}
		return true
	})
}

// parse fills the beans from an array of words, and reports whether it could. If not, their options are unknown.
func (p *beanParser) parse(c *call, words value) bool {
	var l *line
	if !p.unclear && !p.lacksInput(c, words) {
		l = p.read(c, words)
	}
	if p.hasRead = l != nil && p.placeOperands(l); !p.hasRead {
		for _, bean := range p.beans {
			c.SetFilled(bean, false)
		}
		return false
	}
	for _, bean := range p.beans {
		c.SetFilled(bean, true)
	}
	for _, t := range p.targets {
		t.fill(c, l)
	}
	return true
}

// lacksInput reports whether there are no words, and a text option has no default. Such a line is seldom
// a real one, so the defaults of the other options say nothing about a real run.
func (p *beanParser) lacksInput(c *call, words value) bool {
	return interp.Length(words) == interp.Number(0) && slices.ContainsFunc(p.targets, func(t *target) bool {
		return t.descriptor == stringType && t.preset == nil && t.initial(c).IsNull()
	})
}

// placeOperands gives each target that has a position its words, and reports whether they all fit.
func (p *beanParser) placeOperands(l *line) bool {
	placed := make([]bool, len(l.operands))
	for _, t := range p.targets {
		if !t.isPositional {
			continue
		}
		for i := t.from; i < len(placed) && i <= t.to; i++ {
			l.words[&t.option] = append(l.words[&t.option], l.operands[i])
			placed[i] = true
		}
		if given := l.has(&t.option); given && t.unclear || !given && t.required {
			return false
		}
	}
	return !slices.Contains(placed, false)
}

// start makes the receiver of a constructor a parser of some beans. The library's own code runs
// only if the models cannot describe them.
func (d *dialect) start(c *call, beans ...value) *beanParser {
	p := newBeanParser(d)
	for _, bean := range beans {
		p.add(c, bean)
	}
	if o := c.Arg(0).Object(); o != nil && !p.unclear {
		o.Native = p
		o.ForgetFields()
	} else {
		p.unclear = true
		c.Proceed()
	}
	return p
}

// parsed reports whether the receiver has filled its beans from the call's array of words.
func parsed(c *call) (*beanParser, bool) {
	p, known := interp.NativeOf[*beanParser](c.Arg(0))
	return p, known && p.parse(c, c.Args[len(c.Args)-1])
}

// parseBeans models a method that fills the beans, and whose result says no more.
func parseBeans(c *call) value {
	if _, ok := parsed(c); ok {
		return interp.NonNull
	}
	return giveUp(c)
}

// giveUp leaves a call to the library's code, after which the models cannot say what the parser does.
func giveUp(c *call) value {
	if p, known := interp.NativeOf[*beanParser](c.Arg(0)); known {
		p.unclear = true
		c.MayFail()
		for _, bean := range p.beans {
			c.Escape(bean.Value())
		}
	}
	return c.Proceed()
}

// instanceOf gives an object as it is, and makes one of a Class.
func instanceOf(c *call, v value) value {
	if class, isClass := interp.NativeOf[*link.Class](v); isClass && class.DeclaredMethod("<init>", "()V") != nil && !class.IsInterface() {
		return jdkmodel.Instantiate(c, class)
	}
	return v
}
