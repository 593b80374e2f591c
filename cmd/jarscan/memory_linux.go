package main

import (
	"runtime/debug"
	"syscall"
)

// reservedByRuntime is the address space that Go's runtime takes beside the heap, with a margin.
const reservedByRuntime = 800 << 20

// fitAddressSpace makes the collector keep the heap within ulimit -v. That is enough for a static
// build. One that links glibc also needs 64 MiB of address space for each thread.
func fitAddressSpace() {
	var limit syscall.Rlimit
	if err := syscall.Getrlimit(syscall.RLIMIT_AS, &limit); err != nil || int64(limit.Cur) < 0 { // negative is unlimited
		return
	}
	debug.SetMemoryLimit(max(int64(limit.Cur)-reservedByRuntime, usualHeapFloor))
}
