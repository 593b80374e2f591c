// Package cluster runs a real one-node Hadoop cluster for conformance tests.
//
// Each daemon is a JVM of its own, started from an installation's folders as Hadoop's scripts would
// start it. Containers therefore get the class path of an installation; Hadoop's mini-cluster
// would hand them the test's own, which hides the failures that are being recorded.
//
// Every port that Hadoop has a setting for is bound to loopback. It has none for the shuffle
// service and for a running job's application master, so YARN runs in a network namespace with no
// other interface, where the system allows one. Its clients get there through [RunClient].
package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"os/user"
	"path"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/colinmarc/hdfs/v2"

	"jarscan/resolve/resolvetest/artifacts"
)

// A Cluster is a set of running daemons. Only one runs on a machine at a time.
type Cluster struct {
	dir     string // data and logs
	unlock  func()
	network network
	daemons []*daemon
	hdfs    *hdfs.Client
}

// Start starts HDFS and YARN, and returns once they can take a job. Call [Cluster.Stop] after use.
func Start() (*Cluster, error) {
	return start(privateNetwork(), nameNode, resourceManager, dataNode, nodeManager)
}

// StartHDFS is [Start] without YARN, on this machine's own loopback.
func StartHDFS() (*Cluster, error) { return start(hostNetwork, nameNode, dataNode) }

func start(inside network, roles ...role) (*Cluster, error) {
	unlock, err := artifacts.Lock("cluster")
	if err != nil {
		return nil, err
	}
	c := &Cluster{unlock: unlock, network: inside}
	if err := c.boot(roles); err != nil {
		return nil, errors.Join(err, c.Stop())
	}
	return c, nil
}

func (c *Cluster) boot(roles []role) (err error) {
	if c.network(func() { err = checkPortsAreFree() }); err != nil {
		return err
	}
	if c.dir, err = os.MkdirTemp("", "jarscan-cluster"); err != nil {
		return err
	}
	// The HDFS daemons insist on their web pages, which only the tarball has. Empty folders will do.
	for _, app := range []string{"hdfs", "datanode", "static"} {
		if err := os.MkdirAll(filepath.Join(c.dir, "webapps", app), 0o755); err != nil {
			return err
		}
	}
	format, err := nameNode.command(c.dir, "-format")
	if err != nil {
		return err
	}
	if out, err := format.CombinedOutput(); err != nil {
		return fmt.Errorf("formatting HDFS: %w\n%s", err, out)
	}
	for _, r := range roles {
		d, err := r.start(c.network, c.dir)
		if err != nil {
			return err
		}
		c.daemons = append(c.daemons, d)
	}
	for _, d := range c.daemons {
		if err := d.waitUntilReady(); err != nil {
			return err
		}
	}
	return c.connect()
}

func (c *Cluster) connect() error {
	account, err := user.Current()
	if err != nil {
		return err
	}
	c.hdfs, err = hdfs.NewClient(hdfs.ClientOptions{
		Addresses: []string{NameNode}, User: account.Username, NamenodeDialFunc: c.network.dial, DatanodeDialFunc: c.network.dial,
	})
	return err
}

// StartHistory adds a job history server, on the port of [NoServer]. Oozie asks it how a job ended.
func (c *Cluster) StartHistory() error {
	d, err := historyServer.start(c.network, c.dir,
		"-Dmapreduce.jobhistory.webapp.address=localhost:0", "-Dmapreduce.jobhistory.admin.address=localhost:0")
	if err != nil {
		return err
	}
	c.daemons = append(c.daemons, d)
	return d.waitUntilReady()
}

// Read returns a file of HDFS.
func (c *Cluster) Read(name string) ([]byte, error) { return c.hdfs.ReadFile(name) }

// checkPortsAreFree makes sure that whatever answers on the cluster's ports will be the cluster.
func checkPortsAreFree() error {
	for port := firstPort; port <= lastPort; port++ {
		listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
		if err != nil {
			return fmt.Errorf("the cluster needs ports %d to %d: %w", firstPort, lastPort, err)
		}
		listener.Close()
	}
	return nil
}

// Stop ends the daemons and their containers, and deletes their data. A second call does nothing.
func (c *Cluster) Stop() error {
	if c.hdfs != nil {
		c.hdfs.Close()
	}
	for _, d := range slices.Backward(c.daemons) {
		d.end()
	}
	err := os.RemoveAll(c.dir)
	c.unlock()
	*c = Cluster{unlock: func() {}}
	return err
}

// Load replaces what HDFS holds with these files.
func (c *Cluster) Load(files fs.FS) error {
	old, err := c.hdfs.ReadDir("/")
	if err != nil {
		return err
	}
	for _, entry := range old {
		if entry.Name() == "tmp" { // the last job may still be cleaning its staging folder
			continue
		}
		if err := c.hdfs.RemoveAll("/" + entry.Name()); err != nil {
			return err
		}
	}
	return fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			return c.hdfs.MkdirAll(path.Join("/", name), 0o755)
		}
		return c.upload(files, name)
	})
}

func (c *Cluster) upload(files fs.FS, name string) error {
	data, err := fs.ReadFile(files, name)
	if err != nil {
		return err
	}
	file, err := c.hdfs.Create("/" + name)
	if err != nil {
		return err
	}
	if _, err := file.Write(data); err != nil {
		return err
	}
	return poll("closing "+name, func() (bool, error) {
		err := file.Close()
		if hdfs.IsErrReplicating(err) {
			return false, nil
		}
		return true, err
	})
}

// Logs returns the syslog, stdout and stderr of each container of these applications, the last
// container first.
func (c *Cluster) Logs(applications []string) ([]string, error) {
	var logs []string
	for _, application := range slices.Compact(applications) {
		files, err := filepath.Glob(filepath.Join(c.dir, "userlogs", application, "container_*", "s*"))
		if err != nil {
			return nil, err
		}
		for _, file := range files {
			text, err := os.ReadFile(file)
			if err != nil {
				return nil, err
			}
			logs = append(logs, string(text))
		}
	}
	slices.Reverse(logs)
	return logs, nil
}
