package cases

import (
	"os"
	"path/filepath"
	"slices"
	"sync"

	"jarscan/resolve/resolvetest/cluster"
)

// Live runs launches for real, and starts a cluster when the first one needs it.
// Its zero value is ready to use.
type Live struct {
	mu      sync.Mutex // launches take turns, since each has HDFS to itself
	cluster *cluster.Cluster
	err     error // why it did not start
}

// Run is a [Runner].
func (v *Live) Run(l Launch) (Result, error) {
	if l.Hadoop != YARN {
		return Real(l)
	}
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.cluster == nil && v.err == nil {
		v.cluster, v.err = cluster.Start()
	}
	if v.err != nil {
		return Result{}, v.err
	}
	if err := v.cluster.Load(os.DirFS(filepath.Join(l.Dir, hdfsFolder))); err != nil {
		return Result{}, err
	}
	state, output, err := l.run()
	if err != nil {
		return Result{}, err
	}
	// With one attempt for each task, the client does not print why a task failed.
	logs, err := v.cluster.Logs(applicationID.FindAllString(output, -1))
	if at := slices.IndexFunc(logs, l.printedBy); at >= 0 && !l.printedBy(output) {
		output += logs[at]
	}
	return l.outcome(state, output), err
}

// Close stops the cluster, if one was started.
func (v *Live) Close() error {
	if v.cluster == nil {
		return nil
	}
	return v.cluster.Stop()
}
