package maven_test

import (
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
)

func TestDump(t *testing.T) {
	for _, w := range strings.Fields(os.Getenv("G")) {
		s, _ := strconv.Atoi(w)
		p, k := randomGraph(uint64(s))
		fmt.Println("==", s, k)
		for _, n := range slices.Sorted(maps.Keys(p)) {
			b := strings.NewReplacer("<groupId>g</groupId>", "", "</dependencyManagement>", " |", "<dependency>", " ", "<exclusions>", "!", "<scope>runtime", "R", "<optional>true", "?").Replace(p[n])
			if n[0] < 'g' {
				fmt.Print(n, regexp.MustCompile(`<[^>]*>`).ReplaceAllString(b, ""), "\n")
			}
		}
	}
}
