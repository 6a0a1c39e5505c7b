package download

import (
	"path"
	"slices"
	"strings"

	"toolcount/cmd/internal/project/settings"
	"toolcount/cmd/internal/tally"
)

// descriptor is a Frictionless Data Package, version 1.
type descriptor struct {
	Profile      string     `json:"profile"`
	Name         string     `json:"name"`
	Title        string     `json:"title"`
	Description  string     `json:"description"`
	Homepage     string     `json:"homepage,omitempty"`
	Licenses     []link     `json:"licenses,omitempty"`
	Contributors []link     `json:"contributors,omitempty"`
	Sources      []link     `json:"sources,omitempty"`
	Resources    []resource `json:"resources"`
}

type link struct {
	Title string `json:"title"`
	Path  string `json:"path,omitempty"`
}

type resource struct {
	Profile     string `json:"profile"`
	Name        string `json:"name"`
	Path        string `json:"path"`
	Description string `json:"description"`
	Format      string `json:"format"`
	MediaType   string `json:"mediatype"`
	Encoding    string `json:"encoding"`
	Schema      schema `json:"schema,omitzero"`
}

type schema struct {
	Fields []field `json:"fields"`
}

type field struct {
	Name        string      `json:"name"`
	Type        string      `json:"type"`
	Description string      `json:"description"`
	Constraints constraints `json:"constraints,omitzero"`
}

type constraints struct {
	Enum []string `json:"enum"`
}

// Package is the text of datapackage.json.
func Package(report *tally.Report, s *settings.Settings, title string) ([]byte, error) {
	plainJSON := func(name, file, description string) resource {
		return resource{"data-resource", name, path.Base(file), description, "json", "application/json", "utf-8", schema{}}
	}
	tabular := func(name, file, description string, fields schema) resource {
		description += " A text that begins with =, +, - or @ has an apostrophe before it, " +
			"so that spreadsheets keep it as text."
		return resource{"tabular-data-resource", name, path.Base(file), description, "csv", "text/csv", "utf-8", fields}
	}
	d := descriptor{
		Profile: "data-package", Name: "mcp-tools", Title: title, Homepage: s.BaseURL,
		Description: "One row for each tool, unlisted ones included. " +
			"The rows with counted = true add up to the report's totals.",
		Sources: sources(report),
		Resources: []resource{
			tabular("tools", CSVPath, "Every tool.", columns.schema()),
			plainJSON("tools-json", JSONPath,
				"The rows of tools.csv as an array of objects, with exact texts and without the empty fields. "+
					"These are left out where they are false: "+strings.Join(rareFlags, ", ")+"."),
			plainJSON("summary", SummaryPath, "The totals of the counted servers, and of each server."),
			tabular("tools-history", HistoryPath,
				"Every tool of the lists of other days, earlier and later. None is part of the totals.",
				historyColumns.schema()),
			tabular("unlisted-tools", UnlistedPath,
				"The hints of each list's unlisted tools. Add them to those of its named tools.", unlistedColumns.schema()),
			tabular("quoted-facts", FactsPath, "The numbers that are quoted from a source or measured, and not counted.",
				factColumns.schema()),
		},
	}
	// The standard requires a licence's address or its identifier, and the name in the settings is free text.
	if s.LicenceURL != "" {
		d.Licenses = []link{{s.Licence, s.LicenceURL}}
	}
	if s.Publisher != "" {
		d.Contributors = []link{{Title: s.Publisher}}
	}
	return indented(d)
}

func sources(report *tally.Report) []link {
	var links []link
	for _, server := range byID(report) {
		for _, source := range server.Sources {
			links = append(links, link{server.Name + ": " + source.Title, source.URL})
		}
	}
	return slices.Compact(links)
}
