// Package parallel spreads a loop over the processors, and shares results between them.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work for each i from 0 up to n, starting them in order, and waits for all.
func For(n int, work func(i int)) {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, runtime.GOMAXPROCS(0)) {
		workers.Go(func() {
			for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
				work(i)
			}
		})
	}
	workers.Wait()
}

// Collect converts items in parallel, and gives the results that convert keeps, in the items' order.
func Collect[In, Out any](items []In, convert func(In) (result Out, keep bool)) []Out {
	results, keep := make([]Out, len(items)), make([]bool, len(items))
	For(len(items), func(i int) { results[i], keep[i] = convert(items[i]) })
	kept := results[:0]
	for i, result := range results {
		if keep[i] {
			kept = append(kept, result)
		}
	}
	return kept
}
