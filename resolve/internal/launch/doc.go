// Package launch holds what all launchers share.
//
// A [Launcher] describes one of them to the rest of jarscan. To build its processes,
// [Select] picks the Java release, [ReadOptions] reads a JVM's options, [ClassPath] builds a loader's
// entries, and [ProgramOf] finds the program behind a main class, such as Spring Boot's launcher.
package launch
