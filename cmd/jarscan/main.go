// Jarscan predicts whether a Java, Hadoop, Oozie or Spark launch will load its classes.
// Run "jarscan --help" for the commands.
package main

import (
	"errors"
	"fmt"
	"os"

	"jarscan/resolve/finding"
)

// status is an exit code. A command returns one as its error to end with no further message;
// any other error is printed, and ends it with statusUsage.
type status int

const (
	statusFail       status = 1 // an error is predicted, or nothing matched
	statusUsage      status = 2 // wrong usage, or the target cannot be read
	statusIncomplete status = 3 // no error found, but something that matters was not checked
)

func (s status) Error() string { return fmt.Sprintf("exit status %d", int(s)) }

func main() {
	fitAddressSpace()
	release := putOffCollection(usualHeapFloor)
	root := newRootCommand()
	stopProgress := showProgress(root)
	err := root.Execute()
	stopProgress()
	release()
	if code, ok := errors.AsType[status](err); ok {
		os.Exit(int(code))
	}
	if err != nil {
		printError(root, err)
		os.Exit(int(statusUsage))
	}
}

// exitStatus is what a command returns for a verdict.
func exitStatus(verdict finding.Verdict) error {
	switch verdict {
	case finding.Fail:
		return statusFail
	case finding.Incomplete:
		return statusIncomplete
	}
	return nil
}
