package maven

import (
	"testing"
	"time"
)

// ShortenSilence lets a test see a server be given up.
func ShortenSilence(t *testing.T) {
	usual := maxSilence
	maxSilence = 200 * time.Millisecond
	t.Cleanup(func() { maxSilence = usual })
}
