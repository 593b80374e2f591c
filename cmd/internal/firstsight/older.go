package main

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
)

type release struct {
	coordinates string
	pkg         string // holds the library's classes
}

// oldReleases are what a cluster or a stale dependency might put first on a class path.
var oldReleases = []release{
	{"ch.qos.logback:logback-core:1.1.11", "ch.qos.logback"},
	{"com.beust:jcommander:1.48", "com.beust.jcommander"},
	{"com.fasterxml.jackson.core:jackson-annotations:2.6.7", "com.fasterxml.jackson"},
	{"com.fasterxml.jackson.core:jackson-core:2.6.7", "com.fasterxml.jackson"},
	{"com.fasterxml.jackson.core:jackson-databind:2.6.7", "com.fasterxml.jackson"},
	{"com.fasterxml:classmate:1.3.4", "com.fasterxml.classmate"},
	{"com.github.ben-manes.caffeine:caffeine:2.6.2", "com.github.benmanes.caffeine"},
	{"com.google.code.gson:gson:2.2.4", "com.google.gson"},
	{"com.google.guava:guava:14.0.1", "com.google.common"},
	{"com.google.protobuf:protobuf-java:2.5.0", "com.google.protobuf"},
	{"com.typesafe:config:1.2.1", "com.typesafe.config"},
	{"commons-beanutils:commons-beanutils:1.7.0", "org.apache.commons.beanutils"},
	{"commons-cli:commons-cli:1.2", "org.apache.commons.cli"},
	{"commons-codec:commons-codec:1.4", "org.apache.commons.codec"},
	{"commons-io:commons-io:2.4", "org.apache.commons.io"},
	{"commons-logging:commons-logging:1.1.3", "org.apache.commons.logging"},
	{"info.picocli:picocli:3.9.6", "picocli"},
	{"io.netty:netty-buffer:4.1.17.Final", "io.netty"},
	{"io.netty:netty-common:4.1.17.Final", "io.netty"},
	{"io.projectreactor:reactor-core:3.1.8.RELEASE", "reactor"},
	{"joda-time:joda-time:2.1", "org.joda.time"},
	{"net.bytebuddy:byte-buddy:1.9.10", "net.bytebuddy"},
	{"net.sf.jopt-simple:jopt-simple:4.6", "joptsimple"},
	{"org.antlr:antlr4-runtime:4.7", "org.antlr.v4.runtime"},
	{"org.apache.commons:commons-collections4:4.0", "org.apache.commons.collections4"},
	{"org.apache.commons:commons-compress:1.8.1", "org.apache.commons.compress"},
	{"org.apache.commons:commons-lang3:3.1", "org.apache.commons.lang3"},
	{"org.apache.commons:commons-text:1.1", "org.apache.commons.text"},
	{"org.apache.httpcomponents:httpcore:4.2.5", "org.apache.http"},
	{"org.apache.logging.log4j:log4j-api:2.8.2", "org.apache.logging.log4j"},
	{"org.eclipse.jetty:jetty-util:9.3.24.v20180605", "org.eclipse.jetty"},
	{"org.javassist:javassist:3.18.1-GA", "javassist"},
	{"org.jboss.logging:jboss-logging:3.1.4.GA", "org.jboss.logging"},
	{"org.jetbrains.kotlin:kotlin-stdlib:1.3.72", "kotlin"},
	{"org.jsoup:jsoup:1.8.3", "org.jsoup"},
	{"org.ow2.asm:asm:5.0.4", "org.objectweb.asm"},
	{"org.scala-lang:scala-library:2.11.12", "scala"},
	{"org.slf4j:slf4j-api:1.6.1", "org.slf4j"},
	{"org.springframework:spring-core:4.3.30.RELEASE", "org.springframework"},
	{"org.yaml:snakeyaml:1.15", "org.yaml.snakeyaml"},
}

// olderThan returns the old release of the library in this jar file, if there is one from before it.
func olderThan(file string) *release {
	for i, old := range oldReleases {
		parts := strings.Split(old.coordinates, ":")
		version, named := strings.CutPrefix(file, parts[1]+"-")
		if named && slices.Compare(numbers(parts[2]), numbers(version)) < 0 {
			return &oldReleases[i]
		}
	}
	return nil
}

var leadingVersion = regexp.MustCompile(`^[\d.]*`)

// numbers is empty for the rest of a longer artifact's name, as with asm-tree after asm.
func numbers(version string) []int {
	var all []int
	for part := range strings.SplitSeq(leadingVersion.FindString(version), ".") {
		if n, err := strconv.Atoi(part); err == nil {
			all = append(all, n)
		}
	}
	return all
}
