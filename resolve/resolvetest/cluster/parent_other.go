//go:build !linux

package cluster

import "syscall"

// endWithParent asks for nothing: only Linux can tie a process to its parent.
func endWithParent(syscall.Signal) *syscall.SysProcAttr { return nil }
