package cluster

import (
	"bytes"
	"embed"
	"os"
	"path/filepath"

	"jarscan/resolve/resolvetest/artifacts"
)

// Version is the release of Hadoop that the cluster runs.
const Version = "3.3.6"

// NameNode is the address in fs.defaultFS. The site files fix their ports, so that a recorded
// launch means the same with and without the cluster.
const NameNode = "localhost:14820"

// NoServer is an address at which nothing listens while the cluster runs.
const NoServer = "localhost:14825"

const (
	firstPort = 14820
	lastPort  = 14825
)

//go:embed site
var site embed.FS

// ConfDir returns the HADOOP_CONF_DIR of the cluster and of its clients. It starts nothing.
func ConfDir() (string, error) {
	home, err := artifacts.HadoopHome(Version)
	if err != nil {
		return "", err
	}
	entries, err := site.ReadDir("site")
	if err != nil {
		return "", err
	}
	files := map[string][]byte{}
	for _, entry := range entries {
		text, err := site.ReadFile("site/" + entry.Name())
		if err != nil {
			return "", err
		}
		files[entry.Name()] = bytes.ReplaceAll(text, []byte("@HADOOP_HOME@"), []byte(home))
	}
	return artifacts.Cached("cluster-conf", files, func(dir string) error {
		if err := os.MkdirAll(dir, 0o755); err != nil {
			return err
		}
		for name, text := range files {
			if err := os.WriteFile(filepath.Join(dir, name), text, 0o644); err != nil {
				return err
			}
		}
		return nil
	})
}
