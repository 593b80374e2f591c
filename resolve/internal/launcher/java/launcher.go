package java

import (
	"jarscan/resolve/internal/harmless"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/request"
)

// Launcher describes the java command. What a JVM prints is known to the log reader itself.
var Launcher = launch.Define(launch.Launcher{
	Commands:           []string{"java"},
	Claims:             func(r *request.Request) bool { return r.CommandName() == "java" || r.CommandName() == "javaw" },
	Open:               open,
	ClassPathVariables: []string{"CLASSPATH"},
	HarmlessKeys:       harmless.Keys{Exact: []string{"classpath", "file.encoding"}, Prefixes: []string{"java"}},
})
