package script

import (
	"iter"

	"jarscan/classfile"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/link"
)

// A walk links methods of the tool and of Hadoop, each once. It takes a call for one of the method that it names.
type walk struct {
	*check
	// verifies has the class of each method verified too, which is slow.
	verifies bool
	vm       *link.VM
	seen     map[*link.Method]bool
	uses     map[*link.Class]map[*classfile.Member][]classfile.Use
}

func (k *check) newWalk(vm *link.VM) *walk {
	return &walk{check: k, vm: vm, seen: map[*link.Method]bool{}, uses: map[*link.Class]map[*classfile.Member][]classfile.Use{}}
}

// failuresNear yields the unguarded broken references of up to so many methods, the nearest to a start first. That may be nil.
func (w *walk) failuresNear(room int, start *link.Method) iter.Seq2[*link.Method, *link.Failure] {
	return func(yield func(*link.Method, *link.Failure) bool) {
		var queue []*link.Method
		add := func(method *link.Method) {
			if method != nil && !w.seen[method] && room > 0 && w.isToolOrHadoop(method.Class.Name) {
				w.seen[method] = true
				queue, room = append(queue, method), room-1
			}
		}
		add(start)
		for ; len(queue) > 0; queue = queue[1:] {
			method, class := queue[0], queue[0].Class
			add(class.DeclaredMethod("<clinit>", "()V"))
			if w.verifies && class.Link() != nil && !yield(method, class.Link()) {
				return
			}
			for _, use := range w.usesOf(method) {
				callee, failure := resolveMember(method, use)
				add(callee)
				if failure != nil && !engine.IsGuarded(w.vm, class.File, method.Member, use, failure.Throws) && !yield(method, failure) {
					return
				}
			}
		}
	}
}

func resolveMember(user *link.Method, use classfile.Use) (callee *link.Method, failure *link.Failure) {
	if use.Op.IsCall() {
		callee, _, failure = user.ResolveMethod(use.Op, int(use.Index))
	} else if use.Op.IsFieldAccess() {
		_, failure = user.ResolveField(use.Op, int(use.Index))
	}
	return callee, failure
}

func (w *walk) usesOf(method *link.Method) []classfile.Use {
	if w.uses[method.Class] == nil {
		uses := map[*classfile.Member][]classfile.Use{}
		method.Class.File.EachUse(func(member *classfile.Member, use classfile.Use) { uses[member] = append(uses[member], use) })
		w.uses[method.Class] = uses
	}
	return w.uses[method.Class][method.Member]
}
