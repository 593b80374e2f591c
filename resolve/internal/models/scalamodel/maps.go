package scalamodel

import (
	"slices"
	"strings"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
	"jarscan/resolve/internal/models/modelkit"
	"jarscan/resolve/internal/texts"
)

const (
	immutableMap = "scala/collection/immutable/HashMap"
	mutableMap   = "scala/collection/mutable/HashMap"
	tuple        = "scala/Tuple2"
	anyType      = "Ljava/lang/Object;"
)

// A stringMap is the Native of a map with strings for keys, which is how programs hold their options.
type stringMap struct {
	keys   []string
	values []value
	// isOpen says that it may have other keys too.
	isOpen bool
	// source is the Java map that it is a view of, if any.
	source *interp.Object
}

type (
	// mapFactory is the Native of a companion of maps, whose methods other companions share.
	mapFactory struct{ isMutable bool }
	// changingMap is the Native of a mutable map. Its slot holds the immutable one that it now equals.
	changingMap struct{}
	// converter is the Native of the wrapper on which asJava or asScala is called.
	converter struct{ of value }
)

func addMaps(m interp.Models) {
	const companion = "scala/collection/immutable/Map$"
	factory := func(c *call) value { return modelkit.Instance(c, companion, mapFactory{}).Value() }
	m.Add("scala/Predef$", "Map", factory)
	m.Add(companion, "MODULE$", factory)
	for _, class := range []string{"scala/collection/mutable/Map$", mutableMap + "$"} {
		m.Add(class, "MODULE$", func(c *call) value { return ownCompanion(c, class, mapFactory{isMutable: true}) })
	}
	m.Add("scala/Predef$", "ArrowAssoc", modelkit.LastArg)
	m.Add("scala/Predef$ArrowAssoc$", "$minus$greater$extension", func(c *call) value { return newTuple(c, c.Arg(1), c.Arg(2)) })
}

// NewMap makes an instance of a class of immutable maps, from keys and values in turn. An open map may have others too.
func NewMap(c *interp.Call, class string, entries []interp.Value, isOpen bool) interp.Value {
	return (&stringMap{isOpen: isOpen}).with(entries).as(c, class)
}

// Entries is [jdkmodel.Entries] for a map of Scala's, or a sequence of pairs.
func Entries(c *interp.Call, v interp.Value) (entries []interp.Value, exact bool) {
	m, known := mapIn(c, v)
	if !known {
		return tupleEntries(c, v)
	}
	for i, key := range m.keys {
		entries = append(entries, c.String(key), m.values[i])
	}
	return entries, !m.isOpen
}

// mapIn gives what a map now holds. Of several that the value may be, it gives what they have in common.
func mapIn(c *call, v value) (common *stringMap, known bool) {
	for _, o := range v.Objects() {
		m, known := o.Native.(*stringMap)
		if o.Native == (changingMap{}) {
			state := c.Load(o, 0)
			if m, known = mapIn(c, state); known && state == state.Uncertain() {
				m = m.opened()
			}
		}
		switch {
		case !known:
			return nil, false
		case common == nil:
			common = m
		default:
			common = common.meet(c, m)
		}
	}
	return common, common != nil && !v.IsOpen()
}

func (m *stringMap) opened() *stringMap {
	return &stringMap{keys: m.keys, values: m.values, isOpen: true}
}

// meet has the keys of both maps, each with either value.
func (m *stringMap) meet(c *call, other *stringMap) *stringMap {
	both := &stringMap{}
	for i, key := range m.keys {
		if at := slices.Index(other.keys, key); at >= 0 {
			both.keys, both.values = append(both.keys, key), append(both.values, c.Join(m.values[i], other.values[at]))
		}
	}
	both.isOpen = m.isOpen || other.isOpen || len(both.keys) < max(len(m.keys), len(other.keys))
	return both
}

// with is a copy that has more entries.
func (m *stringMap) with(entries []value) *stringMap {
	made := &stringMap{keys: slices.Clone(m.keys), values: slices.Clone(m.values), isOpen: m.isOpen}
	for pair := range slices.Chunk(entries, 2) {
		key, known := pair[0].Text()
		switch at := slices.Index(made.keys, key); {
		case !known:
			made.isOpen = true
		case at >= 0:
			made.values[at] = pair[1]
		default:
			made.keys, made.values = append(made.keys, key), append(made.values, pair[1])
		}
	}
	return made
}

// as makes the object. What it holds has escaped, since most of its methods have no model.
func (m *stringMap) as(c *call, class string) value {
	c.Escape(m.values...)
	return modelkit.Instance(c, class, m).Value()
}

// lookUp gives null for a key that is absent. Some maps ignore letter case.
func (m *stringMap) lookUp(key value) (found value, known bool) {
	text, known := key.Text()
	at := slices.IndexFunc(m.keys, func(other string) bool { return strings.EqualFold(other, text) })
	switch {
	case !known || at < 0 && m.isOpen:
		return interp.Unknown, false
	case at < 0:
		return interp.Null, true
	case m.isOpen || m.keys[at] != text:
		return m.values[at].NotNull().Uncertain(), true
	}
	return m.values[at].NotNull(), true
}

// callMap answers a call that makes, reads or converts a map.
func callMap(c *call) (answer value, known bool) {
	name := c.Method.Name
	if len(c.Args) == 2 && isMapConversion(name) {
		return modelkit.Instance(c, resultClass(c), converter{c.Arg(1)}).Value(), true
	}
	o := c.Arg(0).Object()
	if o == nil {
		if c.InOwnCode() && changesMap(name) && strings.HasPrefix(c.Method.Class.Name, "scala/collection/") {
			c.InvalidateEscaped() // it may be any mutable map that has been lost from sight
		}
		return interp.Unknown, false
	}
	switch native := o.Native.(type) {
	case converter:
		return convertMap(c, native.of)
	case mapFactory:
		if entries, known := tupleEntries(c, c.Arg(1)); name == "empty" || name == "apply" && known {
			return native.newMap(c, entries), true
		}
	case changingMap:
		return callChangingMap(c, o)
	case *stringMap:
		if answer, known := native.read(c); known {
			return answer, true
		}
		return native.derive(c, o.Class.Name)
	}
	return interp.Unknown, false
}

func (f mapFactory) newMap(c *call, entries []value) value {
	made := NewMap(c, immutableMap, entries, false)
	if !f.isMutable {
		return made
	}
	o := modelkit.Instance(c, mutableMap, changingMap{})
	c.Store(o, 0, made)
	return o.Value()
}

// callChangingMap serves the methods that add to a mutable map, or read it. After any other it is not known.
func callChangingMap(c *call, o *interp.Object) (answer value, known bool) {
	m, known := mapIn(c, o.Value())
	if !known {
		return interp.Unknown, false
	}
	added, exact := c.Args[1:], true
	answer = o.Value()
	switch name := c.Method.Name; {
	case name == "update", name == "put":
		answer = interp.Unknown
	case (name == "$plus$eq" || name == "addOne") && len(c.Args) == 2:
		added = partsOf(c, c.Arg(1))
	case name == "$plus$plus$eq", name == "addAll":
		added, exact = Entries(c, c.Arg(1))
	case name == "toMap", name == "foreach", slices.Contains(asPairs, name):
		return m.derive(c, immutableMap)
	default:
		return m.read(c)
	}
	c.Escape(c.Args[1:]...)
	if m = m.with(added); !exact {
		m = m.opened()
	}
	c.Store(o, 0, m.as(c, immutableMap))
	return answer, true
}

func isMapConversion(method string) bool {
	switch method {
	case "mapAsJavaMapConverter", "mapAsScalaMapConverter", "propertiesAsScalaMapConverter", "MapHasAsJava", "MapHasAsScala", "PropertiesHasAsScala":
		return true
	}
	return false
}

func convertMap(c *call, source value) (converted value, known bool) {
	if entries, exact := Entries(c, source); exact {
		return jdkmodel.NewMap(c, entries...), true
	}
	if c.Method.Name == "asScala" && source.Object() != nil {
		entries, exact := jdkmodel.Entries(c, source)
		view := (&stringMap{isOpen: !exact}).with(entries)
		view.source = source.Object()
		return view.as(c, mutableMap), true
	}
	c.InvalidateSlots(source)
	return interp.Unknown, false
}

func (m *stringMap) read(c *call) (answer value, known bool) {
	found, known := m.lookUp(c.Arg(1))
	if m.isOpen && c.InOwnCode() {
		found = c.Join(found, interp.NonNull) // a key that is not known may have overridden a default
	}
	switch c.Method.Name {
	case "get":
		return Option(c, found).UncertainLike(found), known
	case "apply":
		return found, known && !found.IsNull()
	case "contains", "isDefinedAt":
		return interp.Bool(!found.IsNull()).UncertainLike(found), known
	case "getOrElse":
		if found.IsNull() {
			return apply(c, c.Arg(2)), true
		}
		return found, known
	case "isEmpty", "nonEmpty":
		return interp.Bool((len(m.keys) == 0) == (c.Method.Name == "isEmpty")), len(m.keys) > 0 || !m.isOpen
	}
	return interp.Unknown, false
}

// asPairs are the methods for which a map is a sequence of pairs.
var asPairs = []string{"foldLeft", "toList", "toSeq", "withFilter"}

// derive serves the methods that go through a map, or make another of it.
func (m *stringMap) derive(c *call, class string) (answer value, known bool) {
	switch name := c.Method.Name; {
	case name == "toMap":
		return m.with(nil).as(c, immutableMap), true
	case name == "updated":
		return m.with(c.Args[1:]).as(c, class), true
	case name == "$plus" && len(c.Args) == 2:
		return m.with(partsOf(c, c.Arg(1))).as(c, class), true
	case name == "$plus$plus":
		entries, exact := Entries(c, c.Arg(1))
		made := m.with(entries)
		made.isOpen = made.isOpen || !exact
		return made.as(c, class), true
	case (name == "foreach" || name == "map") && !m.isOpen:
		return m.mapped(c, c.Arg(1)), true
	case slices.Contains(asPairs, name) && !m.isOpen && c.InOwnCode():
		return traverse(c, name, m.pairs(c), 0)
	case m.source != nil && changesMap(name):
		*m = stringMap{isOpen: true, source: m.source}
		c.InvalidateSlots(m.source.Value())
	}
	return interp.Unknown, false
}

func changesMap(method string) bool {
	return strings.HasSuffix(method, "$eq") || texts.HasAnyPrefix(method, "add", "clear", "getOrElseUpdate", "put", "remove", "retain", "update")
}

// mapped calls a function on each entry. The result is a map if that gives pairs.
func (m *stringMap) mapped(c *call, function value) value {
	var entries []value
	givesPairs := true
	for _, pair := range m.pairs(c) {
		result := apply(c, function, pair)
		c.Escape(result)
		givesPairs = givesPairs && isTuple(result)
		entries = append(entries, partsOf(c, result)...)
	}
	if !givesPairs {
		return interp.NonNull
	}
	return NewMap(c, immutableMap, entries, false)
}

func (m *stringMap) pairs(c *call) (pairs []value) {
	for i, key := range m.keys {
		pairs = append(pairs, newTuple(c, c.String(key), m.values[i]))
	}
	return pairs
}

func newTuple(c *call, first, second value) value {
	if class := modelkit.Load(c, tuple); class != nil {
		if constructor := class.DeclaredMethod("<init>", "("+anyType+anyType+")V"); constructor != nil {
			return c.Construct(constructor, first, second)
		}
	}
	return interp.NonNull
}

func isTuple(v value) bool { return v.Object() != nil && v.Object().Class.Name == tuple }

func partsOf(c *call, pair value) []value {
	return []value{c.CallMethod(pair, "_1", "()"+anyType), c.CallMethod(pair, "_2", "()"+anyType)}
}

// tupleEntries takes apart a sequence of pairs whose first parts are known strings.
func tupleEntries(c *call, sequence value) (entries []value, known bool) {
	pairs, known := Elements(c, sequence)
	entries, hasTexts := entriesOf(c, pairs)
	return entries, known && hasTexts
}

func entriesOf(c *call, pairs []value) (entries []value, hasTexts bool) {
	hasTexts = true
	for _, pair := range pairs {
		parts := partsOf(c, pair)
		_, isText := parts[0].Text()
		hasTexts = hasTexts && isText
		entries = append(entries, parts...)
	}
	return entries, hasTexts
}
