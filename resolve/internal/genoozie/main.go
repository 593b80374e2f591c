// Genoozie writes the facts about Oozie that jarscan embeds, from Oozie's published jars.
//
//	genoozie schemas FILE        what the XML schemas allow, for package schema
//	genoozie configurator FILE   a snapshot of the types that a <config-class> needs
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	generators := map[string]func() ([]byte, error){"schemas": schemaTable, "configurator": configuratorSnapshot}
	if len(os.Args) != 3 || generators[os.Args[1]] == nil {
		log.Fatal("usage: genoozie schemas|configurator FILE")
	}
	data, err := generators[os.Args[1]]()
	if err == nil {
		err = os.WriteFile(os.Args[2], data, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
