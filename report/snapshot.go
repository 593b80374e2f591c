package report

import (
	"fmt"
	"io"
	"strings"

	"jarscan/resolve/finding"
)

// Snapshot says what a snapshot file holds.
func (Terminal) Snapshot(w io.Writer, result *finding.Snapshot) error {
	text := fmt.Sprintf("Wrote %s (%.1f MB): %d jars and folders of %s on Java %d",
		result.File, float64(result.Size)/1e6, result.Sources, strings.Join(result.Platforms, " and "), result.Java)
	if len(result.Sharelibs) > 0 {
		text += ", with the sharelibs " + strings.Join(result.Sharelibs, ", ")
	}
	_, err := fmt.Fprintln(w, Safe(text)+".")
	return err
}
