package request_test

import (
	"flag"
	"testing"

	_ "jarscan/resolve/preflight" // its launchers declare the harmless keys
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	m.Run()
}
