// Package roles tells what a class is to Hadoop MapReduce: a mapper, a reducer, a driver and so on,
// for which of the two APIs, and with which key and value types.
//
// Make a [Hierarchy] from a function that finds classes, and call [Hierarchy.Describe]. The package
// does no I/O of its own. A supertype that cannot be found ends its branch of the hierarchy, but
// Hadoop's base classes are known by name.
package roles

import (
	"slices"

	"jarscan/classfile"
)

// Role is a part that a class can play in a job.
type Role string

// The roles.
const (
	Driver       Role = "driver"
	Mapper       Role = "mapper"
	Reducer      Role = "reducer"
	Partitioner  Role = "partitioner"
	InputFormat  Role = "input-format"
	OutputFormat Role = "output-format"
	Comparator   Role = "comparator"
	Writable     Role = "writable"
)

// All lists the roles.
func All() []Role {
	return []Role{Driver, Mapper, Reducer, Partitioner, InputFormat, OutputFormat, Comparator, Writable}
}

// API is one of Hadoop's two MapReduce APIs. It is empty for a role that both share.
type API string

// The APIs.
const (
	Old API = "old" // org.apache.hadoop.mapred
	New API = "new" // org.apache.hadoop.mapreduce
)

// Part is one role of a class.
type Part struct {
	Role Role `json:"role"`
	API  API  `json:"api,omitempty"`
	// Input and Output are the records that the class takes and gives; nil if it has none, or if it
	// extends a raw type.
	Input  *Pair `json:"input,omitempty"`
	Output *Pair `json:"output,omitempty"`
}

// Pair is the types of a key and its value, as [classfile.Type.String] spells them.
// In a generic class, one may be a type variable. A record of Avro's has only a key.
type Pair struct {
	Key   string `json:"key"`
	Value string `json:"value"`
}

const (
	hadoop = "org/apache/hadoop/"
	oldAPI = hadoop + "mapred/"
	newAPI = hadoop + "mapreduce/"
	tool   = hadoop + "util/Tool"
)

// base is a type whose subtypes have a role. Its type parameters fill the open places of the input
// pair, if it has one, then those of the output pair.
type base struct {
	name          string
	role          Role
	api           API
	input, output *Pair
}

// parameter marks an open place in a base's pair.
const parameter = "?"

var generic = &Pair{parameter, parameter}

var bases = []base{
	{newAPI + "Mapper", Mapper, New, generic, generic},
	{oldAPI + "Mapper", Mapper, Old, generic, generic},
	{newAPI + "Reducer", Reducer, New, generic, generic},
	{oldAPI + "Reducer", Reducer, Old, generic, generic},
	{newAPI + "Partitioner", Partitioner, New, generic, nil},
	{oldAPI + "Partitioner", Partitioner, Old, generic, nil},
	{newAPI + "InputFormat", InputFormat, New, nil, generic},
	{oldAPI + "InputFormat", InputFormat, Old, nil, generic},
	{newAPI + "OutputFormat", OutputFormat, New, generic, nil},
	{oldAPI + "OutputFormat", OutputFormat, Old, generic, nil},
	{name: hadoop + "io/RawComparator", role: Comparator},
	{name: hadoop + "io/Writable", role: Writable},
}

// Describe lists the roles of a class, in the order of [All]. Abstract classes have roles too.
func (h *Hierarchy) Describe(class *classfile.Class) []Part {
	if !slices.ContainsFunc(All(), func(role Role) bool { return h.Has(class, role) }) {
		return nil
	}
	var parts []Part
	supertypes := h.Supertypes(class)
	if h.Has(class, Driver) {
		parts = append(parts, Part{Role: Driver, API: h.driverAPI(class, supertypes)})
	}
	for _, b := range h.bases {
		isListed := slices.ContainsFunc(parts, func(p Part) bool { return p.Role == b.role && p.API == b.api })
		if !isListed && b.covers(class, supertypes) {
			parts = append(parts, h.part(class, b))
		}
	}
	slices.SortStableFunc(parts, func(a, b Part) int { return slices.Index(All(), a.Role) - slices.Index(All(), b.Role) })
	return parts
}

// Has reports whether a class has a role. It needs only the headers of the supertypes and, for any
// role but [Driver], of the class.
func (h *Hierarchy) Has(class *classfile.Class, role Role) bool {
	family, _ := h.byRole.Get(role, func() (*Subtypes, error) {
		return h.Subtypes(func(name string) bool { return h.isBase(role, name) }), nil
	})
	return h.isBase(role, class.Name) && role != Driver || family.Includes(class) || role == Driver && startsJob(class)
}

// isBase reports whether the subtypes of a type have a role.
func (h *Hierarchy) isBase(r Role, name string) bool {
	return r == Driver && name == tool || slices.ContainsFunc(h.bases, func(b base) bool { return b.role == r && b.name == name })
}

func (b base) covers(class *classfile.Class, supertypes []string) bool {
	return class.Name == b.name || slices.Contains(supertypes, b.name)
}

func (h *Hierarchy) part(class *classfile.Class, b base) Part {
	part := Part{Role: b.role, API: b.api}
	if b.input == nil && b.output == nil {
		return part
	}
	types := h.typeArguments(class, b.name)
	next := func(pattern *Pair) *Pair {
		if pattern == nil {
			return nil
		}
		pair := *pattern
		for _, place := range []*string{&pair.Key, &pair.Value} {
			if *place != parameter {
				continue
			}
			if len(types) == 0 {
				return nil
			}
			*place, types = types[0].String(), types[1:]
		}
		return &pair
	}
	part.Input = next(b.input)
	part.Output = next(b.output)
	return part
}

// startsJob reports whether a class has a main method, and sets up a job or starts a driver that does.
func startsJob(class *classfile.Class) bool {
	return class.HasMain() && (apiUsedBy(class) != "" || mentions(class, hadoop+"util/ToolRunner", hadoop+"util/ProgramDriver"))
}

// driverAPI is that of the nearest class, among a driver and its supertypes, that sets up a job.
func (h *Hierarchy) driverAPI(class *classfile.Class, supertypes []string) API {
	api := apiUsedBy(class)
	for _, name := range supertypes {
		if super := h.lookup(name); api == "" && super != nil {
			api = apiUsedBy(super)
		}
	}
	return api
}

// apiUsedBy prefers the new API, whose drivers often use JobConf or JobClient on the side.
func apiUsedBy(class *classfile.Class) API {
	switch {
	case mentions(class, newAPI+"Job"):
		return New
	case mentions(class, oldAPI+"JobConf", oldAPI+"JobClient"):
		return Old
	default:
		return ""
	}
}

func mentions(class *classfile.Class, names ...string) bool {
	for i := range class.Pool.Len() {
		if slices.Contains(names, class.Pool.ClassName(i)) {
			return true
		}
	}
	return false
}
