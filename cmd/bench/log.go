//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"jarscan/cmd/internal/artifacts"
)

const logSize = 1e9

const (
	progressLine  = "24/05/01 10:00:00 INFO Executor: Finished task %d.0 in stage 3.0 (TID %[1]d). 2210 bytes result sent to driver\n"
	harmlessTrace = `24/05/01 10:00:01 WARN TransportChannelHandler: Exception in connection from node-7:41234
java.io.IOException: Connection reset by peer
	at sun.nio.ch.SocketDispatcher.read(SocketDispatcher.java:39)
	at io.netty.channel.nio.NioEventLoop.run(NioEventLoop.java:493)
`
	fatalTrace = `24/05/01 10:00:02 ERROR Executor: Exception in task 0.0 in stage 4.0 (TID 0)
java.lang.NoClassDefFoundError: text/Shout
	at feed.Loud.call(Loud.java:5)
`
)

func explainLongLog() (jarscan, peer command, err error) {
	const name = "job.log"
	dir, err := artifacts.Cached("long-log", func(dir string) error { return writeLog(filepath.Join(dir, name)) })
	log := filepath.Join(dir, name)
	return command{args: []string{"explain", log}, exit: 1}, command{args: []string{"grep", "-c", "Exception", log}}, err
}

func writeLog(path string) error {
	const linesPerTrace = 50
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	for task, size := 1, 0; size < logSize && err == nil; task++ {
		text := fmt.Sprintf(progressLine, task)
		if task%linesPerTrace == 0 {
			text += harmlessTrace
		}
		_, err = w.WriteString(text)
		size += len(text)
	}
	fmt.Fprint(w, fatalTrace)
	return errors.Join(w.Flush(), file.Close())
}
