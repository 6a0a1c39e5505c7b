package verbs

import (
	"fmt"
	"strings"
	"testing"
	"unicode"

	"toolcount/cmd/internal/diag"
)

func builtinRule(tb testing.TB) *Rule {
	tb.Helper()
	var diags diag.List
	rule := Load(nil, "", &diags)
	for _, diagnostic := range diags.Sorted() {
		tb.Error(diagnostic)
	}
	return rule
}

// tell spells a verdict as "read: get in name", "delete: remove in name" or "unsure".
func tell(v Verdict) string {
	class := "write"
	switch {
	case v == Verdict{}:
		return "unsure"
	case v.Reads:
		class = "read"
	case v.Deletes:
		class = "delete"
	}
	return fmt.Sprintf("%s: %s in %s", class, v.Word, map[Evidence]string{Name: "name", Description: "description", Title: "title"}[v.Evidence])
}

func judge(rule *Rule, name, description string) Verdict {
	return rule.Judge([]Tool{{Name: name, Description: description}})[0]
}

type example struct{ name, description, want string }

var examples = map[string][]example{
	"any naming style": {
		{"get_recipe", "", "read: get in name"},
		{"acme-get-recipe", "", "read: get in name"},
		{"getRecipe", "", "read: get in name"},
		{"GET_RECIPE", "", "read: get in name"},
		{"AcmeAPIGetRecipe", "", "read: get in name"},
		{"acme.recipes/list", "", "read: list in name"},
		{"s3ListBuckets2", "", "read: list in name"},
		{"shortURLs", "", "unsure"},
		{"look_up_recipe", "", "read: lookup in name"},
		{"checkOutBook", "", "write: checkout in name"},
		{"budget_settings", "", "unsure"},
	},
	"the first verb decides": {
		{"create_list", "", "write: create in name"},
		{"set_search_paths", "", "write: set in name"},
		{"recipe-rename", "", "write: rename in name"},
		{"add_recipe_to_list", "Shows a recipe in one more list", "write: add in name"},
		{"get_status_update", "", "read: get in name"},
		{"updates_list", "", "read: list in name"},
	},
	"joined verbs": {
		{"get_or_create_shelf", "", "write: create in name"},
		{"searchAndReplace", "Searches a text", "write: replace in name"},
		{"find_recipe_and_send", "", "write: send in name"},
		{"fetch_and_store", "", "write: store in name"},
		{"get_branch_and_tag", "", "read: get in name"},
		{"search_or_list", "", "read: search in name"},
	},
	"deletes": {
		{"recipe-delete", "", "delete: delete in name"},
		{"bulkRemoveRecipes", "", "delete: remove in name"},
		{"create_or_delete", "", "delete: create in name"},
		{"drop_table", "", "delete: drop in name"},
		{"trash_recipe", "Moves a recipe to the bin", "delete: trash in name"},
		{"get_deleted_items", "", "read: get in name"},
		{"create_delete_marker", "", "write: create in name"},
		{"list_trash", "", "read: list in name"},
		{"trash_restore", "", "write: restore in name"},
		{"tidy", "Deletes old drafts", "delete: delete in description"},
		{"hdel", "Delete a field from a hash", "delete: delete in description"},
		{"hset", "Set a field of a hash, or delete it", "write: set in description"},
		{"mouse", "Drops a file on an element", "write: drop in description"},
	},
	"a word that may be a noun": {
		{"shopping_list_delete", "", "delete: delete in name"},
		{"list_delete_markers", "", "read: list in name"},
		{"list_add_item", "Adds an item to a list", "write: add in name"},
		{"list_merge_requests", "Generates an index", "read: list in name"},
		{"list_archive", "Archives a list", "write: archive in name"},
		{"pull_request_read", "", "read: read in name"},
		{"comment_list", "Lists comments", "read: list in name"},
		{"comment_list", "", "unsure"},
		{"flag_as_read", "", "write: flag in name"},
		{"request_photo_upload", "", "write: upload in name"},
	},
	"a word with two senses": {
		{"verify_address", "", "read: verify in name"},
		{"verify_address", "Sends a code to the address", "write: send in description"},
		{"merge_recipes", "Folds two into one", "write: merge in name"},
		{"commit_log", "Shows past commits", "read: show in description"},
		{"share_recipe", "Gives a friend access", "write: share in name"},
		{"build_status", "Checks a build", "read: check in description"},
		{"commit_status", "", "unsure"},
		{"process_host", "", "unsure"},
		{"resolve_diff_thread", "", "unsure"},
		{"resolve_host", "Looks up an address", "read: lookup in description"},
	},
	"the description's first verb": {
		{"pantry", "Retrieves what is in stock", "read: retrieve in description"},
		{"pantry", "[Beta] Use this tool to find food.", "read: find in description"},
		{"pantry", "Call this when you need to count jars", "read: count in description"},
		{"pantry", "A tool for getting jars", "read: get in description"},
		{"pantry", "Details of the stock", "read: detail in description"},
		{"pantry", "Usage: adds jars", "write: add in description"},
		{"pantry", "Lists jars, adds jars", "write: add in description"},
		{"pantry", "Marinates the tofu. Returns its weight.", "unsure"},
		{"pantry", "Jars. See list_shelves.", "unsure"},
		{"pantry", "Does not list jars", "unsure"},
	},
	"a light verb": {
		{"pantry", "Runs a search over jars", "read: search in description"},
		{"generate_report", "Generates a sales report", "read: report in description"},
		{"pantry", "Performs a schema migration", "write: perform in description"},
		{"run_script", "Runs a script and returns its output", "write: run in name"},
	},
	"a bare noun": {
		{"oven_status", "", "read: status in name"},
		{"ovenDetails", "", "read: detail in name"},
		{"oven_status", "Sets the oven's state", "write: set in description"},
		{"oven", "", "unsure"},
		{"", "", "unsure"},
	},
	"a side effect": {
		{"get_letter", "Reads a letter and marks it as seen", "unsure"},
		{"get_letter", "Reads a letter. Also writes a copy.", "unsure"},
		{"get_letter", "Reads a letter. Then update the address.", "read: get in name"},
		{"get_letter", "Reads a letter. Never deletes it.", "read: get in name"},
		{"get_shift", "Get the start and stop times", "read: get in name"},
	},
	"a query": {
		{"query_recipes", "Query one recipe in the book you name", "read: query in name"},
		{"query", "Runs a SQL query", "unsure"},
		{"sql_query", "", "unsure"},
		{"query", "Runs a SQL query. Read-only.", "read: query in name"},
		{"query_recipes", "Reads matching database rows", "read: query in name"},
		{"execute_sql", "Executes a statement", "write: execute in name"},
		{"execute_sql", "Gets or changes rows", "write: execute in name"},
		{"execute_sql", "Gets rows", "unsure"},
	},
	"a saved file": {
		{"export_menu", "Exports the menu to a PDF file", "write: export in name"},
		{"download_photo", "Downloads a photo. An older copy is overwritten.", "write: download in name"},
		{"fetch_page", "Fetches a page and saves to disk", "write: save in description"},
		{"download_photo", "Downloads a photo. Nothing is saved.", "read: download in name"},
		{"export_menu", "Exports the menu as text", "read: export in name"},
		{"list_files", "Lists a local folder", "read: list in name"},
		{"download_photo", "Gives a link to a photo file", "read: download in name"},
	},
	"a computation": {
		{"convert_units", "Converts cups to grams", "read: convert in name"},
		{"convert_lead", "Converts a lead", "write: convert in name"},
		{"convert_photo", "Converts a photo. The result is saved.", "write: convert in name"},
		{"resolve_host", "", "read: resolve in name"},
		{"resolve_comment", "", "unsure"},
		{"evaluate", "Evaluates JavaScript", "write: evaluate in name"},
		{"estimate_cost", "Produces a figure", "read: estimate in name"},
		{"grams", "Converts cups to grams", "read: convert in description"},
		{"build_shop_url", "", "read: url in name"},
		{"generate_command", "", "read: command in name"},
		{"run_command", "", "write: run in name"},
		{"run_snippet", "Runs a code snippet", "write: run in name"},
		{"order_delete_preview", "Previews a deletion", "read: preview in name"},
		{"image_delete_preview", "Deletes a preview", "delete: delete in name"},
		{"oven_start_time", "Gets the time", "read: get in description"},
		{"acme_add_jar_to_list", "Shows a jar in one more list", "write: add in name"},
		{"acme_remove_jar_from_list", "Takes a jar off a list", "delete: remove in name"},
		{"oven_manage", "Gets the heat. Can also set it.", "write: manage in name"},
	},
	"a promise": {
		{"merge_menus", "Merges two menus. Read-only.", "read: readonly in description"},
		{"merge_menus", "Merges two menus; has no side effects.", "read: readonly in description"},
		{"merge_menus", "Merges two menus. Doesn't change anything.", "read: readonly in description"},
		{"merge_menus", "Merges two menus. Does not change the first one.", "write: merge in name"},
		{"merge_menus", "Merges two menus. Not read-only.", "write: merge in name"},
		{"merge_menus", "Merges two menus. Disabled in read-only mode.", "write: merge in name"},
		{"execute_sql", "Executes SQL. For read-only work, see query.", "write: execute in name"},
		{"merge_menus", "Merges two menus. dry_run: change nothing, no writes", "write: merge in name"},
		{"merge_menus", "Merges two menus. isDryRun: change nothing, no writes", "write: merge in name"},
		{"merge_menus", "Merges two menus. DRYRUN: change nothing, no writes", "write: merge in name"},
		{"merge_menus", "Dry run of a merge; has no side effects.", "read: readonly in description"},
		{"merge_menus", "Merges two Foundry menus; has no side effects.", "read: readonly in description"},
		{"delete_menu", "Read-only.", "delete: delete in name"},
		{"menu_update", "Read-only.", "write: update in name"},
		{"get_letter", "Gets a letter. This is not read-only.", "write: readonly in description"},
		{"get_stamp", "Gets a stamp. Not Read-Only.", "write: readonly in description"},
		{"get_seal", "Gets a seal. This is not read only.", "write: readonly in description"},
		{"get_quill", "Gets a quill. This is not readonly.", "write: readonly in description"},
	},
	"a noun phrase": {
		{"largest_jars", "", "read: largest in name"},
		{"flour", "Current price per sack", "read: current in description"},
		{"chain", "Latest block and its size", "read: latest in description"},
		{"swap_quote", "Best price across markets", "read: quote in name"},
		{"trade_history", "Your past trades", "read: history in name"},
		{"rate_movie", "", "write: rate in name"},
		{"exchange_rate", "", "read: rate in name"},
		{"bump_price", "", "write: bump in name"},
		{"double_price", "Doubles the price", "unsure"},
	},
	"a drop on a screen": {
		{"browser_drop", "", "write: drop in name"},
		{"drop_file", "Drops a file on an element", "write: drop in name"},
		{"browser_delete_cookie", "", "delete: delete in name"},
	},
	"a huge text": {
		{"pantry", "Lists " + strings.Repeat("jars ", 1<<20), "read: list in description"},
		{strings.Repeat("_", maxText-3) + "getaway", "", "unsure"},
	},
}

func TestJudge(t *testing.T) {
	rule := builtinRule(t)
	for subject, examples := range examples {
		t.Run(subject, func(t *testing.T) {
			for _, e := range examples {
				if got := tell(judge(rule, e.name, e.description)); got != e.want {
					t.Errorf("Judge(%.40q, %.60q) = %s, want %s", e.name, e.description, got, e.want)
				}
			}
		})
	}
}

func TestJudgeList(t *testing.T) {
	rule := builtinRule(t)
	for names, want := range map[string]string{
		"launch_get_flag launch_list_flags launch_delete_flag launch_flag_x": "read: get, read: list, delete: delete, write: flag",
		"acme_fetch_get_jar acme_fetch_add_jar acme_fetch_jar whoami":        "read: get, write: add, read: fetch, read: whoami",
		"create_list create_view create_search":                              "write: create, write: create, write: create",
		"get_jar get_build_log get_commit get_or_create_lid":                 "read: get, read: get, read: get, write: create",
		"launch_get_flag launch_list_flags get_jar add_jar":                  "write: launch, write: launch, read: get, write: add",
	} {
		var tools []Tool
		for name := range strings.FieldsSeq(names) {
			tools = append(tools, Tool{Name: name})
		}
		var got []string
		for _, verdict := range rule.Judge(tools) {
			got = append(got, strings.TrimSuffix(tell(verdict), " in name"))
		}
		if strings.Join(got, ", ") != want {
			t.Errorf("%s gives %q, want %s", names, got, want)
		}
	}
}

func TestTitleAndRecordedDeletion(t *testing.T) {
	rule := builtinRule(t)
	for tool, want := range map[Tool]string{
		{Name: "pantry", Title: "List jars"}:                                 "read: list in title",
		{Name: "pantry", Title: "Add a jar"}:                                 "write: add in title",
		{Name: "add_jar", Title: "List jars"}:                                "write: add in name",
		{Name: "merge_jars", Title: "Merge jars (read-only)", Deletes: true}: "write: merge in name",
		{Name: "query", Title: "Find rows", Description: "Runs a SQL query"}: "unsure",
		{Name: "format_jar", Deletes: true}:                                  "write: format in name",
	} {
		if got := tell(rule.Judge([]Tool{tool})[0]); got != want {
			t.Errorf("%+v gives %s, want %s", tool, got, want)
		}
	}
}

func FuzzJudge(f *testing.F) {
	rule := builtinRule(f)
	for _, examples := range examples {
		for _, e := range examples {
			f.Add(clip(e.name), clip(e.description))
		}
	}
	f.Add("Größe\xffÄndern", "检索 — \xff.")
	f.Fuzz(func(t *testing.T, name, description string) {
		var letters strings.Builder
		for spelling, rest := cutNameWord(name); spelling != ""; spelling, rest = cutNameWord(rest) {
			letters.WriteString(spelling)
		}
		if want := strings.Join(strings.FieldsFunc(name, func(c rune) bool { return !unicode.IsLetter(c) }), ""); letters.String() != want {
			t.Errorf("the words of %q spell %q, want %q", name, letters.String(), want)
		}

		v := judge(rule, name, description)
		if v.Evidence == None && v != (Verdict{}) || v.Evidence != None && !rule.forms[v.Word].isBare(reading|writing|sign) ||
			v.Deletes && (v.Reads || v.Evidence == None) {
			t.Errorf("contradictory verdict %+v", v)
		}
		unreviewed := rule.judgeVerbs(text{name: rule.nameWords(nil, clip(name)), description: clip(description)})
		if v.Evidence == None && unreviewed.Evidence != None {
			t.Errorf("the review makes %+v unsure", unreviewed)
		}
		if v := judge(rule, "delete_item_"+name, description); !v.Deletes {
			t.Errorf("a name that starts with delete gives %+v", v)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	rule := builtinRule(b)
	for _, e := range []struct{ kind, name, description string }{
		{"write", "create_task_17", "Create one task in the note you name"},
		{"read", "get_task_17", "Get one task in the note you name"},
		{"query", "query_task_17", "Query one task in the note you name"},
		{"huge", "pantry", "Lists " + strings.Repeat("jars ", 1<<20)},
	} {
		b.Run(e.kind, func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				judge(rule, e.name, e.description)
			}
		})
	}
}
