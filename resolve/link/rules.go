package link

import "jarscan/resolve/rules"

const adviceOneVersion = "use the version of the library that the caller was compiled against, or compile the caller again"

// The kinds of failure. Each is the ID of a rule.
var (
	MissingClass = rules.Define[Kind]("missing-class", rules.Rule{
		Summary: "A class that the code needs cannot be found.",
		Detail: "The JVM throws NoClassDefFoundError, or ClassNotFoundException for a lookup by name. Its jar is not on this " +
			"process's class path, is in a loader that the caller cannot see, or the class has left the JDK. A class can be needed " +
			"without being used: as a supertype, by the verifier, or by reflection.",
		Advice:  "put a jar that holds the class on this process's class path",
		Absence: true,
	})
	MissingMethod = rules.Define[Kind]("missing-method", rules.Rule{
		Summary: "A class lacks a method that is called.",
		Detail: "The JVM throws NoSuchMethodError. Another version of the class is loaded than the caller was compiled against, " +
			"often because an older jar comes first. A changed return type counts, as with ByteBuffer.flip on Java 8.",
		Advice: adviceOneVersion,
	})
	MissingField = rules.Define[Kind]("missing-field", rules.Rule{
		Summary: "A class lacks a field that is used.",
		Detail:  "The JVM throws NoSuchFieldError. The loaded version of the class has no field of that name and type.",
		Advice:  adviceOneVersion,
	})
	MissingMain = rules.Define[Kind]("missing-main", rules.Rule{
		Summary: "The main class has no main method that the launcher accepts.",
		Detail:  "Before Java 25 it must be public static void main(String[]).",
		Advice:  "name the class that has the main method",
	})
	IncompatibleChange = rules.Define[Kind]("incompatible-change", rules.Rule{
		Summary: "A class or member is of another kind than its user was compiled against.",
		Detail: "The JVM throws IncompatibleClassChangeError: a class became an interface or the reverse, a member became static " +
			"or ceased to be, a supertype or method became final or sealed, or two default methods conflict.",
		Advice: adviceOneVersion,
	})
	IllegalAccess = rules.Define[Kind]("illegal-access", rules.Rule{
		Summary: "Code uses a class or member that it may not.",
		Detail: "The JVM throws IllegalAccessError: access was narrowed in the loaded version, one package is spread over two " +
			"loaders, or a module of the JDK does not export the package. Reflection on a package that the JDK does not open " +
			"throws InaccessibleObjectException.",
		Advice: adviceOneVersion,
	})
	AbstractMethod = rules.Define[Kind]("abstract-method", rules.Rule{
		Summary: "An object's class does not implement a method that is called on it.",
		Detail:  "The JVM throws AbstractMethodError. The class was compiled against a version of its supertype that lacked the method.",
		Advice:  "use versions of the class and its supertype that were released together",
	})
	AbstractClass = rules.Define[Kind]("abstract-class", rules.Rule{
		Summary: "Code creates an instance of an abstract class or an interface.",
		Detail:  "The JVM throws InstantiationError. The class was concrete in the version that the caller was compiled against.",
		Advice:  adviceOneVersion,
	})
	NewerClass = rules.Define[Kind]("newer-class", rules.Rule{
		Summary: "A class was compiled for a newer Java than runs it.",
		Detail: "The JVM throws UnsupportedClassVersionError. A class that uses preview features needs exactly its own release, " +
			"and --enable-preview.",
		Advice: "compile it for this release with javac --release, or use an older version of its library",
	})
	DroppedFeature = rules.Define[Kind]("dropped-feature", rules.Rule{
		Summary: "Code relies on something that this Java release no longer does.",
		Detail: "The code links, and then fails. From Java 9 the system class loader is no URLClassLoader. From Java 12 " +
			"reflection finds no field of Class, ClassLoader, Field and their like. Java 15 has no JavaScript engine. " +
			"System.setSecurityManager throws from Java 18, " +
			"a thread's stop, suspend and resume from Java 20, and Subject.getSubject, which Hadoop before 3.4.3 calls, from Java 23.",
		Advice: "run it on an older Java, or use a version of the code that was made for this one",
	})
	MisnamedClass = rules.Define[Kind]("misnamed-class", rules.Rule{
		Summary: "A class file holds another class than its path says.",
		Detail:  "The JVM throws NoClassDefFoundError (wrong name). The file was moved, or the class path starts in the wrong folder.",
		Advice:  "put the root of the package tree on the class path, and use the class's full name",
	})
	DamagedClass = rules.Define[Kind]("damaged-class", rules.Rule{
		Summary: "A class file is damaged.",
		Detail: "It cannot be inflated or parsed, its jar is one that this Java release refuses, or the class is its own supertype. " +
			"A class that only fails its checksum is a warning, since class loaders ignore checksums.",
		Advice: "build or download the jar again",
	})
	UnverifiableClass = rules.Define[Kind]("unverifiable-class", rules.Rule{
		Summary: "The verifier refuses a class.",
		Detail: "The JVM throws VerifyError, most often because a type no longer extends what it did when the class was compiled. " +
			"All methods are verified, whether they run or not.",
		Advice: adviceOneVersion,
	})
	LoaderConstraint = rules.Define[Kind]("loader-constraint", rules.Rule{
		Summary: "Two loaders each have their own copy of a class that passes between them.",
		Detail:  "The JVM throws LinkageError. It happens when a child-first loader holds a library that its parent has too.",
		Advice:  "leave the library out of the child loader, or relocate it",
	})
	BrokenSignature = rules.Define[Kind]("broken-signature", rules.Rule{
		Summary: "A jar's signature does not fit its content.",
		Detail:  "The JVM throws SecurityException. A fat jar has usually kept the signature files of a jar that was merged into it.",
		Advice:  "leave META-INF/*.SF, *.RSA, *.DSA and *.EC out of the jar",
	})
	SplitPackage = rules.Define[Kind]("split-package", rules.Rule{
		Summary: "One package comes from jars that may not share it.",
		Detail:  "The JVM throws SecurityException when a package is sealed in one jar, or its jars have different signers.",
		Advice:  "take the whole package from one jar",
	})
	BrokenProvider = rules.Define[Kind]("broken-provider", rules.Rule{
		Summary: "A service provider that a jar declares cannot be used.",
		Detail: "ServiceLoader throws ServiceConfigurationError: the class in META-INF/services is absent, is not of the " +
			"service's type, or has no public constructor without arguments.",
		Advice: "add the provider's jar, or take its line out of the file in META-INF/services",
	})
)
