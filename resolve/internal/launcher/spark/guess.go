package spark

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/builtfor"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/maven"
)

// usualLine is the Spark that is guessed where nothing points to another.
const usualLine = "3.5"

// A guess is the choice of a built-in Spark for a job, where no Spark was named or found.
type guess struct {
	// jar is the application's, or nil, and job what that says that it was built for.
	jar *jarscan.Source
	job builtfor.Versions
	// likely is what the cluster is taken to have: the job's versions, or else those of its libraries.
	likely builtfor.Versions
	// why says what points to the first of the candidates, for people.
	why string
	// candidates are the profiles that the job may be meant for, the likeliest first.
	candidates []Profile
}

// A clue is what one jar or package was built for.
type clue struct {
	name string
	builtfor.Versions
}

// guessFor ranks the profiles. java is the release that the user has given, or zero.
func guessFor(job builtfor.Versions, libraries []clue, java int) *guess {
	if !strings.Contains(job.Spark, ".") {
		job.Spark = ""
	}
	g := &guess{job: job, likely: job}
	if job != (builtfor.Versions{}) {
		g.why = clue{"the job", job}.String()
	}
	for _, library := range libraries {
		if g.likely.Scala == "" && library.Scala != "" {
			g.likely.Scala, g.why = library.Scala, cmp.Or(g.why, library.String())
		}
		// A library runs on later releases more often than on earlier ones, so the newest decides.
		if g.mayRun(library.Versions) && !isBuiltIn(job) && isLater(library.Spark, g.likely.Spark) {
			g.likely.Spark, g.why = library.Spark, library.String()
		}
	}
	ranked := Profiles()
	slices.SortStableFunc(ranked, func(a, b Profile) int { return slices.Compare(g.faults(a, java), g.faults(b, java)) })
	for i, p := range ranked {
		if i == 0 || !builtfor.Differs(job.Scala, p.Scala) && !isLater(job.Spark, p.line()) {
			g.candidates = append(g.candidates, p)
		}
	}
	return g
}

// faults lists what speaks against a profile, the weightiest first.
func (g *guess) faults(p Profile, java int) []int {
	line := cmp.Or(g.likely.Spark, usualLine)
	count := func(isFault bool) int { return map[bool]int{true: 1}[isFault] }
	age := slices.Index(Profiles(), p)
	if isLater(line, p.line()) {
		age = 2*len(Profiles()) - age // the older ones come last, and the nearest of them first
	}
	return []int{count(builtfor.Differs(g.likely.Scala, p.Scala)), count(g.likely.Spark == "" && !p.runsOn(java)), age}
}

// runsOn reports whether a release is one that this Spark starts on, or is zero.
func (p Profile) runsOn(java int) bool {
	switch {
	case java == 0:
		return true
	case !jarscan.VersionAtLeast(p.Version, 3):
		return java == 8
	case !jarscan.VersionAtLeast(p.Version, 4):
		return java <= 21
	}
	return java >= 17 && (java <= 21 || jarscan.VersionAtLeast(p.Version, 4, 1))
}

// mayRun reports whether the cluster may have just what a library was built for. A job is not
// expected to run on an earlier Spark than its own.
func (g *guess) mayRun(library builtfor.Versions) bool {
	return !builtfor.Differs(g.likely.Scala, library.Scala) && (library.Spark == "" || !isLater(g.job.Spark, library.Spark))
}

// isBuiltIn reports whether there is a profile of the very line and Scala that something was built for.
func isBuiltIn(v builtfor.Versions) bool {
	return slices.ContainsFunc(Profiles(), func(p Profile) bool { return p.line() == v.Spark && !builtfor.Differs(v.Scala, p.Scala) })
}

// isLater compares two lines of Spark, whose numbers have one digit each. An unknown line is the
// earliest, and a major number alone is not known well enough to be later.
func isLater(line, than string) bool { return strings.Contains(line, ".") && line > than }

func (c clue) String() string {
	switch {
	case c.Spark != "" && c.Scala != "" && !isBuiltIn(c.Versions):
		return c.name + " was built for Spark " + c.Spark + " and Scala " + c.Scala
	case c.Spark != "":
		return c.name + " was built for Spark " + c.Spark
	case c.Scala != "":
		return c.name + " was built for Scala " + c.Scala
	}
	return ""
}

// prefer makes a candidate the first, since the job's code fits it best.
func (g *guess) prefer(p Profile) {
	if p != g.candidates[0] {
		g.candidates = slices.Insert(slices.DeleteFunc(g.candidates, func(other Profile) bool { return other == p }), 0, p)
		g.likely = builtfor.Versions{Spark: g.job.Spark, Scala: p.Scala}
		g.why = "the job's code fits it best"
	}
}

// origin says how a guessed installation was chosen.
func (g *guess) origin() string {
	if g.why == "" {
		return "built in; a guess"
	}
	return "built in; a guess, as " + g.why
}

// guessSpark picks a built-in Spark by the jars and packages that the command names.
func (l *command) guessSpark() error {
	usual, _ := profileNamed(profilePrefix + usualLine)
	if err := l.useProfile(usual, ""); err != nil {
		return err
	}
	probe := &builder{command: l, analysis: &engine.Analysis{}}
	probe.readSettings()
	var job *jarscan.Source
	var built builtfor.Versions
	if name := l.submission.resource; name != noApplication && !l.submission.isScript() {
		if jar := probe.openShipped(name, jarOrigin, false); jar != nil {
			job, built = jar.Source, builtfor.Jar(jar.Source, l.packageCaches()...)
		}
	}
	if !isBuiltIn(built) {
		probe.openJars()
	}
	l.guess = guessFor(built, probe.clues(), l.request.Java)
	l.guess.jar = job
	if job != nil && !isBuiltIn(built) {
		refs := referencesOf(job, l.submission.classesNearMain(job), entriesOf(probe.jars))
		l.guess.prefer(bestFit(l.request, refs, l.guess.candidates))
	}
	origin := l.guess.origin()
	if l.request.Getenv("SPARK_HOME") != "" {
		origin += "; SPARK_HOME holds no Spark"
	}
	l.spark.origin = origin
	if best := l.guess.candidates[0]; best != usual {
		return l.useProfile(best, origin)
	}
	return nil
}

// clues lists what the packages and the shipped jars were built for. Only the names of Scala's
// and Spark's libraries are worth the reading of a POM.
func (b *builder) clues() (clues []clue) {
	for _, text := range b.settings.list(packagesKey) {
		if parts := strings.Split(text, ":"); len(parts) == 3 {
			c := jarscan.Coordinates{Group: parts[0], Artifact: parts[1], Version: parts[2]}
			clues = append(clues, clue{builtfor.Name(c), builtfor.Package(c, maven.Declared(c, "", nil, b.packageCaches()))})
		}
	}
	for _, jar := range b.jars {
		if name := filepath.Base(jar.Source.Path); strings.Contains(name, "spark") || strings.Contains(name, "_2.") {
			clues = append(clues, clue{builtfor.Label(jar.Source), builtfor.Jar(jar.Source, b.packageCaches()...)})
		}
	}
	return clues
}

// useProfile puts a guessed Spark, on its usual Java, in the place of the command's.
func (l *command) useProfile(p Profile, origin string) (err error) {
	if l.spark, err = newReader(l.request).openProfile(p, origin); err != nil {
		return err
	}
	if l.request.Getenv(confVariable) == "" {
		l.spark.defaults = assumedDefaults(l.current())
	}
	l.runtime, err = l.spark.selectJava(l.request)
	return err
}

// assumedDefaults stands in for the cluster's spark-defaults.conf, where the command cannot do
// without one. EMR's steps name no master, and a Kubernetes cluster may name the image.
func assumedDefaults(given settings) settings {
	unknown := setting{unresolved, finding.Step{Where: "the cluster's spark-defaults.conf"}}
	switch {
	case given.isOnKubernetes():
		return settings{imageKey: unknown, uploadPathKey: unknown}
	case given.get(masterKey) == "" && given.get(deployModeKey) == "cluster":
		return settings{masterKey: {"yarn", unknown.from}}
	}
	return nil
}
