package roles_test

import (
	"slices"
	"strconv"
	"testing"

	"jarscan/classfile"
	"jarscan/jarscan/search/roles"
)

// The roles and types of compiled classes are tested through find, in cmd/jarscan/testdata/script.
func TestCyclicAndBrokenHierarchy(t *testing.T) {
	const mapper = "org/apache/hadoop/mapred/Mapper"
	classes := map[string]*classfile.Class{
		"A": {Name: "A", Super: "B", Interfaces: []string{"Absent"}},
		"B": {Name: "B", Super: "A", Interfaces: []string{mapper}},
	}
	h := roles.NewHierarchy(func(name string) *classfile.Class { return classes[name] })
	if got := h.Supertypes(classes["A"]); !slices.Equal(got, []string{"B", "Absent", "A", mapper}) {
		t.Errorf("the supertypes are %v", got)
	}
	if got := h.Describe(classes["A"]); !slices.Equal(got, []roles.Part{{Role: roles.Mapper, API: roles.Old}}) {
		t.Errorf("the roles are %v", got)
	}
	if !h.Has(classes["A"], roles.Mapper) || h.Has(classes["A"], roles.Driver) {
		t.Error("Has disagrees with Describe")
	}
}

func TestEndlessHierarchy(t *testing.T) {
	h := roles.NewHierarchy(func(name string) *classfile.Class { return &classfile.Class{Name: name, Super: name + "x"} })
	if got := h.Supertypes(&classfile.Class{Name: "A", Super: "B"}); len(got) != 256 {
		t.Errorf("got %d supertypes", len(got))
	}
}

func TestDeepHierarchyIsWalkedOnce(t *testing.T) {
	const depth = 10_000
	lookups := 0
	level := func(i int) *classfile.Class {
		if i == depth {
			return &classfile.Class{Name: strconv.Itoa(i), Super: "org/apache/hadoop/mapreduce/Mapper"}
		}
		return &classfile.Class{Name: strconv.Itoa(i), Super: strconv.Itoa(i + 1)}
	}
	h := roles.NewHierarchy(func(name string) *classfile.Class {
		lookups++
		if i, err := strconv.Atoi(name); err == nil {
			return level(i)
		}
		return nil
	})
	for i := range depth {
		if !h.Has(level(i), roles.Mapper) {
			t.Fatalf("class %d is no mapper", i)
		}
	}
	if lookups > depth+1 {
		t.Errorf("took %d lookups", lookups)
	}
}

func TestLibrariesGiveRolesWithoutTheirJars(t *testing.T) {
	absent := func(string) *classfile.Class { return nil }
	for super, want := range map[string]roles.API{
		"org/apache/avro/mapred/AvroMapper": roles.Old, "org/apache/hadoop/hbase/mapreduce/TableMapper": roles.New,
	} {
		class := &classfile.Class{Name: "A", Super: super}
		got := roles.NewHierarchy(absent).WithLibraries().Describe(class)
		if len(got) != 1 || got[0].Role != roles.Mapper || got[0].API != want {
			t.Errorf("%s: the roles are %v", super, got)
		}
		if roles.NewHierarchy(absent).Has(class, roles.Mapper) {
			t.Errorf("%s counts as one of Hadoop's own", super)
		}
	}
}
