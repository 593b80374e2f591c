// Package artifacts fetches the real JDKs and jars that conformance tests, generators and
// benchmarks use: JDKs and Spark from conda-forge through micromamba, and the rest from Maven
// Central through mvn.
//
// Everything is kept in the jarscan-cases folder of the user's cache, so only the first call
// downloads. Calls are safe across goroutines and processes. Treat what they return as read-only.
package artifacts

import (
	"crypto/sha256"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"

	"github.com/rogpeppe/go-internal/lockedfile"
)

// Must returns v, and panics if err is set. It suits tests, which must fail when a fetch does.
func Must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// Cached returns the cache folder for this slash-separated name and this recipe. If no earlier call
// has completed it, fill is called first, with the path of a folder that does not exist yet.
//
// The recipe is plain data, without pointers, that holds all that the folder's content depends on.
// A changed recipe gets a new folder, so a warm cache gives what an empty one would.
func Cached(name string, recipe any, fill func(dir string) error) (string, error) {
	sum := sha256.Sum256(fmt.Appendf(nil, "%#v", recipe))
	name = fmt.Sprintf("%s-%x", name, sum[:6])
	dir, err := cachePath(name)
	if err != nil {
		return "", err
	}
	unlock, err := Lock(name)
	if err != nil {
		return "", err
	}
	defer unlock()

	done := filepath.Join(dir, ".done")
	if _, err := os.Stat(done); err == nil {
		return dir, nil
	}
	if err := os.RemoveAll(dir); err != nil {
		return "", err
	}
	if err := fill(dir); err != nil {
		return "", fmt.Errorf("preparing %s: %w", name, err)
	}
	return dir, os.WriteFile(done, nil, 0o644)
}

func cachePath(name string) (string, error) {
	cache, err := os.UserCacheDir()
	return filepath.Join(cache, "jarscan-cases", filepath.FromSlash(name)), err
}

// Lock waits until no other goroutine or process holds the lock with this name.
func Lock(name string) (unlock func(), err error) {
	path, err := cachePath("locks/" + name)
	if err != nil {
		return nil, err
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return nil, err
	}
	return lockedfile.MutexAt(path).Lock()
}

// runAlone runs one copy of a package client at a time, since its download cache is shared.
func runAlone(client string, args ...string) error {
	unlock, err := Lock(client + ".client")
	if err != nil {
		return err
	}
	defer unlock()
	if out, err := exec.Command(client, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", client, err, out)
	}
	return nil
}

// copyInto copies files into dir, creating it if need be.
func copyInto(dir string, files ...string) error {
	if err := os.MkdirAll(dir, 0o755); err != nil {
		return err
	}
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		if err := os.WriteFile(filepath.Join(dir, filepath.Base(file)), data, 0o644); err != nil {
			return err
		}
	}
	return nil
}
