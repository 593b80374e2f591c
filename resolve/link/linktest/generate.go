package linktest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
)

// Recipe says what kind of program to generate.
type Recipe struct {
	Seed uint64
	// Changes is how often the hierarchy is changed after its user was written. With none, and
	// one loader, the program works.
	Changes int
	// Split moves some types to a second loader.
	Split bool
}

type typeModel struct {
	name        string
	modifier    string // final or abstract
	hidden      bool
	isInterface bool
	removed     bool
	super       *typeModel
	interfaces  []*typeModel
	members     map[string]*memberModel
	code        string // further members, as text
	java        int
}

type memberModel struct {
	access, modifier string
	// traced makes a method use an absent class named after it, so that the outcome tells which one ran.
	traced bool
}

// The members that a type may have: a method, a field and a constructor.
const method, field, constructor = "m ()V", "f I", "<init> ()V"

type generator struct {
	*rand.Rand
	interfaces, classes []*typeModel
	main                *typeModel
}

// Generate writes a small hierarchy and a use of it, and then changes the hierarchy, as a new
// version of a library might. One recipe always gives the same program.
func Generate(recipe Recipe) Program {
	g := &generator{Rand: rand.New(rand.NewPCG(recipe.Seed, 0)), main: &typeModel{name: MainClass, java: 8}}
	g.growHierarchy()
	g.writeUse()
	for range recipe.Changes {
		g.change()
	}
	types := slices.Concat(g.interfaces, g.classes, []*typeModel{g.main})
	if !recipe.Split {
		return text(types)
	}
	// The child takes the last types, and may also have its own copy of one of the parent's.
	cut := g.IntN(len(types))
	parent, child := types[:cut], slices.Clone(types[cut:])
	if cut > 0 && g.chance(2) {
		child = append(child, pick(g, parent...))
	}
	return text(parent) + "\nchild\n" + text(child)
}

func text(types []*typeModel) Program {
	var w strings.Builder
	for _, t := range types {
		t.write(&w)
	}
	return Program(w.String())
}

func (g *generator) chance(oneIn int) bool { return g.IntN(oneIn) == 0 }

func pick[T any](g *generator, choices ...T) T { return choices[g.IntN(len(choices))] }

func (g *generator) newType(letter string, number int) *typeModel {
	t := &typeModel{name: fmt.Sprint(pick(g, "p/", "q/"), letter, number), members: map[string]*memberModel{}, java: 8}
	for _, i := range g.interfaces {
		if g.chance(2) {
			t.interfaces = append(t.interfaces, i)
		}
	}
	return t
}

// growHierarchy makes types that javac would accept: whatever inherits the method from two sides
// declares it anew.
func (g *generator) growHierarchy() {
	for number := range 1 + g.IntN(3) {
		t := g.newType("I", number)
		t.isInterface = true
		if len(t.interfaces) != 1 || g.chance(2) {
			t.members[method] = &memberModel{access: "public", modifier: pick(g, "", "abstract")}
		}
		g.interfaces = append(g.interfaces, t)
	}
	for number := range 1 + g.IntN(4) {
		t := g.newType("C", number)
		t.members[constructor] = &memberModel{access: "public"}
		if number == 0 {
			t.members[field] = &memberModel{access: "public"}
		} else {
			t.super = g.classes[max(0, number-1-g.IntN(4)/3)]
		}
		if number == 0 || g.chance(2) {
			t.members[method] = &memberModel{access: "public"}
		}
		g.classes = append(g.classes, t)
	}
}

func (t *typeModel) superclasses() (chain []*typeModel) {
	for ; t != nil; t = t.super {
		chain = append(chain, t)
	}
	return chain
}

// writeUse has main, or one of the classes, use one member of an object.
func (g *generator) writeUse() {
	made := pick(g, g.classes...)
	named, user := pick(g, made.superclasses()...), pick(g, g.main, pick(g, g.classes...))
	object := "make " + made.name + ", "
	uses := []string{
		object + "invokevirtual " + named.name + "." + method,
		object + "invokevirtual " + made.name + "." + method,
		object + pick(g, "getfield ", "zero, putfield ") + named.name + "." + field,
	}
	for _, class := range made.superclasses() {
		for _, i := range class.interfaces {
			uses = append(uses, object+"invokeinterface "+i.name+"."+method)
		}
	}
	use := pick(g, uses...)
	switch {
	case made != named && g.chance(3):
		made.code += "\tpublic callSuper ()V: load 0, invokespecial " + named.name + "." + method + "\n"
		use = object + "invokevirtual " + made.name + ".callSuper ()V"
	case g.chance(8):
		named.members[method] = &memberModel{access: "public", modifier: "static"}
		use = "invokestatic " + named.name + "." + method
	}
	if g.chance(4) {
		// Passing the object binds the loaders of both sides to agree on its class.
		g.classes[0].code += fmt.Sprintf("\tpublic static take (L%s;)V: make %[1]s\n", named.name)
		use = fmt.Sprintf("%sinvokestatic %s.take (L%s;)V, %s", object, g.classes[0].name, named.name, use)
	}
	user.java = pick(g, 8, 8, 6, 5)
	user.code += "\tpublic static use ()V: " + use + "\n"
	if g.chance(3) {
		user.code += fmt.Sprintf("\tstatic unused (L%s;)L%s;: load 0, areturn\n", made.name, named.name)
	}
	g.main.code += "\tpublic static main ([Ljava/lang/String;)V: invokestatic " + user.name + ".use ()V\n"
}

func (g *generator) change() {
	t := pick(g, slices.Concat(g.interfaces, g.classes, g.classes)...)
	switch g.IntN(16) {
	case 0:
		t.removed = true
	case 1:
		t.hidden = true
	case 2:
		t.modifier = pick(g, "final", "abstract")
	case 3:
		g.changeKind(t)
	case 4:
		t.interfaces = nil
		if g.chance(2) {
			t.super = nil
		}
	case 5, 6:
		for _, class := range g.classes {
			if g.IntN(4) > 0 {
				delete(class.members, method)
			}
		}
	case 7:
		delete(t.members, pick(g, method, field))
	default:
		g.changeMember(t)
	}
}

// changeKind leaves alone a type that holds the use, whose code an interface could not have.
func (g *generator) changeKind(t *typeModel) {
	if t.code != "" {
		return
	}
	t.isInterface, t.super = !t.isInterface, nil
	t.members = map[string]*memberModel{method: {access: "public"}}
}

func (g *generator) changeMember(t *typeModel) {
	m := &memberModel{access: pick(g, "public", "public", "protected", "", "private"), traced: g.chance(2)}
	name := pick(g, method, method, method, method, field, constructor)
	switch {
	case t.isInterface:
		name, m.access, m.modifier = method, pick(g, "public", "public", "public", "private"), pick(g, "", "", "abstract", "static")
	case name == method:
		m.modifier = pick(g, "", "", "", "abstract", "static", "final")
	case name == field:
		m.modifier = pick(g, "", "static", "final")
	}
	if m.access == "private" && m.modifier == "abstract" {
		m.modifier = ""
	}
	t.members[name] = m
}

func (t *typeModel) write(w *strings.Builder) {
	if t.removed {
		return
	}
	w.WriteString(t.header() + "\n")
	for _, name := range []string{field, constructor, method} {
		m := t.members[name]
		if m == nil {
			continue
		}
		fmt.Fprint(w, "\t", strings.TrimSpace(m.access+" "+m.modifier+" "+name))
		if m.traced && name == method {
			fmt.Fprint(w, ": invokestatic ran/", t.name, ".m ()V")
		}
		w.WriteString("\n")
	}
	w.WriteString(t.code)
}

func (t *typeModel) header() string {
	words := []string{"public", t.modifier, "class", t.name, "java", fmt.Sprint(t.java)}
	if t.hidden {
		words[0] = ""
	}
	if t.isInterface {
		words[1], words[2] = "", "interface"
	}
	if t.super != nil {
		words = append(words, "extends", t.super.name)
	}
	var names []string
	for _, i := range t.interfaces {
		names = append(names, i.name)
	}
	if names != nil {
		words = append(words, "implements", strings.Join(names, ","))
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}
