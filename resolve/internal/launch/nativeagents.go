package launch

import (
	"slices"
	"strconv"
	"strings"

	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/texts"
)

// The options of the debugger's agent, in any release.
var (
	jdwpSwitches = []string{
		"server", "suspend", "strict", "quiet", "onuncaught", "onjcmd", "mutf8", "stdalloc", "includevirtualthreads",
		"assert", "fatal", "pause", "datadump", "coredump", "errorexit", "exitpause", "precrash",
	}
	jdwpTexts = []string{"transport", "address", "allow", "timeout", "launch", "onthrow", "logfile", "logflags", "debugflags"}
)

const jdwpUsage = "write it as in -agentlib:jdwp=transport=dt_socket,server=y,suspend=n,address=5005"

// nativeAgents follows the -agentlib, -agentpath and -Xrun options of one JVM.
type nativeAgents struct {
	release     int
	hasDebugger bool
	// paths are the libraries of -agentpath.
	paths []string
}

// read takes in one option, and gives a draft if the JVM may refuse it.
func (n *nativeAgents) read(word string) *engine.Draft {
	agent, options, _ := strings.Cut(word, "=")
	if strings.HasPrefix(word, "-Xrun") {
		agent, options, _ = strings.Cut(word, ":")
	}
	switch {
	case hasVariable(word):
	case strings.HasPrefix(agent, "-agentpath:"):
		n.paths = append(n.paths, strings.TrimPrefix(agent, "-agentpath:"))
	case agent == "-agentlib:jdwp", agent == "-Xrunjdwp":
		return n.readDebugger(agent, options)
	case texts.HasAnyPrefix(agent, "-agentlib:jdwp:", "-agentlib:jdwp,", "-Xrunjdwp=", "-Xrunjdwp,"):
		return new(Refusal(optionName(word), "the wrong sign follows jdwp", jdwpUsage))
	case (agent == "-agentlib:hprof" || agent == "-Xrunhprof") && n.release >= FirstModular:
		return new(possibleRefusal(agent, "the JDK has had no hprof library since Java 9", "take it out"))
	}
	return nil
}

func (n *nativeAgents) readDebugger(agent, options string) *engine.Draft {
	if n.hasDebugger {
		return new(Refusal(agent, "the debugger's agent is given twice", "take one of them out"))
	}
	n.hasDebugger = true
	if options == "help" {
		return nil
	}
	settings := map[string]string{}
	draft := checkEach(strings.TrimSuffix(options, ","), func(option string) *engine.Draft {
		key, value, _ := strings.Cut(option, "=")
		settings[key] = value
		if slices.Contains(jdwpSwitches, key) && (value == "y" || value == "n") || slices.Contains(jdwpTexts, key) && value != "" {
			return nil
		}
		return badValue(agent, option, "a setting that the debugger takes", jdwpUsage)
	})
	if draft != nil {
		return draft
	}
	return n.checkDebugger(agent, settings)
}

func (n *nativeAgents) checkDebugger(agent string, settings map[string]string) *engine.Draft {
	const firstStrictOnPorts = 11
	address := settings["address"]
	port := address[strings.LastIndex(address, ":")+1:]
	_, notAPort := strconv.ParseUint(port, 10, 16)
	waitsForThrow := settings["onuncaught"] == "y" || settings["onthrow"] != ""
	switch transport := settings["transport"]; {
	case transport == "":
		return new(Refusal(agent, "it names no transport", jdwpUsage))
	case waitsForThrow && settings["launch"] == "":
		return new(Refusal(agent, "onthrow and onuncaught need launch", "add launch=COMMAND"))
	case waitsForThrow, settings["onjcmd"] == "y", transport == "dt_shmem": // no socket is opened at the start
	case address == "" && settings["server"] != "y":
		return new(Refusal(agent, "it has neither server=y nor an address", jdwpUsage))
	case transport != "dt_socket":
		return new(possibleRefusal(agent, "the JDK has no such transport", jdwpUsage))
	case address != "" && notAPort != nil && n.release >= firstStrictOnPorts:
		return badValue(agent, port, "a port", jdwpUsage)
	case strings.HasPrefix(address, "*:") && n.release < FirstModular:
		return new(possibleRefusal(agent, "* for every interface came with Java 9", "give the port alone"))
	}
	return nil
}
