package jarscan

import (
	"testing"

	"jarscan/classfile"
)

func TestOptional(t *testing.T) {
	m := &Metadata{
		Imports: []Import{{Package: "org/tukaani/xz", Optional: true}, {Package: "org/slf4j"}},
		Module:  &classfile.ModuleInfo{Requires: []classfile.Requirement{{Module: "com.lmax", Static: true}, {Module: "org.slf4j"}}},
		POMs: []POM{{Dependencies: []Dependency{
			{Coordinates: Coordinates{Group: "org.apache.commons", Artifact: "commons-csv"}, Optional: true},
			{Coordinates: Coordinates{Group: "org.apache.commons", Artifact: "commons-lang3"}},
			{Coordinates: Coordinates{Group: "javax.servlet", Artifact: "servlet-api"}, Scope: "provided"},
			{Coordinates: Coordinates{Group: "org.apache.kafka", Artifact: "clients"}, Optional: true},
		}}},
	}
	for class, want := range map[string]bool{
		"org/tukaani/xz/Codec": true, "com/lmax/disruptor/Ring": true, "org/apache/commons/csv/Parser": true, "javax/servlet/Filter": true,
		"org/apache/kafka/Producer": true, "org/slf4j/Logger": false, "org/apache/commons/lang3/Range": false,
		"org/apache/commons/io/Files": false, "org/apache/avro/Schema": false, "javax/jms/Topic": false,
	} {
		if got := m.Optional(class); (got != "") != want {
			t.Errorf("%s: got %q, want optional %v", class, got, want)
		}
	}
}

func TestSuppliersKeepsEquals(t *testing.T) {
	hadoop := func(artifact string) Dependency {
		return Dependency{Coordinates: Coordinates{Group: "org.apache.hadoop", Artifact: artifact}}
	}
	m := &Metadata{POMs: []POM{{Dependencies: []Dependency{hadoop("hadoop-common"), hadoop("hadoop-hdfs")}}}}
	for pkg, want := range map[string]int{"org/apache/hadoop/conf": 2, "org/apache/hadoop/hdfs": 1, "org/apache/avro": 0} {
		if got := m.Suppliers(pkg); len(got) != want {
			t.Errorf("%s: got %v", pkg, got)
		}
	}
}
