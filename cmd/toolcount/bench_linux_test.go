package main

import (
	"os/exec"
	"path/filepath"
	"syscall"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// BenchmarkYearOfHistory publishes 100 servers of 40 tools with a year of weekly definitions.
// It runs the compiled program, so that the peak of resident memory is that of a real build.
func BenchmarkYearOfHistory(b *testing.B) {
	run := func(name string, args ...string) *syscall.Rusage {
		command := exec.CommandContext(b.Context(), name, args...)
		if output, err := command.CombinedOutput(); err != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		return command.ProcessState.SysUsage().(*syscall.Rusage)
	}
	program := filepath.Join(b.TempDir(), "toolcount")
	run("go", "build", "-o", program, ".")
	p := sitetest.Release(b)
	p.AddWatched(100, 52)
	var peak float64 // KiB
	for b.Loop() {
		peak = max(peak, float64(run(program, "build", "-root", p.Root).Maxrss))
	}
	b.ReportMetric(peak/1024, "peak-MiB")
}
