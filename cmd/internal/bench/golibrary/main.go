// Command golibrary checks the launch in its arguments through the Go library, as
// docs/pipelines.md shows, so that cmd/internal/bench can measure the library in a process of its own.
package main

import (
	"fmt"
	"log"
	"os"

	"jarscan/resolve/preflight"
	"jarscan/resolve/request"
)

func main() {
	report, err := preflight.Check(request.Options{Command: os.Args[1:]}, preflight.Policy{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(report.Verdict)
}
