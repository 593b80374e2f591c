//go:build unix

package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

const longLogSize = 1e9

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

func explainLongLog() ([]command, error) {
	log, err := logOfSize(longLogSize)
	return []command{explaining(log), grep("-c", "Exception", log)}, err
}

func explainLog(size int) (command, error) {
	log, err := logOfSize(size)
	return explaining(log), err
}

func explaining(log string) command { return jarscan("explain", log).expecting(1, "text.Shout") }

func logOfSize(size int) (string, error) {
	const name = "job.log"
	dir, err := cached("log", size, func(dir string) error { return writeLog(filepath.Join(dir, name), size) })
	return filepath.Join(dir, name), err
}

func writeLog(path string, size int) error {
	const linesPerTrace = 50
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	w := bufio.NewWriter(file)
	for task, written := 1, 0; written < size && err == nil; task++ {
		text := fmt.Sprintf(progressLine, task)
		if task%linesPerTrace == 0 {
			text += harmlessTrace
		}
		_, err = w.WriteString(text)
		written += len(text)
	}
	fmt.Fprint(w, fatalTrace)
	return errors.Join(w.Flush(), file.Close())
}
