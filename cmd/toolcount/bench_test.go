package main

import (
	"fmt"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// BenchmarkBuild publishes the released report, with synthetic servers of 68 tools beside it, to an empty folder.
func BenchmarkBuild(b *testing.B) {
	for _, servers := range []int{0, 400, 2000} {
		b.Run(fmt.Sprint("servers=", servers), func(b *testing.B) {
			p := sitetest.Release(b)
			p.AddServers(servers, 68)
			b.ReportAllocs()
			for b.Loop() {
				p.Build("-strict")
				b.StopTimer()
				p.Remove("site")
				b.StartTimer()
			}
		})
	}
}

// BenchmarkServe measures from saving a file of the released report to the new version being served.
func BenchmarkServe(b *testing.B) {
	p := sitetest.Release(b)
	_, built := serving(b, p)
	for b.Loop() {
		p.Append("data/servers/clickup.toml", "# saved\n")
		built()
	}
}
