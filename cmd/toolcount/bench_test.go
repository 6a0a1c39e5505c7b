package main

import (
	"fmt"
	"testing"

	"toolcount/cmd/internal/cli"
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

// BenchmarkUpdate measures the weekly commands, whose time must grow in step with the number of servers.
func BenchmarkUpdate(b *testing.B) {
	const weeks = 5
	for _, name := range []string{"config", "all", "promote"} {
		for _, servers := range []int{10, 100} {
			b.Run(fmt.Sprintf("%s/servers=%d", name, servers), func(b *testing.B) {
				for b.Loop() {
					b.StopTimer()
					p := sitetest.Fixture(b)
					p.AddWatched(servers, weeks)
					config := entries{}
					for i := range servers {
						list := fmt.Sprintf("lists/watched-%d.json", i)
						p.Write(list, p.WeeklyList(i, weeks))
						script := handshake + `printf '{"jsonrpc":"2.0","id":2,"result":%s}\n' "$(cat "$0")"`
						config[fmt.Sprint("watched-", i)] = entries{"command": "sh", "args": []string{"-c", script, p.Path(list)}}
					}
					command, args := importCommand, []string{"-snapshot", configure(b, p, config)}
					switch name {
					case "all":
						args[1] = "-all=" + p.Path("lists")
					case "promote":
						command, args = promoteCommand, nil
					}
					b.StartTimer()
					succeeds(b, p.Run(command, args...))
				}
			})
		}
	}
}

// BenchmarkRefreshOne imports one server's list, among 100 servers with a year of weekly definitions.
func BenchmarkRefreshOne(b *testing.B) {
	p := sitetest.Fixture(b)
	p.AddWatched(100, 52)
	p.Write("list.json", p.WeeklyList(0, 52))
	for b.Loop() {
		succeeds(b, p.Run(importCommand, "-snapshot", "-dry-run", "watched-0", p.Path("list.json")))
	}
}

func succeeds(b *testing.B, result sitetest.Result) {
	b.Helper()
	if result.Status != cli.Done {
		b.Fatal(result.Stderr)
	}
}

// BenchmarkServe measures from saving a file of the released report to the new version being served.
func BenchmarkServe(b *testing.B) {
	for _, servers := range []int{0, 400} {
		b.Run(fmt.Sprint("servers=", servers), func(b *testing.B) {
			p := sitetest.Release(b)
			p.AddServers(servers, 68)
			_, built := serving(b, p)
			for b.Loop() {
				p.Append("data/servers/clickup.toml", "# saved\n")
				built()
			}
		})
	}
}
