// Package launch holds what all launchers share.
//
// [Select] picks the Java release, [ReadOptions] reads a JVM's options, [ClassPath] builds a loader's
// entries, and [ProgramOf] finds the program behind a main class, such as Spring Boot's launcher.
package launch
