// Genflags rebuilds the table of -XX flags from real JVMs. go generate runs it:
//
//	genflags FILE
package main

import (
	"log"
	"os"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) != 2 {
		log.Fatal("usage: genflags FILE")
	}
	table, err := encodeTable()
	if err == nil {
		err = os.WriteFile(os.Args[1], table, 0o644)
	}
	if err != nil {
		log.Fatal(err)
	}
}
