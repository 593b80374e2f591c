package jdkmodel

import (
	"jarscan/classfile"
	"jarscan/resolve/internal/interp"
)

const (
	completable      = "java/util/concurrent/CompletableFuture"
	scheduled        = "java/util/concurrent/ScheduledFuture"
	executionWrapper = "java/util/concurrent/ExecutionException"
)

// future is the Native of a Future: its work, which is run where its result is awaited,
// since that is where a failure surfaces. Work that nobody awaits has escaped, and is guessed at.
type future func(c *call) value

func newFuture(c *call, work future) value {
	c.Escape(c.Args...)
	return newObject(c, completable, work).Value()
}

// submit runs a task, and gives a future of some class. A failure reaches only the code that asks for the result.
func submit(c *call, class string, task interp.Model) value {
	c.Wrapping(executionWrapper, func() { c.Maybe(0.5, func() { c.Escape(task(c)) }) }) // that code may be out of sight
	return newObject(c, class, future(func(c *call) value {
		c.Maybe(interp.Likely, func() { c.Escape(task(c)) })
		return interp.Unknown
	})).Value()
}

func addTasks(t table) {
	const service = "java/util/concurrent/ExecutorService"
	t.add(service, "submit", func(c *call) value {
		class := classfile.ClassOf(resultType(c))
		if c.VM().JDK(class) == nil { // a library's executor has its own kind of future
			class = "java/util/concurrent/Future"
		}
		return submit(c, class, actionAt(c, 1))
	})
	t.add(service, "invokeAll", func(c *call) value {
		tasks, exact := elementsOf(c, c.Arg(1))
		futures := NewList(c)
		forEach(c, tasks, exact, func(task value) {
			run := func(c *call) value { return apply(c, "java/util/concurrent/Callable", "call", task) }
			addAll(c, futures.Object(), []value{submit(c, "java/util/concurrent/Future", run)}, true)
		})
		return futures
	})
	t.add("java/util/concurrent/ForkJoinPool java/util/concurrent/ForkJoinTask", "invoke fork", func(c *call) value {
		for _, descriptor := range []string{"()V", "()Ljava/lang/Object;"} {
			c.Maybe(interp.Likely, func() { c.Escape(c.CallMethod(c.Args[len(c.Args)-1], "compute", descriptor)) })
		}
		return interp.Unknown
	})
	t.add("java/util/concurrent/ThreadPoolExecutor", "<init> setRejectedExecutionHandler", mayCallBack)
	// A task for later may never come due, and the program outlives its failure.
	t.add("java/util/Timer", "schedule scheduleAtFixedRate", mayCallBack)
	t.add("java/util/concurrent/ScheduledExecutorService", "schedule", func(c *call) value {
		c.Escape(c.Args...)
		return newObject(c, scheduled, future(actionAt(c, 1))).Value()
	})
	t.add("java/util/concurrent/Future", "get", on(await))
	t.add("java/util/concurrent/ForkJoinTask", "join", on(await))
	addFutures(t)
}

func addFutures(t table) {
	for method, action := range map[string][2]string{"supplyAsync": {supplier, "get"}, "runAsync": {runnable, "run"}} {
		t.add(completable, method, func(c *call) value {
			task := c.Arg(0)
			return newFuture(c, func(c *call) value { return apply(c, action[0], action[1], task) })
		})
	}
	for method, action := range map[string][2]string{"thenApply thenApplyAsync": {function, "apply"}, "thenAccept thenAcceptAsync": {consumer, "accept"}} {
		t.add(completable, method, on(func(c *call, _ *interp.Object, before future) value {
			next := c.Arg(1)
			return newFuture(c, func(c *call) value { return apply(c, action[0], action[1], next, before(c)) })
		}))
	}
	t.add(completable, "exceptionally handle", func(c *call) value {
		before, known := interp.NativeOf[future](c.Arg(0))
		return newFuture(c, func(c *call) value {
			if known {
				c.Catching(func() { c.Escape(before(c)) })
			}
			return interp.Unknown
		})
	})
	// Whatever else is done with a future is taken to await it.
	t.add(completable, "*", on(await))
}

func await(c *call, _ *interp.Object, work future) value {
	wrapper := "java/util/concurrent/CompletionException"
	if c.Method.Name == "get" {
		wrapper = executionWrapper
	}
	c.Wrapping(wrapper, func() { c.Escape(work(c)) })
	return c.Proceed()
}
