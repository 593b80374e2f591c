package engine

import (
	"slices"
	"strings"

	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
)

// helpOptions make a command print something, and do no work.
var helpOptions = []string{"-h", "-?", "-help", "--help", "help", "-V", "-version", "--version"}

// usedClasses picks the annotated classes that a framework is likely to use, each with the call on which
// that hangs: those that are handed over under no name, unless the command line names a subcommand.
func usedClasses(classes []*annotated, arguments []string) map[*annotated]*interp.Condition {
	if slices.ContainsFunc(arguments, func(word string) bool { return asksForHelp(word, classes) }) {
		return nil
	}
	handed := slices.DeleteFunc(slices.Clone(classes), func(class *annotated) bool { return class.handOver == nil })
	if len(handed) == 0 {
		return nil
	}
	used := map[*annotated]*interp.Condition{}
	if picked := pickSubcommand(classes, handed, arguments); picked != nil {
		used[picked] = handed[0].handOver.At
	} else if !slices.ContainsFunc(arguments, func(word string) bool { return findNamed(classes, word) != nil }) {
		for _, class := range handed {
			// A second annotation may say when the first applies.
			if len(class.handOver.Words) == 0 && len(class.own) <= 1 {
				used[class] = class.handOver.At
			}
		}
	}
	return used
}

func asksForHelp(word string, classes []*annotated) bool {
	option, _, _ := strings.Cut(word, "=")
	return slices.Contains(helpOptions, option) || isHelpCluster(option) ||
		slices.ContainsFunc(classes, func(class *annotated) bool { return slices.Contains(class.helpOptions, option) })
}

// isHelpCluster reports whether a word may be a few short options in one, such as -vh, with one that asks for help.
func isHelpCluster(word string) bool {
	letters, isShort := strings.CutPrefix(word, "-")
	return isShort && len(letters) <= 3 && strings.ContainsAny(letters, "hV")
}

// pickSubcommand follows the arguments down from the classes that are handed over, through those
// that their annotations refer to. It gives nil if the arguments name none.
func pickSubcommand(classes, handed []*annotated, arguments []string) (picked *annotated) {
	candidates := slices.Concat(handed, referredToBy(handed, classes))
	for _, word := range arguments {
		if named := findNamed(candidates, word); named != nil {
			picked = named
			candidates = referredToBy([]*annotated{named}, classes)
		}
	}
	return picked
}

func referredToBy(parents, classes []*annotated) []*annotated {
	return slices.DeleteFunc(slices.Clone(classes), func(class *annotated) bool {
		return !slices.ContainsFunc(parents, func(parent *annotated) bool { return slices.Contains(parent.refersTo, class.file.Name) })
	})
}

// findNamed finds the class that has a word as its name, in an annotation or in the call that hands it over.
func findNamed(classes []*annotated, word string) *annotated {
	hasName := func(annotation classfile.VisibleAnnotation) bool { return slices.Contains(annotation.Names, word) }
	for _, class := range classes {
		if slices.ContainsFunc(class.own, hasName) || class.handOver != nil && slices.Contains(class.handOver.Words, word) {
			return class
		}
	}
	return nil
}
