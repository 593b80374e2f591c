package jarscan

import (
	"strings"
	"testing"

	"jarscan/classfile"
)

func TestOptional(t *testing.T) {
	m := &Metadata{
		OptionalImports: []string{"org/tukaani/xz"},
		Module:          &classfile.ModuleInfo{Requires: []classfile.Requirement{{Module: "com.lmax", Static: true}, {Module: "org.slf4j"}}},
		POMs: []POM{{Dependencies: []Dependency{
			{Coordinates: Coordinates{Group: "org.apache.commons", Artifact: "commons-csv"}, Optional: true},
			{Coordinates: Coordinates{Group: "org.apache.commons", Artifact: "commons-lang3"}},
			{Coordinates: Coordinates{Group: "javax.servlet", Artifact: "servlet-api"}, Scope: "provided"},
			{Coordinates: Coordinates{Group: "org.apache.kafka", Artifact: "clients"}, Optional: true},
			{Coordinates: Coordinates{Group: "com.fasterxml.jackson.module", Artifact: "jackson-module-jaxb-annotations"}, Optional: true},
		}}},
	}
	for class, want := range map[string]bool{
		"org/tukaani/xz/Codec": true, "com/lmax/disruptor/Ring": true, "org/apache/commons/csv/Parser": true, "javax/servlet/Filter": true,
		"org/apache/kafka/Producer": true, "org/slf4j/Logger": false, "org/apache/commons/lang3/Range": false,
		"org/apache/commons/io/Files": false, "org/apache/avro/Schema": false, "javax/jms/Topic": false,
		"com/fasterxml/jackson/module/jaxb/Module": true, "com/fasterxml/jackson/module/scala/Module": false,
	} {
		if got := m.Optional(class, nil); (got != "") != want {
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

func dependency(coordinates string) Dependency {
	group, artifact, _ := strings.Cut(coordinates, ":")
	return Dependency{Coordinates: Coordinates{Group: group, Artifact: artifact}, Optional: true}
}

func TestEvidenceConcernsTheLibrary(t *testing.T) {
	for coordinates, packages := range map[string]struct{ its, others string }{
		"org.apache.commons:commons-text":                          {"org/apache/commons/text/lookup", "org/apache/commons/lang3 org/apache/commons/lang3/text java/text"},
		"commons-lang:commons-lang":                                {"org/apache/commons/lang/time", "org/apache/commons/lang3 org/apache/commons/io"},
		"com.fasterxml.jackson.dataformat:jackson-dataformat-yaml": {"com/fasterxml/jackson/dataformat/yaml", "com/fasterxml/jackson/dataformat/xml com/fasterxml/jackson/core org/yaml"},
		"com.fasterxml.jackson.core:jackson-annotations":           {"com/fasterxml/jackson/annotation", "com/fasterxml/jackson/core"},
		"org.apache.hadoop:hadoop-aws":                             {"", "org/apache/hadoop/conf"},
		"org.apache.spark:spark-core_2.12":                         {"org/apache/spark org/apache/spark/rdd", "org/apache/hive/spark io/netty/core"},
		"com.github.luben:zstd-jni":                                {"com/github/luben/zstd", "io/airlift/compress/zstd"},
		"com.twitter:chill":                                        {"com/twitter/chill", "com/twitter/algebird"},
		"org.slf4j:slf4j-ext":                                      {"org/slf4j/ext", "org/slf4j"},
		"log4j:log4j":                                              {"org/apache/log4j", "org/apache/logging/log4j"},
		"org.ow2.asm:asm":                                          {"org/objectweb/asm", "net/bytebuddy/jar/asm"},
		"org.springframework:spring-beans":                         {"org/springframework/beans", "org/springframework/web java/beans"},
		"org.zeromq:jeromq":                                        {"org/zeromq", "org/other"},
	} {
		m := &Metadata{POMs: []POM{{Dependencies: []Dependency{dependency(coordinates)}}}}
		for want, list := range map[bool]string{true: packages.its, false: packages.others} {
			for pkg := range strings.FieldsSeq(list) {
				if got := m.Optional(pkg+"/A", nil); (got != "") != want {
					t.Errorf("%s with %s: got %q", pkg, coordinates, got)
				}
			}
		}
	}
}

func TestPresentLibraryIsNotExcusedByAnother(t *testing.T) {
	m := &Metadata{POMs: []POM{{Dependencies: []Dependency{dependency("org.apache.hadoop:hadoop-common")}}}}
	for artifact, want := range map[string]bool{"hadoop-common": true, "hadoop-auth": false} {
		holder := &Source{metadata: func() *Metadata { return &Metadata{POMs: []POM{{Coordinates: Coordinates{Artifact: artifact}}}} }}
		if got := m.Optional("org/apache/hadoop/security/A", holder); (got != "") != want {
			t.Errorf("in %s: got %q", artifact, got)
		}
	}
}

func TestNearestModuleDecides(t *testing.T) {
	m := &Metadata{Module: &classfile.ModuleInfo{Requires: []classfile.Requirement{{Module: "org.log", Static: true}, {Module: "org.log.core"}}}}
	if m.Optional("org/log/A", nil) == "" || m.Optional("org/log/core/A", nil) != "" {
		t.Error("only org.log is optional")
	}
}
