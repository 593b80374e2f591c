package link

import (
	"sync"

	"jarscan/jarscan/jdk"
)

// readAheadAfter is how many classes a VM defines before it is worth reading ahead.
const readAheadAfter = 100

// readAhead inflates and type-checks, on another core, the classes that newly loaded ones refer
// to. It only warms caches, so it cannot change a result.
type readAhead struct {
	mutex   sync.Mutex
	changed sync.Cond
	pending []*Class // the newest is the likeliest to be used next
	stopped bool
}

// ReadAhead makes loading faster for as long as stop has not been called.
func (vm *VM) ReadAhead() (stop func()) {
	r := &readAhead{}
	r.changed.L = &r.mutex
	vm.ahead = r
	var done sync.WaitGroup
	done.Go(func() {
		seen := map[string]bool{}
		for class := r.take(); class != nil; class = r.take() {
			readReferences(class, vm.Java, seen)
		}
	})
	return func() {
		r.update(func() { r.stopped = true })
		done.Wait()
		vm.ahead = nil
	}
}

func (r *readAhead) update(change func()) {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	change()
	r.changed.Signal()
}

func (r *readAhead) take() *Class {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for len(r.pending) == 0 && !r.stopped {
		r.changed.Wait()
	}
	if r.stopped {
		return nil
	}
	class := r.pending[len(r.pending)-1]
	r.pending = r.pending[:len(r.pending)-1]
	return class
}

// expect says that a class is about to run.
func (vm *VM) expect(class *Class) {
	if r := vm.ahead; r != nil && len(vm.Classes) > readAheadAfter {
		r.update(func() { r.pending = append(r.pending, class) })
	}
}

func readReferences(class *Class, java *jdk.API, seen map[string]bool) {
	pool := &class.File.Pool
	release := java.Release
	for index := range pool.Len() {
		name := pool.ClassName(index)
		for name != "" && !seen[name] {
			seen[name] = true
			copies := class.Loader.Copies(name, release)
			if len(copies) == 0 {
				_, _ = java.Class(name) // whoever needs it will see the error
				break
			}
			file, err := copies[0].Source.Class(name, release)
			if err != nil {
				break
			}
			name = file.Super
			if file.Release() >= 6 && !copies[0].Platform {
				requirementsOf(file)
			}
		}
	}
}
