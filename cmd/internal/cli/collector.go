package cli

import (
	"os"
	"runtime"
	"runtime/debug"
)

// tuneCollector trades memory for build time; docs/speed.md has the figures. The
// first garbage collection waits until the heap has about 28 MB. It frees the dummy
// object below, whose cleanup then lets the heap grow 3.5-fold between collections.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	debug.SetGCPercent(700)
	runtime.AddCleanup(new([64]byte), func(percent int) { debug.SetGCPercent(percent) }, 250)
}
