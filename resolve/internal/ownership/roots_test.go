package ownership

import "testing"

func TestRootOf(t *testing.T) {
	for pkg, want := range map[string]string{
		"": "", "app": "app", "app/util": "app", "com/acme/etl": "com/acme", "de/acme/etl": "de/acme", "uk/co/acme/etl": "uk/co/acme",
		"org/apache/avro/io": "org/apache/avro", "org/apache/hadoop/hbase/client": "org/apache/hadoop/hbase", "com/amazonaws": "com/amazonaws",
	} {
		if got := RootOf(pkg); got != want {
			t.Errorf("%q: got %q, want %q", pkg, got, want)
		}
	}
}
