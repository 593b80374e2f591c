package spark

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/internal/builtfor"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/request"
)

// platformClasses gives Spark's classes to code that is checked without a launch.
var platformClasses = &launch.PlatformClasses{Platform: sparkPlatform, Open: provideClasses}

// Named gives the Spark that --platform or --platform-cp names, or nil if they name none.
func Named(r *request.Request) (*launch.ProvidedClasses, error) {
	s, err := findNamed(r)
	if s == nil {
		return nil, err
	}
	return s.provided(), nil
}

func (s *installation) provided() *launch.ProvidedClasses {
	return &launch.ProvidedClasses{Name: s.String(), Entries: s.system.Entries, Drafts: s.gaps, SelectJava: s.selectJava, JavaOptions: s.javaOptions()}
}

// provideClasses gives the Spark that is named, else that of the environment, else one that suits the job.
func provideClasses(r *request.Request, job *jarscan.Source) (*launch.ProvidedClasses, error) {
	if r.Platform != "" || r.PlatformClassPath != "" {
		return Named(r)
	}
	if home, origin := discover(r); home != "" {
		return newReader(r).read(home, origin).provided(), nil
	}
	built := builtfor.Jar(job)
	g := guessFor(built, nil, r.Java)
	if !isBuiltIn(built) {
		g.prefer(bestFit(r, referencesOf(job, job.ClassNames(newestRelease), nil), g.candidates))
	}
	s, err := newReader(r).openProfile(g.candidates[0], g.origin())
	if err != nil {
		return nil, err
	}
	provided := s.provided()
	provided.Doubt = doubtStockClasses
	return provided, nil
}

// doubtStockClasses makes a warning of each error about a class that another Spark may have, or have otherwise.
func doubtStockClasses(drafts []engine.Draft) {
	for _, d := range errorsAmong(drafts) {
		if serviceThatHas(d) != "" || !slices.ContainsFunc(d.Subjects(), func(subject string) bool { return !isInStockPackage(subject) }) {
			doubt(d, "Spark is a guess, and the cluster's may differ")
		}
	}
}

// isInStockPackage takes a class, or a member of one.
func isInStockPackage(subject string) bool {
	name, _, _ := strings.Cut(subject, "(")
	pkg := classfile.PackageOf(classfile.InternalName(name))
	return isStockPackage(pkg) || isStockPackage(classfile.PackageOf(pkg))
}
