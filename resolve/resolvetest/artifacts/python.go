package artifacts

import "path/filepath"

// Python returns the path of CPython 3.12, the first whose tokenize splits f-strings.
func Python() (string, error) {
	prefix, err := conda("python", "python=3.12")
	return filepath.Join(prefix, "bin", "python3"), err
}
