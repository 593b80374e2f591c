package platform

import (
	"errors"
	"io/fs"
	"runtime"
	"syscall"
	"testing"

	"jarscan/jarscan"
	"jarscan/jarscan/snapshot"
	"jarscan/resolve/link"
)

// Users' snapshots hold these texts. Never change one.
func TestStoredProblemsKeepTheirCauses(t *testing.T) {
	for problem, cause := range map[string]error{
		"not a usable jar: it is empty":                                       jarscan.ErrNotJar,
		"not a usable jar: it is the metadata that macOS keeps beside a file": jarscan.ErrAppleDouble,
		"not a usable jar: it is a named pipe, socket or device":              jarscan.ErrSpecialFile,
		"the JVM refuses this manifest":                                       jarscan.ErrBadManifest,
		"damaged":                                                             jarscan.ErrDamaged,
		"too large":                                                           jarscan.ErrTooLarge,
		"what the cluster has there is not known":                             ErrUnknownPlace,
		"file does not exist":                                                 fs.ErrNotExist,
		"not a directory":                                                     syscall.ENOTDIR,
		"file name too long":                                                  syscall.ENAMETOOLONG,
	} {
		if err := restore([]snapshot.Entry{{Problem: problem}})[0].Err; !errors.Is(err, cause) || errors.Is(err, jarscan.ErrEmpty) {
			t.Errorf("%q is not read as %v alone", problem, cause)
		}
	}
}

// If an error is reworded, record must go on writing the stored text.
func TestCausesSurviveASnapshot(t *testing.T) {
	for cause, text := range storedCauses {
		if runtime.GOOS == "windows" && errors.Is(cause, syscall.ENOTDIR) {
			continue // Windows has its own words for it
		}
		if err := restore(record([]Entry{{Err: cause}}))[0].Err; !errors.Is(err, cause) {
			t.Errorf("%q is stored without %q", cause, text)
		}
	}
}

func TestKindSurvivesASnapshotWhateverTheWhy(t *testing.T) {
	for why, kind := range map[string]link.OriginKind{"reworded": OnHadoopClassPath, "hadoop classpath": ""} {
		if got := restore(record([]Entry{{Why: why, Kind: kind}}))[0].Kind; got != kind {
			t.Errorf("%s: got %q, want %q", why, got, kind)
		}
	}
}
