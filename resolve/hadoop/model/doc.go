// Package model tells the interpreter what Hadoop's API does, so that a driver's jobs can be read
// from its bytecode and their tasks can be run without Hadoop's own code.
//
// A [JVM] serves one process. Its [JVM.Models] go into the process; [JVM.Main] is the root of a
// driver, and [JVM.MapTask], [JVM.ReduceTask] and [JVM.Master] are the roots of a job. What a driver
// was seen to do is then in the JVM's [Reading]. A JVM belongs to one goroutine.
//
// The files fall into four groups:
//
//   - conf_*: Configuration. Each one is an object whose slots hold its settings, so that branches
//     and copies behave as they do in Hadoop.
//   - driver_*: how a driver starts, reads its arguments and touches files.
//   - job_*: the calls that set a job up, and its submission.
//   - task_*: what the framework does with a job's classes in each JVM.
//
// Hadoop's own checks, such as of key types, are raised as link failures, so that handlers and
// likelihood apply to them too.
//
// A method with no model gives an unknown value, and an unknown setter is noted on its job. Records
// do not flow from one task to the next: only their classes do.
package model
