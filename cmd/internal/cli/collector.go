package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector puts the first garbage collection off until the heap has about
// 40 MB, which a small report never needs. From then on, the heap may triple.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(1000)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 200)
}
