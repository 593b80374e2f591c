//go:build !linux

package cluster

import "errors"

func isolateThread() error { return errors.ErrUnsupported }
