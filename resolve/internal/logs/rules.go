package logs

import (
	"jarscan/resolve/link"
	"jarscan/resolve/rules"
)

// The kinds of failure that only a log can show. Packages link and failurekind have those that a check predicts too.
var (
	FailedInitializer = rules.Define[link.Kind]("failed-initializer", rules.Rule{
		Summary: "A class cannot be used, because its static initialiser failed earlier.",
		Detail: "The JVM says \"Could not initialize class\" at each later use. The class is there; the cause was thrown once, at " +
			"its first use in that JVM, and the log does not show it as a linkage failure.",
		Advice: "look for the first error in the log of the same JVM, most often an ExceptionInInitializerError",
	})
	MissingNativeCode = rules.Define[link.Kind]("missing-native-code", rules.Rule{
		Summary: "A native library, or a function in one, cannot be found.",
		Detail:  "The JVM throws UnsatisfiedLinkError. Only explain reports this: check does not look at native code.",
		Advice:  "install the library on that node, and put its folder on java.library.path or LD_LIBRARY_PATH",
	})
)
