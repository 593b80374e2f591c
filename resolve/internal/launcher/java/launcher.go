package java

import (
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/harmless"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/request"
)

// Embedded checks a process whose program starts a platform as a library. It reports false, and does nothing, for any other.
type Embedded func(*engine.Analysis, *request.Request, launch.Runtime, *engine.Process) bool

// NewLauncher describes the java command. What a JVM prints is known to the log reader itself.
func NewLauncher(embedded Embedded) *launch.Launcher {
	return launch.Define(launch.Launcher{
		Commands:           []string{"java"},
		Claims:             func(r *request.Request) bool { return r.CommandName() == "java" || r.CommandName() == "javaw" },
		Open:               func(r *request.Request) (engine.Launch, error) { return open(r, embedded) },
		ClassPathVariables: []string{"CLASSPATH"},
		HarmlessKeys:       harmless.Keys{Exact: []string{"classpath", "file.encoding"}, Prefixes: []string{"java"}},
	})
}
