// Package model tells the interpreter what Hadoop's API does, so that a driver's jobs can be read
// from its bytecode and their tasks can be run without Hadoop's own code.
//
// A [JVM] serves one process. Its [JVM.Models] go into the process; [JVM.Main] is the root of a
// driver, and its [taskmodel.Tasks] gives the roots of a job. What a driver was seen to do is then
// in the JVM's [Reading]. A JVM belongs to one goroutine.
//
// This package follows a driver: how it starts, reads its arguments, touches files and submits
// jobs. It builds on these, each of which imports only those after it:
//
//   - statemodel: the static fields and system properties that a driver leaves for its jobs.
//   - jobmodel: the calls that set a job up.
//   - taskmodel: what the framework does with a job's classes.
//   - fsmodel: how a path finds its FileSystem.
//   - confmodel: Configuration.
//   - textmodel: values as text, and paths.
//   - failures: Hadoop's own failures, and their fixes.
//   - names: the names of Hadoop's classes.
//
// A method with no model gives an unknown value, and an unknown setter is noted on its job.
package model
