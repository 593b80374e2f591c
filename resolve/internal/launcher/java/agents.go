package java

import (
	"bytes"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

// addAgents appends each -javaagent jar to the class path, as the JVM does, and returns the roots
// that run their premain methods.
func (b *builder) addAgents(path *launch.ClassPath) []engine.Root {
	var roots []engine.Root
	for _, name := range b.options.Agents {
		jar, manifest := b.addRunnable(path, name, link.Origin{Why: "a -javaagent jar"}, "Premain-Class")
		if jar == nil {
			continue
		}
		class := classfile.InternalName(launch.ClassIn(manifest, "Premain-Class"))
		if manifest.Get("Boot-Class-Path") == "" && !extendsSearch(jar, class) {
			roots = append(roots, agentRoot(classfile.BinaryName(class), "premain"))
			continue
		}
		b.drafts = append(b.drafts, engine.Draft{
			Rule: opaqueAgent, Certainty: engine.Noteworthy, Subject: name,
			Statement: "the agent " + name + " adds classes as the JVM starts", Detail: "its code and those classes were not checked",
		})
	}
	return roots
}

// launcherAgent gives the root that runs the agent of a -jar file, if its manifest names one.
func (b *builder) launcherAgent(manifest *jarscan.Manifest) []engine.Root {
	class := launch.ClassIn(manifest, "Launcher-Agent-Class")
	if class == "" || b.runtime.API.Release < launch.FirstModular {
		return nil
	}
	return []engine.Root{agentRoot(class, "agentmain")}
}

// extendsSearch reports whether a class names one of Instrumentation's appendTo methods.
func extendsSearch(jar *jarscan.Source, class string) bool {
	data, _ := jar.Read(class + ".class") // running it reports a class that cannot be read
	return bytes.Contains(data, []byte("ClassLoaderSearch"))
}

// agentRoot runs the entry method of an agent, given the binary name of its class.
func agentRoot(name, method string) engine.Root {
	return engine.Root{Run: func(c *interp.Call) {
		class := engine.Require(c, c.StartLoader(), name)
		if class == nil {
			return
		}
		c.Initialize(class)
		if entry := class.FindMethod(method, "(Ljava/lang/String;Ljava/lang/instrument/Instrumentation;)V"); entry != nil {
			c.Invoke(entry, interp.Unknown, interp.NonNull)
		} else if entry := class.FindMethod(method, "(Ljava/lang/String;)V"); entry != nil {
			c.Invoke(entry, interp.Unknown)
		} else {
			c.Fail(class.MemberFailure(link.MissingMethod, "java/lang/NoSuchMethodException", method, "(Ljava/lang/String;)V", "an agent needs it"))
		}
	}}
}
