// Package linkjudge holds the conformance tests that compare resolve/link with real JVMs: on
// written cases, on generated hierarchies, and on what the verifier loads for real libraries.
// One JVM judges many programs, each in loaders of its own.
package linkjudge
