package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// tuneCollector trades memory for build time; docs/speed.md has the figures.
// The first garbage collection waits until the heap has about 32 MB.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(800)
	afterCollection(paceCollector)
}

// paceCollector lets the heap grow by 128 MiB until the next collection, but by at least half and at most 3.5-fold.
// A collection takes time by the memory that holds pointers, so much of that makes it wait longer.
func paceCollector() {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/scan/heap:bytes"}}
	metrics.Read(samples)
	live, withPointers := samples[0].Value.Uint64(), samples[1].Value.Uint64()
	spare := max(128<<20, withPointers*3/2)
	debug.SetGCPercent(int(min(max(100*spare/(live+1), 50), 250)))
	afterCollection(paceCollector)
}

// afterCollection makes a dummy object, which the next collection frees.
func afterCollection(do func()) {
	runtime.AddCleanup(new([64]byte), func(do func()) { do() }, do)
}
