// Package hadoop turns a Hadoop launch into processes, and adds Hadoop's own rules.
//
// [Launcher] reads a `hadoop jar` line, or another of Hadoop's commands (subcommands.go). A launcher that submits jobs in its own way makes a
// [Cluster], and calls [Cluster.CheckDriver], [Cluster.CheckJob] or, for a jar with no command,
// [Cluster.CheckJar]. A [ProgramReader] lists what a jar's drivers configure.
//
// A check is a session (session.go), and has three steps:
//
//  1. The driver runs in the client's JVM, on models of Hadoop's API (package model). That gives
//     the jobs that it submits, and shows what became of its command line (arguments.go, genericoptions.go).
//  2. Each job's distributed cache is worked out (package distcache), and from it the class path of the
//     job's containers (container.go) or of its local tasks.
//  3. Each of the job's JVMs runs the classes that Hadoop would load there (jobs.go).
//
// Afterwards explain.go says in Hadoop's terms why a class does not arrive, and remedies.go
// proposes changed commands (edits.go, commandfixes.go) for the caller to try.
//
// Hadoop's own code is presumed to work, and is run only where the user's jars replace part of it
// (replaced.go). Input and output paths are never judged. docs/hadoop.md lists the other limits.
package hadoop
