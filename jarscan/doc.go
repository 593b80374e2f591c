// Package jarscan reads the entries of a class path: jars, wars, class folders and jars inside jars.
//
// Start with an [Opener], which gives a [Source] for each path. Opening a jar reads its directory
// and nothing else; a file is inflated, and a class parsed, when it is asked for. A class folder is
// not even listed until someone wants the list. [Discover] and [ExpandWildcard] turn what users
// type into paths.
//
// Where the jar format leaves room, a Source does as the JVM does: the last of two entries with one
// name wins, a script may precede the archive, and a multi-release jar shows each Java release its
// own classes. Input that cannot be read gives an [*InputError], which names the file and the cause.
//
// Everything here is safe for concurrent use.
package jarscan
