package verbs

import "testing"

func TestOnlyAPlainNameIsEnoughToAllow(t *testing.T) {
	t.Parallel()
	rule, _ := extended("")
	for tool, want := range map[Tool]bool{
		{Name: "get_jar"}:                                     true,
		{Name: "acme.listJars"}:                               true,
		{Name: "jar_list"}:                                    true,
		{Name: "get_merge_request"}:                           true,
		{Name: "get_jars_and_lids"}:                           true,
		{Name: "get_or_list"}:                                 true,
		{Name: "get_or_create_jar"}:                           false,
		{Name: "get_and_clear"}:                               false,
		{Name: "get_and_ack"}:                                 false,
		{Name: "get_jar_and_merge"}:                           false,
		{Name: "find_and_replace"}:                            false,
		{Name: "find_replace"}:                                false,
		{Name: "get_upload_url"}:                              false,
		{Name: "shuffle_list"}:                                false,
		{Name: "nudge_to_list"}:                               false,
		{Name: "convert_jar_type"}:                            false,
		{Name: "load-sample-jars"}:                            false,
		{Name: "oven_status"}:                                 false,
		{Name: "show_notification"}:                           false,
		{Name: "jar_list", Description: "Lists the jars"}:     true,
		{Name: "empty_list", Description: "Empties the list"}: false,
		{Name: "get_link", Description: "Creates a link"}:     false,
		{Name: "pantry", Description: "Lists the jars"}:       false,
		{Name: "pantry", Title: "List jars"}:                  false,
	} {
		if got := rule.Judge([]Tool{tool})[0].PlainRead; got != want {
			t.Errorf("%+v: got %t, want %t", tool, got, want)
		}
	}
}

func TestAProjectsWordsAreTrustedOnlyIfItSaysSo(t *testing.T) {
	t.Parallel()
	rule, diags := extended("read = [\"taste\", \"sniff\", \"list\"]\nwrite = [\"fetch\"]\ntrusted = [\"sniff\"]")
	if diags != "" {
		t.Fatal(diags)
	}
	for name, want := range map[string]bool{"taste_soup": false, "sniff_soup": true, "list_soups": true, "fetch_soup": false} {
		if got := rule.Judge([]Tool{{Name: name}})[0].PlainRead; got != want {
			t.Errorf("%s: got %t, want %t", name, got, want)
		}
	}
}
