package cluster

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"syscall"
	"time"

	"jarscan/resolve/resolvetest/artifacts"
)

const (
	patience     = 4 * time.Minute
	stopPatience = 20 * time.Second
)

// A role is one of Hadoop's daemons.
type role struct {
	class string
	ready string // what it logs once it serves
	stop  syscall.Signal
}

// Only the NodeManager needs to shut down in good order: it has containers to end.
var (
	nameNode        = role{"hdfs.server.namenode.NameNode", "processReport", syscall.SIGKILL}
	dataNode        = role{"hdfs.server.datanode.DataNode", "uccessfully sent block report", syscall.SIGKILL}
	resourceManager = role{"yarn.server.resourcemanager.ResourceManager", "from NEW to RUNNING", syscall.SIGKILL}
	nodeManager     = role{"yarn.server.nodemanager.NodeManager", "Registered with ResourceManager", syscall.SIGTERM}
	historyServer   = role{"mapreduce.v2.hs.JobHistoryServer", "Instantiated HistoryClientService", syscall.SIGKILL}
)

// command has the environment that Hadoop's scripts export. The NodeManager passes on to containers
// only the variables in its default yarn.nodemanager.env-whitelist.
func (r role) command(dir string, args ...string) (*exec.Cmd, error) {
	jdk, err := artifacts.JDK(8)
	if err != nil {
		return nil, err
	}
	home, err := artifacts.HadoopHome(Version)
	if err != nil {
		return nil, err
	}
	conf, err := ConfDir()
	if err != nil {
		return nil, err
	}
	// The tarball keeps this jar in a folder of its own, which only the daemons have on their path.
	timeline, err := artifacts.Jar("org.apache.hadoop:hadoop-yarn-server-timelineservice:" + Version)
	if err != nil {
		return nil, err
	}
	classPath := append([]string{conf, dir, timeline}, artifacts.HadoopClassPath(home)[1:]...)
	cmd := exec.Command(filepath.Join(jdk, "bin", "java"), append([]string{
		"-Xmx256m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xverify:none", "-Djava.net.preferIPv4Stack=true",
		"-Dhadoop.tmp.dir=" + dir, "-Dyarn.log.dir=" + dir, "-Djava.io.tmpdir=" + dir,
		"-cp", strings.Join(classPath, string(os.PathListSeparator)), "org.apache.hadoop." + r.class,
	}, args...)...)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "JAVA_HOME=" + jdk, "HADOOP_CONF_DIR=" + conf, "HADOOP_HOME=" + home}
	for _, part := range []string{"COMMON", "HDFS", "YARN", "MAPRED"} {
		cmd.Env = append(cmd.Env, "HADOOP_"+part+"_HOME="+home)
	}
	cmd.Dir = dir
	return cmd, nil
}

type daemon struct {
	role
	process *os.Process
	log     string
	exited  chan struct{}
}

func (r role) start(inside network, dir string, args ...string) (*daemon, error) {
	cmd, err := r.command(dir, args...)
	if err != nil {
		return nil, err
	}
	log, err := os.Create(filepath.Join(dir, r.class+".log"))
	if err != nil {
		return nil, err
	}
	defer log.Close()
	cmd.Stdout, cmd.Stderr, cmd.SysProcAttr = log, log, endWithParent(r.stop)
	if err := inside.start(cmd); err != nil {
		return nil, err
	}
	d := &daemon{role: r, process: cmd.Process, log: log.Name(), exited: make(chan struct{})}
	go func() {
		defer close(d.exited)
		_ = cmd.Wait() // a daemon has no good exit: its log says why it ended
	}()
	return d, nil
}

func (d *daemon) waitUntilReady() error {
	var log []byte
	err := poll("starting "+d.class, func() (ready bool, err error) {
		log, err = os.ReadFile(d.log)
		select {
		case <-d.exited:
			return false, fmt.Errorf("%s has exited", d.class)
		default:
			return bytes.Contains(log, []byte(d.ready)), err
		}
	})
	if err != nil {
		const tail = 4000
		return fmt.Errorf("%w\n%s", err, log[max(0, len(log)-tail):])
	}
	return nil
}

func (d *daemon) end() {
	_ = d.process.Signal(d.stop) // fails only if it has exited already
	select {
	case <-d.exited:
	case <-time.After(stopPatience):
		_ = d.process.Kill()
		<-d.exited
	}
}

func poll(what string, done func() (bool, error)) error {
	for deadline := time.Now().Add(patience); time.Now().Before(deadline); time.Sleep(100 * time.Millisecond) {
		if ok, err := done(); ok || err != nil {
			return err
		}
	}
	return fmt.Errorf("%s took more than %v", what, patience)
}
