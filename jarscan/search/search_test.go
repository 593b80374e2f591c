package search_test

import (
	"fmt"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"jarscan/jarscan/search"
	"jarscan/jarscan/search/roles"
	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

// fixtures is built from testdata/cases/fixture-roles.txtar.
const fixtures = "../../testdata/built/fixture-roles"

func ExampleFind() {
	result, err := search.Find(search.Query{Kind: roles.Mapper}, search.Scope{Paths: []string{"../../testdata/sample"}})
	if err != nil {
		fmt.Println(err)
		return
	}
	for _, class := range result.Classes {
		fmt.Println(class.Name, class.Roles[0].API, class.Roles[0].Output.Key)
	}
	// Output: sample.WordCount$Split new org.apache.hadoop.io.Text
}

func TestFilters(t *testing.T) {
	hadoop, err := preflight.OpenPlatform(request.Options{Environ: []string{}})
	if err != nil {
		t.Fatal(err)
	}
	defer hadoop.Close()
	for query, want := range map[search.Query][]string{
		{Kind: roles.Driver}:                     {"job.Classic", "job.Fresh", "job.Fresh$Again"},
		{Kind: roles.Mapper, Pattern: "base."}:   {"base.Counting", "base.Lines"},
		{Kind: roles.Reducer}:                    {"job.Classic$Both", "job.Fresh$Sum"},
		{Kind: roles.Partitioner}:                {"job.Classic$Hashed", "job.Fresh$First"},
		{Kind: roles.InputFormat}:                {"job.Classic$In", "job.Fresh$In"},
		{Kind: roles.OutputFormat}:               {"job.Classic$Out", "job.Fresh$Out"},
		{Kind: roles.Comparator}:                 {"job.Fresh$Order"},
		{Kind: roles.Writable}:                   {"job.Fresh$Word"},
		{Extends: "Counting"}:                    {"base.Lines", "job.Fresh$HalfRaw", "job.Fresh$Lists", "job.Fresh$Words"},
		{Extends: "java.lang.AutoCloseable"}:     {"job.Classic$Both", "job.NotAMapper"},
		{Extends: "Object", Pattern: "NotAMapp"}: {"job.NotAMapper"},
		{Kind: roles.Mapper, Pattern: "NotAMap"}: nil,
	} {
		result, err := search.Find(query, search.Scope{Paths: []string{fixtures}, Platform: hadoop})
		if err != nil {
			t.Fatal(err)
		}
		var got []string
		for _, class := range result.Classes {
			got = append(got, class.Name)
		}
		if !slices.Equal(got, want) || len(result.Problems) > 0 {
			t.Errorf("%+v: got %v and %v, want %v", query, got, result.Problems, want)
		}
	}
}

func TestShowNamesWhatIsMissing(t *testing.T) {
	result, err := search.Show("Fresh.Words", search.Scope{Paths: []string{fixtures + "/job.jar"}, Java: 8})
	if err != nil {
		t.Fatal(err)
	}
	words := result.Classes[0]
	if diff := cmp.Diff([][]string{{"base.Lines"}, {"base.Lines"}}, [][]string{words.Superclasses, words.Missing}); diff != "" || len(words.Roles) > 0 {
		t.Errorf("roles %v (-want +got):\n%s", words.Roles, diff)
	}
}

func TestWrongQuery(t *testing.T) {
	for _, query := range []search.Query{{Pattern: "[a"}, {Extends: "{a"}, {Kind: "combiner"}} {
		if _, err := search.Find(query, search.Scope{Paths: []string{fixtures}}); err == nil {
			t.Errorf("%+v is accepted", query)
		}
	}
}
