// Gensnapshots rebuilds jarscan's embedded data from real JDKs and published Hadoop and Spark releases.
// go generate runs it:
//
//	gensnapshots jdk|hadoop|tools|spark FILE
package main

import (
	"errors"
	"log"
	"os"

	"jarscan/jarscan/snapshot"
)

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	generators := map[string]func() ([]byte, error){"jdk": encodeJDKs, "hadoop": encodeProfiles, "tools": encodeTools, "spark": encodeSparks}
	if len(args) != 2 || generators[args[0]] == nil {
		return errors.New("usage: gensnapshots jdk|hadoop|tools|spark FILE")
	}
	data, err := generators[args[0]]()
	if err != nil {
		return err
	}
	return snapshot.Save(args[1], data)
}
