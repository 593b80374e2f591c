package link_test

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/link"
	"jarscan/resolve/link/linktest"
)

func java(t testing.TB, release int) *jdk.API {
	t.Helper()
	api, err := jdk.Open(release)
	if err != nil {
		t.Fatal(err)
	}
	return api
}

func readCases(t testing.TB) []linktest.Case {
	t.Helper()
	cases, err := linktest.ReadCases("testdata/cases.txtar")
	if err != nil {
		t.Fatal(err)
	}
	return cases
}

func describe(f *link.Failure) string {
	if f == nil {
		return ""
	}
	parts := []string{f.Subject + ": " + f.Detail}
	for _, need := range f.Via {
		parts = append(parts, classfile.BinaryName(need.Class)+" "+need.How)
	}
	return strings.Join(parts, "; ")
}

func TestCases(t *testing.T) {
	for _, release := range jdk.Releases() {
		api := java(t, release)
		for _, c := range readCases(t) {
			failure := c.Program.Run(api)
			if got := linktest.Outcome(failure); got != c.On(release) {
				t.Errorf("%s, Java %d: got %s (%s), want %s", c.Name, release, got, describe(failure), c.On(release))
			}
			if release == 17 && !strings.Contains(describe(failure), c.Detail) {
				t.Errorf("%s: %q lacks %q", c.Name, describe(failure), c.Detail)
			}
		}
	}
}

func TestUnchangedHierarchiesLink(t *testing.T) {
	api := java(t, 17)
	rapid.Check(t, func(t *rapid.T) {
		program := linktest.Generate(linktest.Recipe{Seed: rapid.Uint64().Draw(t, "seed")})
		if failure := program.Run(api); failure != nil {
			t.Fatalf("%s\n%s", describe(failure), program)
		}
	})
}

func TestFailuresNameTheirSubject(t *testing.T) {
	api := java(t, 17)
	rapid.Check(t, func(t *rapid.T) {
		program := linktest.Generate(linktest.Recipe{
			Seed: rapid.Uint64().Draw(t, "seed"), Changes: rapid.IntRange(1, 6).Draw(t, "changes"), Split: rapid.Bool().Draw(t, "split"),
		})
		if f := program.Run(api); f != nil && (f.Kind == "" || !strings.HasPrefix(f.Subject, classfile.BinaryName(f.Class))) {
			t.Fatalf("%+v\n%s", f, program)
		}
	})
}

func load(t *testing.T, options link.Options, text, name string) *link.Class {
	t.Helper()
	class, failure := link.NewVM(options).Load(linktest.Program(text).Loader(), name)
	if failure != nil {
		t.Fatal(describe(failure))
	}
	return class
}

func TestMainMethod(t *testing.T) {
	for _, test := range []struct {
		members    string
		on17, on25 bool
	}{
		{"public static main ([Ljava/lang/String;)V", true, true},
		{"static main ([Ljava/lang/String;)V", false, true},
		{"public main ([Ljava/lang/String;)V", false, true},
		{"main ()V", false, true},
		{"main ()V\nprivate <init> ()V", false, false},
		{"private static main ([Ljava/lang/String;)V", false, false},
		{"public static main ([Ljava/lang/String;)Lp/A;: null, areturn", false, false},
		{"", false, false},
	} {
		for release, want := range map[int]bool{17: test.on17, 25: test.on25} {
			main, failure := load(t, link.Options{Java: java(t, release)}, "public class p/A\n"+test.members, "p/A").Main()
			if (main != nil) != want || !want && failure.Kind != link.MissingMain {
				t.Errorf("%q on Java %d: got %v, %s", test.members, release, main, describe(failure))
			}
		}
	}
}

func TestReflect(t *testing.T) {
	class := load(t, link.Options{Java: java(t, 17)}, `
		public class p/A
			public inherited ()Lno/Inherited;: null, areturn
			public f Lno/PublicField;
		public class p/B extends p/A
			private g [Lno/Field;
			private <init> (Lno/Parameter;)V
			public own ()V
			private hidden (Lno/Hidden;)V`, "p/B")
	for scope, want := range map[link.Scope]string{
		link.DeclaredMethods: "no.Hidden", link.DeclaredFields: "no.Field", link.DeclaredConstructors: "no.Parameter",
		link.PublicMethods: "no.Inherited", link.PublicFields: "no.PublicField", link.PublicConstructors: "",
	} {
		if got, _, _ := strings.Cut(describe(class.Reflect(scope)), ":"); got != want {
			t.Errorf("scope %d misses %q, want %q", scope, got, want)
		}
	}
	if failure := class.ReflectOn(link.PublicMethods, "own"); failure != nil {
		t.Errorf("getMethod went on to the superclass: %s", describe(failure))
	}
}

func TestOptions(t *testing.T) {
	api := java(t, 17)
	program := linktest.Program("public class p/Preview java 17p\npublic class p/A\nstatic m ()V catches no/E: null, pop")
	vm := link.NewVM(link.Options{Java: api, Preview: true, NoVerify: true, Modules: []string{"jdk.incubator.vector"}, Exports: []string{"sun/nio/ch"}})
	for _, name := range []string{"p/Preview", "p/A", "jdk/incubator/vector/Vector"} {
		if class, failure := vm.Load(program.Loader(), name); failure != nil || class.Link() != nil {
			t.Errorf("%s does not load and link: %s", name, describe(failure))
		}
	}
	if !vm.Exported("sun/nio/ch") || vm.Exported("sun/nio/fs") {
		t.Error("--add-exports is not applied to just its package")
	}
}

func TestClassFileVersions(t *testing.T) {
	for version, want := range map[string][]int{"\x00\x00\x00\x2C": nil, "\x00\x03\x00\x2D": {8, 11, 17}, "\x00\x03\x00\x34": {17}, "\x00\x03\x00\x38": nil} {
		classes := linktest.Assemble("class p/A")
		copy(classes["p/A"][4:], version)
		for _, release := range []int{8, 11, 17} {
			loader := &link.Loader{Entries: []link.Entry{{Source: linktest.Jar("a.jar", classes, nil)}}}
			if _, failure := link.NewVM(link.Options{Java: java(t, release)}).Load(loader, "p/A"); (failure == nil) != slices.Contains(want, release) {
				t.Errorf("version %x on Java %d: got %q", version, release, describe(failure))
			}
		}
	}
}

func TestModuleHidesItsPackage(t *testing.T) {
	entries := []link.Entry{{Source: linktest.Jar("a.jar", linktest.Assemble("public class org/w3c/dom/Own"), nil)}}
	application := &link.Loader{Entries: entries}
	for _, test := range []struct {
		release int
		loader  *link.Loader
		hidden  bool
	}{{8, application, false}, {17, &link.Loader{Entries: entries}, true}, {17, &link.Loader{Parent: &link.Loader{}, Entries: entries}, false}} {
		_, failure := link.NewVM(link.Options{Java: java(t, test.release)}).Load(test.loader, "org/w3c/dom/Own")
		if (failure != nil) != test.hidden {
			t.Errorf("Java %d: got %q, want hidden %v", test.release, describe(failure), test.hidden)
		}
	}
}

func TestBootClassPath(t *testing.T) {
	jar := linktest.Jar("boot.jar", linktest.Assemble("public class java/extra/A\npublic class java/util/Base64\npublic added ()V"), nil)
	appended := &link.Loader{Parent: &link.Loader{Bootstrap: true, Entries: []link.Entry{{Source: jar}}}}
	for _, patches := range [][]*jarscan.Source{nil, {jar}} {
		vm := link.NewVM(link.Options{Java: java(t, 8), Patches: patches})
		if _, failure := vm.Load(appended, "java/extra/A"); failure != nil {
			t.Error(describe(failure))
		}
		if class, _ := vm.Load(appended, "java/util/Base64"); (class.FindMethod("added", "()V") != nil) != (patches != nil) {
			t.Errorf("with %d patches, the wrong copy was loaded", len(patches))
		}
	}
}

// What verifying a class file requirements is cached, and must not carry one class path's verdict to another.
func TestVerdictFollowsTheClassPath(t *testing.T) {
	for _, version := range []string{"5", "8"} {
		user := link.Entry{Source: linktest.Jar("user.jar", linktest.Assemble("class p/User java "+version+"\nstatic m (Lp/B;)Lp/A;: load 0, areturn"), nil)}
		for _, step := range [][2]string{{"class p/B extends p/A", "ok"}, {"class p/B", "VerifyError"}, {"", "NoClassDefFoundError p/B"}} {
			library := link.Entry{Source: linktest.Jar("lib.jar", linktest.Assemble("class p/A\n"+step[0]), nil)}
			class, _ := link.NewVM(link.Options{Java: java(t, 17)}).Load(&link.Loader{Entries: []link.Entry{user, library}}, "p/User")
			if got := linktest.Outcome(class.Link()); got != step[1] {
				t.Errorf("Java %s class, with %q: got %s", version, step[0], got)
			}
		}
	}
}

func TestSealedPackage(t *testing.T) {
	for manifest, sealed := range map[string]bool{
		"Sealed: true\n": true, "A: b\n\nName: p/\nSealed: TRUE\n": true, "Sealed: true\n\nName: p/\nSealed: false\n": false, "A: b\n": false,
	} {
		loader := &link.Loader{Entries: []link.Entry{
			{Source: linktest.Jar("a.jar", linktest.Assemble("public class p/A"), map[string]string{"META-INF/MANIFEST.MF": manifest})},
			{Source: linktest.Jar("b.jar", linktest.Assemble("public class p/B extends p/A"), nil)},
		}}
		_, failure := link.NewVM(link.Options{Java: java(t, 17)}).Load(loader, "p/B")
		if sealed != (linktest.Outcome(failure) == "SecurityException") {
			t.Errorf("%q: got %q", manifest, describe(failure))
		}
	}
}

// FuzzLink links a damaged class with both verifiers, which must neither panic nor hang.
func FuzzLink(f *testing.F) {
	api, others := java(f, 17), linktest.Assemble("public class p/A\nprotected m ()V\npublic class p/B extends p/A\npublic interface p/I")
	for _, c := range readCases(f) {
		layers := c.Program.Layers()
		f.Add(layers[len(layers)-1][linktest.MainClass])
	}
	f.Fuzz(func(_ *testing.T, data []byte) {
		classes := maps.Clone(others)
		classes[linktest.MainClass] = data
		loader := &link.Loader{Entries: []link.Entry{{Source: linktest.Jar("a.jar", classes, nil)}}}
		if class, failure := link.NewVM(link.Options{Java: api}).Load(loader, linktest.MainClass); failure == nil {
			_, _ = class.Main()
		}
	})
}
