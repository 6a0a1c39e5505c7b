package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// csvRows are the rows of a download, each by the names of its columns.
type csvRows []map[string]string

func readDownload(t *testing.T, p *sitetest.Project, name string) csvRows {
	t.Helper()
	lines, err := csv.NewReader(strings.NewReader(strings.TrimPrefix(p.Read("site/data/"+name), "\ufeff"))).ReadAll()
	if err != nil {
		t.Fatal(err)
	}
	var rows csvRows
	for _, line := range lines[1:] {
		row := map[string]string{}
		for i, column := range lines[0] {
			row[column] = line[i]
		}
		rows = append(rows, row)
	}
	return rows
}

// where keeps the rows whose cell is one of the values.
func (r csvRows) where(column string, values ...string) csvRows {
	return slices.DeleteFunc(slices.Clone(r), func(row map[string]string) bool { return !slices.Contains(values, row[column]) })
}

func (r csvRows) distinct(column string) []string {
	seen := map[string]bool{}
	for _, row := range r {
		seen[row[column]] = true
	}
	return slices.Sorted(maps.Keys(seen))
}

// recount is the figures as a reader works them out, by name.
type recount map[string]int

func percent(part, whole int) int { return (200*part + whole) / max(2*whole, 1) }

func median(values []int) int {
	sorted, n := slices.Sorted(slices.Values(values)), len(values)
	return (sorted[(n-1)/2] + sorted[n/2] + 1) / 2
}

// addTools counts tools. unlisted are rows of unlisted-tools.csv, of which it takes those of the tools' servers.
func (r recount) addTools(scope string, tools, unlisted csvRows) {
	named, nameless := tools.where("unlisted", "false"), tools.where("unlisted", "true")
	for name, rows := range map[string]csvRows{
		"tools": tools, "read": tools.where("access", "read"), "write": tools.where("access", "write"),
		"named": named, "named.write": named.where("access", "write"),
		"unlisted": nameless, "unlisted.read": nameless.where("access", "read"), "unlisted.write": nameless.where("access", "write"),
		"deletes": tools.where("deletes", "permanent", "trash", "unspecified"), "disputed": tools.where("disputed", "true"),
		"unsure": tools.where("basis", "unsure"), "decided": tools.where("basis", "editor"), "by_name.read": tools.where("access_by_name", "read"),
		"by_verbs": tools.where("basis", "name", "description", "unsure"),
		"declared": tools.where("readOnlyHint", "true", "false"), "allowed": tools.where("allowed", "true"),
		"disputed.read": tools.where("disputed", "true").where("access", "read"), "disputed.write": tools.where("disputed", "true").where("access", "write"),
		"disputed.read.declared": tools.where("access", "read").where("readOnlyHint", "true").where("disputed_by", "name", "name group"),
	} {
		r[scope+name] = len(rows)
	}
	for _, kind := range []string{"permanent", "trash", "unspecified"} {
		r[scope+"deletes."+kind] = len(tools.where("deletes", kind))
	}
	r[scope+"deletes.unchecked"] = len(tools.where("deletes_checked", "false"))
	for _, hint := range []string{"destructive", "idempotent", "open_world"} {
		sum, known := len(named.where(hint, "true")), len(named.where(hint, "")) == 0
		for _, row := range unlisted.where("server", tools.distinct("server")...) {
			n, err := strconv.Atoi(row[hint])
			sum, known = sum+n, known && err == nil
		}
		if known {
			r[scope+hint] = sum
		}
		if known && hint == "destructive" {
			r[scope+"destructive.declared"] = sum - len(named.where(hint, "true").where("destructiveHint", ""))
		}
	}
	for _, group := range named.distinct("group") {
		members, key := named.where("group", group), scope+"groups."+strings.ToLower(group)
		r[key], r[key+".disputed"] = len(members), len(members.where("disputed", "true"))
		r[key+".name_reads"] = len(members.where("access", "write").where("disputed_by", "name", "name hint", "name group", "name hint group"))
	}
	r.addShares(scope)
	r[scope+"by_name.read_share"] = percent(r[scope+"by_name.read"], len(tools))
}

func (r recount) addShares(scope string) {
	r[scope+"read_share"] = percent(r[scope+"read"], r[scope+"tools"])
	r[scope+"write_share"] = 100 - r[scope+"read_share"]
}

// addGroup needs the servers' own figures.
func (r recount) addGroup(scope string, tools, history, unlisted csvRows) (shares []int) {
	r.addTools(scope, tools, unlisted)
	r[scope+"servers"] = len(tools.distinct("server"))
	r[scope+"deletes.permanent.servers"] = len(tools.where("deletes", "permanent").distinct("server"))
	declaring := slices.Concat(tools.where("readOnlyHint", "true", "false"), tools.where("method", "annotations").where("unlisted", "true").where("access", "read"))
	r[scope+"declared.servers"] = len(declaring.distinct("server"))
	r[scope+"incomplete.servers"] = len(tools.where("incomplete", "true").distinct("server"))
	r[scope+"categories"] = len(slices.Compact(slices.Sorted(strings.FieldsSeq(strings.Join(tools.distinct("categories"), " ")))))
	later, laterUnchecked := 0, 0
	var sizes []int
	for _, id := range tools.distinct("server") {
		shares, sizes = append(shares, r[id+".read_share"]), append(sizes, r[id+".tools"])
		own, others := tools.where("server", id), history.where("server", id)
		if days := others.distinct("checked"); len(days) > 0 && slices.Max(days) > own[0]["checked"] {
			permanent := others.where("checked", slices.Max(days)).where("deletes", "permanent")
			later += len(permanent) - len(permanent.where("name", own.where("deletes", "permanent").distinct("name")...))
			unchecked := others.where("checked", slices.Max(days)).where("deletes_checked", "false")
			laterUnchecked += len(unchecked) - len(unchecked.where("name", own.where("deletes_checked", "true", "false").distinct("name")...))
		}
	}
	r[scope+"later.deletes.permanent"], r[scope+"later.deletes.unchecked"] = later, laterUnchecked
	if len(shares) > 0 {
		low, high := slices.Min(shares), slices.Max(shares)
		r[scope+"spread"], r[scope+"distance"] = high-low, max(high-50, 50-low)
		r[scope+"median.tools"], r[scope+"median.read_share"], r[scope+"median.write_share"] = median(sizes), median(shares), 100-median(shares)
	}
	return shares
}

// addGroupFact needs the servers' own facts.
func (r recount) addGroupFact(scope, fact string, tools csvRows) {
	var values []int
	sum := 0
	for _, id := range tools.distinct("server") {
		value, has := r[id+".facts."+fact]
		if !has {
			return
		}
		values, sum = append(values, value), sum+value
	}
	r[scope+"facts."+fact] = sum
	if len(values) > 0 {
		r[scope+"median.facts."+fact] = median(values)
	}
}

func (r recount) addDay(current, day, unlisted csvRows) {
	scope := day[0]["server"] + ".on." + day[0]["checked"] + "."
	r.addTools(scope, day, unlisted.where("checked", day[0]["checked"]))
	hinted := func(access, hint string) int {
		return len(current.where("access", access).where("name", day.where("readOnlyHint", hint).distinct("name")...))
	}
	r[scope+"confirms"], r[scope+"contradicts"] = hinted("read", "true")+hinted("write", "false"), hinted("read", "false")+hinted("write", "true")
}

func recountDownloads(t *testing.T, p *sitetest.Project) recount {
	tools, history, unlisted := readDownload(t, p, "tools.csv"), readDownload(t, p, "tools-history.csv"), readDownload(t, p, "unlisted-tools.csv")
	r, unlistedNow := recount{}, unlisted.where("current", "true")
	for _, id := range tools.distinct("server") {
		own, others := tools.where("server", id), history.where("server", id)
		r.addTools(id+".", own, unlistedNow)
		for _, day := range others.distinct("checked") {
			r.addDay(own, others.where("checked", day), unlisted.where("current", "false"))
		}
		r.addDay(own, own, unlistedNow)
	}
	counted := tools.where("counted", "true")
	r.addGroup("all.", tools, history, unlistedNow)
	r.addGroup("uncounted.", tools.where("counted", "false"), history, unlistedNow)
	r.addGroup("inferred.", counted.where("inferred", "true"), history, unlistedNow)
	shares := r.addGroup("total.", counted, history, unlistedNow)
	for scope, share := range map[string]int{"highest.": slices.Max(shares), "lowest.": slices.Min(shares)} {
		r[scope+"read_share"], r[scope+"write_share"] = share, 100-share
		r[scope+"servers"] = len(slices.DeleteFunc(slices.Clone(shares), func(other int) bool { return other != share }))
	}
	for _, row := range readDownload(t, p, "quoted-facts.csv") {
		value, _ := strconv.Atoi(row["value"]) // a bad cell shows as a wrong figure
		scope := cmp.Or(row["server"], "original")
		r[scope+".on."+row["date"]+".facts."+row["fact"]] = value
		if scope == "original" || len(tools.where("server", scope).where("checked", row["date"])) > 0 {
			r[scope+".facts."+row["fact"]] = value
		}
	}
	for _, fact := range readDownload(t, p, "quoted-facts.csv").distinct("fact") {
		r.addGroupFact("all.", fact, tools)
		r.addGroupFact("total.", fact, counted)
		r.addGroupFact("uncounted.", fact, tools.where("counted", "false"))
		r.addGroupFact("inferred.", fact, counted.where("inferred", "true"))
	}
	r["original.tools"], r["original.read"] = r["original.facts.tools"], r["original.facts.read"]
	r["original.write"] = r["original.tools"] - r["original.read"]
	r.addShares("original.")
	return r
}

func TestEveryCountCanBeReproducedFromTheDownloads(t *testing.T) {
	t.Parallel()
	number := regexp.MustCompile(`(?m)^(\S+) +(\d+%?|unknown)$`)
	hint := regexp.MustCompile(`\.(destructive|idempotent|open_world)$`)
	for name, project := range map[string]func(testing.TB) *sitetest.Project{"fixture": sitetest.Fixture, "release": sitetest.Release} {
		t.Run(name, func(t *testing.T) {
			p := project(t)
			p.Build()
			recounted, figures := recountDownloads(t, p), number.FindAllStringSubmatch(p.Run(checkCommand, "-figures").Stdout, -1)
			if len(figures) < 200 {
				t.Fatalf("only %d figures are listed", len(figures))
			}
			for _, figure := range figures {
				name, want, got := figure[1], strings.TrimSuffix(figure[2], "%"), "unknown"
				if n, found := recounted[name]; found {
					got = fmt.Sprint(n)
				}
				isFormula := strings.HasPrefix(name, "report.") // arithmetic on the other figures
				isChange := strings.Contains(name, ".changes.") // a count of entries in the history, not of rows
				if got != want && !isFormula && !isChange && (want != "unknown" || hint.MatchString(name)) {
					t.Errorf("%s is %s, but the downloads give %s", name, want, got)
				}
			}
		})
	}
}

func TestTheEditorsOwnSectionOnDownloadsGetsTheGuide(t *testing.T) {
	t.Parallel()
	p := englishOnly(t)
	p.Append("content/en/method.md", "\n## Our data {#downloads}\n\nTake it.\n\n## Thanks {#thanks}\n\nTo all.\n")
	p.Build("-strict")
	_, rest, _ := strings.Cut(p.Read("site/en/method.html"), `id="downloads"`)
	section, _, _ := strings.Cut(rest, `id="thanks"`)
	contains(t, section, "Our data", "Take it.", "tools-history.csv")
	lacks(t, rest, `id="downloads"`)
}
