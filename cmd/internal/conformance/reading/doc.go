// Package reading holds the conformance tests of packages classfile and jarscan: on real jars, they
// compare what is read with what javap, the JVM and another parser read.
package reading
