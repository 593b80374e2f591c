package cluster

import "syscall"

// endWithParent keeps a test that panics or times out from leaving daemons behind.
func endWithParent(signal syscall.Signal) *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: signal}
}
