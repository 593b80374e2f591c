// Package parallel spreads a loop over the processors, and shares results between them.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Neighbouring items are often neighbours in a jar, so a worker takes a batch of them at a time.
// Its batches are many, so that all workers finish together.
const (
	batchesPerWorker = 256
	largestBatch     = 256
)

// For calls work for each i from 0 up to n, and waits for all.
func For(n int, work func(i int)) {
	if n == 1 {
		work(0)
		return
	}
	procs := runtime.GOMAXPROCS(0)
	batch := min(n/(procs*batchesPerWorker)+1, largestBatch)
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(n, procs) {
		workers.Go(func() {
			for end := 0; end < n; {
				end = int(next.Add(int64(batch)))
				for i := end - batch; i < min(end, n); i++ {
					work(i)
				}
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
