package cluster

import (
	"bytes"
	"context"
	"log"
	"net"
	"os/exec"
	"runtime"
	"sync"
)

// A network runs a function where the sockets that it opens, and those of the programs that it
// starts, belong to that network.
type network func(do func())

func hostNetwork(do func()) { do() }

// privateNetwork has no interface but loopback, where the system allows that. It is one thread,
// since a network namespace belongs to a thread, and it lasts as long as the program.
var privateNetwork = sync.OnceValue(func() network {
	jobs, isolated := make(chan func()), make(chan error)
	go func() {
		runtime.LockOSThread()
		err := isolateThread()
		isolated <- err
		if err == nil {
			for job := range jobs {
				job()
			}
		}
	}()
	if err := <-isolated; err != nil {
		log.Printf("YARN's shuffle service and application masters will listen on all interfaces: no network namespace: %v", err)
		return hostNetwork
	}
	return func(do func()) {
		done := make(chan struct{})
		jobs <- func() { do(); close(done) }
		<-done
	}
})

func (inside network) start(cmd *exec.Cmd) (err error) {
	inside(func() { err = cmd.Start() })
	return err
}

// dial uses one address family, since Go tries two of them from other threads.
func (inside network) dial(ctx context.Context, _, address string) (conn net.Conn, err error) {
	inside(func() { conn, err = new(net.Dialer).DialContext(ctx, "tcp4", address) })
	return conn, err
}

// RunClient is cmd.CombinedOutput for a program that talks to the cluster of [Start].
func RunClient(cmd *exec.Cmd) ([]byte, error) {
	var out bytes.Buffer
	cmd.Stdout, cmd.Stderr = &out, &out
	if err := privateNetwork().start(cmd); err != nil {
		return nil, err
	}
	err := cmd.Wait()
	return out.Bytes(), err
}
