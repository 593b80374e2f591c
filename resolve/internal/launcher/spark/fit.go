package spark

import (
	"slices"

	"jarscan/classfile"
	"jarscan/jarscan"
	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/knownlibs"
	"jarscan/resolve/internal/ownership"
	"jarscan/resolve/internal/texts"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// maxClassesRead bounds the job's classes whose references help to pick a profile.
const maxClassesRead = 400

// isSparkOrScala picks the classes that change with the release of Spark, and that no job can replace.
func isSparkOrScala(class string) bool {
	return texts.HasAnyPrefix(class, sparkPackage, knownlibs.Scala)
}

// referencesOf lists the classes and members of Spark and Scala that some of a job's classes use. A
// class has no Name. What the job or its libraries hold themselves is left out.
func referencesOf(job *jarscan.Source, classes []string, libraries []link.Entry) (refs []classfile.Ref) {
	shipped := append([]link.Entry{{Source: job}}, libraries...)
	seen := map[classfile.Ref]bool{}
	for _, name := range classes[:min(len(classes), maxClassesRead)] {
		class, err := job.Class(name, newestRelease)
		if err != nil {
			continue // the check reports it, if it is used
		}
		for i := range class.Pool.Len() {
			ref := class.Pool.Ref(i)
			if class.Pool.Tag(i) == classfile.TagClass {
				ref.Class = class.Pool.ClassName(i)
			}
			holds := func(jar link.Entry) bool { return jar.Source.HasClass(ref.Class, newestRelease) }
			if isSparkOrScala(ref.Class) && !seen[ref] && !slices.ContainsFunc(shipped, holds) {
				refs = append(refs, ref)
			}
			seen[ref] = true
		}
	}
	return refs
}

// classesNearMain lists the job's classes in and below the package of its main class.
func (s submission) classesNearMain(job *jarscan.Source) (classes []string) {
	mains := s.mainClasses
	if named, given := s.last("--class"); given {
		mains = []string{named}
	} else if mains == nil {
		mains = []string{job.MainClass(newestRelease)}
	}
	var trees []string
	for _, main := range mains {
		trees = append(trees, classfile.PackageOf(classfile.InternalName(main)))
	}
	for _, pkg := range ownership.Trees([]*jarscan.Source{job}, trees...) {
		classes = append(classes, pkg.Classes...)
	}
	return classes
}

// bestFit is the first of the profiles that leave the fewest references unresolved.
func bestFit(r *request.Request, refs []classfile.Ref, candidates []Profile) Profile {
	best, fewest := candidates[0], len(refs)
	java, err := jdk.Open(17) // it loads the classes of every profile
	for _, p := range candidates {
		if fewest == 0 || err != nil {
			break
		}
		var spark *installation
		if spark, err = newReader(r).openProfile(p, ""); err != nil {
			break // the check of the best so far meets the same
		}
		if missing := countUnresolved(link.NewVM(link.Options{Java: java}), spark.system, refs); missing < fewest {
			best, fewest = p, missing
		}
	}
	return best
}

func countUnresolved(vm *link.VM, loader *link.Loader, refs []classfile.Ref) (missing int) {
	for _, ref := range refs {
		class, _ := vm.Load(loader, ref.Class)
		if class == nil || ref.Name != "" && class.FindMethod(ref.Name, ref.Descriptor) == nil && class.FindField(ref.Name, ref.Descriptor) == nil {
			missing++
		}
	}
	return missing
}
