package spark

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/builtfor"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/failurekind"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
)

const hadoopPackage = "org/apache/hadoop/"

var _ launch.PlatformGuesser = (*command)(nil)

func (l *command) DoubtGuess(drafts []engine.Draft, check func(engine.Launch) (*engine.Result, error)) error {
	if l.guess == nil {
		return nil
	}
	l.doubtVendors(drafts)
	if err := l.doubtByOtherProfiles(drafts, check); err != nil {
		return err
	}
	for _, d := range errorsAmong(drafts) {
		if l.needsAbsentProfile(d) {
			doubt(d, "Spark is a guess, and the cluster's may be a release that is not built in")
			d.Incomplete = true
		}
	}
	return nil
}

func errorsAmong(drafts []engine.Draft) (errors []*engine.Draft) {
	for i := range drafts {
		if drafts[i].IsError() {
			errors = append(errors, &drafts[i])
		}
	}
	return errors
}

func doubt(d *engine.Draft, reason string) {
	d.Doubts = append(slices.Clip(d.Doubts), engine.Doubt{Kind: engine.Unseen, Reason: reason})
	d.Fixes = append(slices.Clip(d.Fixes), finding.Fix{Action: "name the cluster's Spark with --platform: its folder, a snapshot or a built-in name"})
}

// doubtVendors allows for the jars and settings that a vendor adds to Apache's Spark, and for its own build of Hadoop.
func (l *command) doubtVendors(drafts []engine.Draft) {
	for _, d := range errorsAmong(drafts) {
		switch service := serviceThatHas(d); {
		case service != "" && !shipsConnector(d):
			doubt(d, "Spark is a guess, and the cluster may bring this itself, as "+service+" does")
		case d.Rule == string(failurekind.MissingCatalog):
			doubt(d, "Spark is a guess, and the cluster's spark-defaults.conf may define it")
		case l.dependsOnHadoop(d):
			doubt(d, "Spark is a guess, and a vendor's runs on the cluster's own Hadoop, which may have it")
		}
	}
}

// shipsConnector reports whether a missing class is of a data source that the job brings, and so does not expect of a service.
func shipsConnector(d *engine.Draft) bool {
	if d.Need == nil || d.Rule != string(link.MissingClass) {
		return false
	}
	var providers []string
	for _, entry := range d.Need.Process.Loader.Entries {
		listed, _ := entry.Source.Providers(classfile.BinaryName(dataSources.Service)) // a list that cannot be read is reported where it is used
		providers = append(providers, listed...)
	}
	shipped := strings.Join(providers, " ")
	return slices.ContainsFunc(additions, func(added addition) bool {
		return slices.ContainsFunc(strings.Fields(added.names), func(name string) bool {
			return strings.Contains(d.Subject, "."+name+".") && strings.Contains(shipped, "."+name+".")
		})
	})
}

func (l *command) dependsOnHadoop(d *engine.Draft) bool {
	need := d.Need
	switch {
	case need == nil || need.Java != 0 || d.Rule == string(link.LoaderConstraint):
		return false
	case need.Loaded != nil:
		return need.Loaded.Platform && strings.HasPrefix(need.Class, hadoopPackage)
	case d.Rule != string(link.MissingClass):
		return false
	}
	if strings.HasPrefix(need.Class, hadoopPackage+"fs/") && need.User != nil && builtfor.Jar(need.User.Source).Hadoop != "" {
		return true // a connector of a later Hadoop than any that is built in
	}
	if s := l.current(); s.get(masterKey) != "" && s.isOnThisMachine() && !strings.HasPrefix(need.Class, hadoopPackage) {
		return false // no cluster lends its libraries
	}
	return slices.ContainsFunc(l.hadoop().Sources(), func(jar *jarscan.Source) bool { return jar.HasClass(need.Class, l.release()) })
}

// doubtByOtherProfiles looks for the other candidate that cures most errors, and brings none of its own.
func (l *command) doubtByOtherProfiles(drafts []engine.Draft, check func(engine.Launch) (*engine.Result, error)) error {
	errors := errorsAmong(drafts)
	var best *command
	var cured []*engine.Draft
	for _, open := range l.alternatives(errors) {
		if len(cured) == len(errors) {
			break
		}
		other, err := open()
		if err != nil {
			return err
		}
		if !slices.ContainsFunc(errors, func(d *engine.Draft) bool { return other.mayCure(d, l) }) {
			continue
		}
		result, err := check(other)
		if err != nil {
			return err
		}
		other.doubtVendors(result.Drafts)
		theirs := errorsAmong(result.Drafts)
		if gone := without(errors, theirs); len(gone) > len(cured) && len(without(theirs, errors)) == 0 {
			best, cured = other, gone
		}
	}
	for _, d := range cured {
		doubt(d, "Spark is a guess, and with Spark "+best.spark.version+" on "+best.runtime.API.String()+" this does not happen")
	}
	return nil
}

// alternatives opens the launch on each other platform that the job may be meant for.
func (l *command) alternatives(errors []*engine.Draft) (others []func() (*command, error)) {
	if !slices.ContainsFunc(errors, mayDependOnSpark) {
		return nil
	}
	if l.request.Java == 0 && l.request.NeededJava == 0 && l.release() > 8 && !l.spark.atLeast(4) {
		others = append(others, func() (other *command, err error) {
			other = new(*l)
			other.runtime, err = launch.Assume(l.request, 8)
			return other, err
		})
	}
	for _, p := range l.guess.candidates[1:] {
		others = append(others, func() (*command, error) {
			other := new(*l)
			return other, other.useProfile(p, l.spark.origin)
		})
	}
	return others
}

// isBetweenUserJars picks a class or a member that is missing, where the platform has had no part.
func isBetweenUserJars(d *engine.Draft) bool {
	return d.Need != nil && d.Need.Java == 0 && (d.Rule == string(link.MissingClass) ||
		d.Need.Loaded != nil && !d.Need.Loaded.Platform && (d.Rule == string(link.MissingMethod) || d.Rule == string(link.MissingField)))
}

// mayDependOnSpark spares most failing launches the opening of other profiles.
func mayDependOnSpark(d *engine.Draft) bool {
	return !isBetweenUserJars(d) || isStockPackage(classfile.PackageOf(d.Need.Class))
}

// mayCure reports whether this command's platform could cure what failed on another's.
func (l *command) mayCure(d *engine.Draft, failed *command) bool {
	return !isBetweenUserJars(d) || l.spark != failed.spark && len(l.spark.system.Copies(d.Need.Class, l.release())) > 0
}

// without lists those drafts that are about nothing that the others are about.
func without(drafts, others []*engine.Draft) []*engine.Draft {
	return slices.DeleteFunc(slices.Clone(drafts), func(d *engine.Draft) bool {
		return slices.ContainsFunc(others, func(other *engine.Draft) bool {
			return other.Rule == d.Rule && slices.ContainsFunc(other.Subjects(), func(s string) bool { return slices.Contains(d.Subjects(), s) })
		})
	})
}

// needsAbsentProfile reports whether an error that no built-in Spark cures could be cured by another
// release: an earlier or a later one, another patch, or a build for another Scala.
func (l *command) needsAbsentProfile(d *engine.Draft) bool {
	g := l.guess
	isOtherLine := g.likely.Spark != "" && !isBuiltIn(g.likely) || builtfor.Differs(g.likely.Scala, l.spark.scala)
	if d.Need == nil {
		return isOtherLine && (d.Rule != refusedSubmission || g.likely.Spark != "" && builtfor.Differs(g.likely.Spark[:1], l.spark.version))
	}
	concerned, concernsPlatform := l.platformClassOf(d)
	if !concernsPlatform || !isSparkOrScala(concerned) {
		// The profiles of one Scala are few, and a job that brings no copy of a library was built with some Spark's.
		return concernsPlatform && (isOtherLine || g.job.Spark == "" && g.job.Scala != "" && len(d.Need.Suppliers) == 0)
	}
	user, isOwn := d.Need.User, isOwnNeed(d.Need)
	var built builtfor.Versions
	if user != nil && !user.Platform && user.Source != g.jar { // a library that is bundled says nothing of its own
		built = builtfor.Jar(user.Source, l.packageCaches()...)
	}
	switch {
	case !isOwn && builtfor.Differs(built.Scala, g.likely.Scala):
		return false
	case isOwn || isOtherLine:
		return true
	case !strings.HasPrefix(concerned, sparkPackage):
		return g.likely.Scala == "" // else a library is for another Scala than the job
	case !isBuiltIn(g.job):
		return true
	}
	return built.Spark != "" && g.mayRun(built) && (built.Spark == g.job.Spark || !isBuiltIn(built))
}

// platformClassOf gives the platform's class that does not fit, or that another release may have.
func (l *command) platformClassOf(d *engine.Draft) (class string, found bool) {
	need := d.Need
	switch {
	case d.Rule == string(link.LoaderConstraint):
		return "", false
	case d.Rule == string(link.AbstractMethod) && need.Loaded != nil && !need.Loaded.Platform:
		return sparkPackage, true
	case need.Loaded != nil:
		return need.Class, need.Loaded.Platform
	}
	return need.Class, d.Rule == string(link.MissingClass) && len(need.Suppliers) == 0 && isStockPackage(classfile.PackageOf(need.Class))
}

// isOwnNeed reports whether the user's own code has the broken reference.
func isOwnNeed(need *engine.Need) bool {
	var name string
	if n := len(need.Via); n > 0 && need.Via[n-1].Entry != nil {
		name = classfile.InternalName(need.Via[n-1].Class)
	}
	for t := need.Trace; t != nil && name == ""; t = t.Caller {
		if t.IsCode() {
			name = t.Method.Class.Name
		}
	}
	class, _ := link.NewVM(need.Process.Options).Load(need.Process.Loader, name)
	return class != nil && need.Process.Own != nil && need.Process.Own(class)
}
