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
func paceCollector() {
	const spare = 128 << 20 // bytes
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(int(min(max(100*spare/(live[0].Value.Uint64()+1), 50), 250)))
	afterCollection(paceCollector)
}

// afterCollection makes a dummy object, which the next collection frees.
func afterCollection(do func()) {
	runtime.AddCleanup(new([64]byte), func(do func()) { do() }, do)
}
