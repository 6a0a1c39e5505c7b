package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector puts the first garbage collection off until the heap has about
// 36 MB, which a small report never needs. From then on, the heap may triple.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(900)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 200)
}
