// Package parallel runs a function on the items of a list concurrently, with
// one goroutine for each core.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// Map returns the results in the list's order. It also starts the items in that order.
func Map[T, R any](items []T, work func(T) R) []R {
	return MapWith(items, func() func(T) R { return work })
}

// MapWith is Map for work that needs its own state. Each goroutine calls newWorker once.
func MapWith[T, R any](items []T, newWorker func() func(T) R) []R {
	results := make([]R, len(items))
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(runtime.GOMAXPROCS(0), len(items)) {
		workers.Go(func() {
			work := newWorker()
			for i := int(next.Add(1)) - 1; i < len(items); i = int(next.Add(1)) - 1 {
				results[i] = work(items[i])
			}
		})
	}
	workers.Wait()
	return results
}

// Each is Map for work that returns nothing.
func Each[T any](items []T, work func(T)) {
	Map(items, func(item T) struct{} {
		work(item)
		return struct{}{}
	})
}
