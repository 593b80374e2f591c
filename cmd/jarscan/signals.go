package main

import (
	"context"
	"os"
	"os/signal"
	"syscall"
	"time"
)

// holdSignals runs a function that writes files. A signal that would end the program cancels the
// context instead, and takes effect once write has cleaned up. At any other time it does so at once.
func holdSignals(ctx context.Context, write func(context.Context) error) error {
	received := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if !signal.Ignored(s) { // as under nohup
			signal.Notify(received, s)
		}
	}
	ctx, cancel := context.WithCancel(ctx)
	first := make(chan os.Signal)
	go func() {
		s := <-received
		cancel()
		first <- s
	}()
	err := write(ctx)
	signal.Stop(received)
	close(received)
	if s, ok := (<-first).(syscall.Signal); ok {
		return dieOf(s)
	}
	return err
}

// dieOf ends the program by a signal, since a shell stops its script only for a child that died so.
// Where that cannot be done, it returns the exit code that a shell would report.
func dieOf(s syscall.Signal) error {
	if self, err := os.FindProcess(os.Getpid()); err == nil && self.Signal(s) == nil {
		time.Sleep(time.Second) // another thread may get the signal
	}
	return status(128 + s)
}
