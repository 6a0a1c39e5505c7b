package render

import (
	"encoding/json"
	"slices"

	"toolcount/cmd/internal/content"
	"toolcount/cmd/internal/render/download"
	"toolcount/cmd/internal/visible"
)

func (s *site) downloadJobs() []job {
	file := func(name string, content func() ([]byte, error)) job {
		return func(*renderer) error {
			data, err := content()
			if err != nil {
				return err
			}
			return s.writeFile(name, visible.Bytes(data))
		}
	}
	title := s.Languages[0].Texts[content.Article].Title
	return []job{
		file(download.JSONPath, func() ([]byte, error) { return download.ToolsJSON(s.Report) }),
		file(download.CSVPath, func() ([]byte, error) { return download.ToolsCSV(s.Report) }),
		file(download.HistoryPath, func() ([]byte, error) { return download.HistoryCSV(s.Report) }),
		file(download.UnlistedPath, func() ([]byte, error) { return download.UnlistedCSV(s.Report) }),
		file(download.FactsPath, func() ([]byte, error) { return download.FactsCSV(s.Report, s.Settings.Original) }),
		file(download.SummaryPath, func() ([]byte, error) { return download.Summarize(s.Report).JSON() }),
		file(download.PackagePath, func() ([]byte, error) { return download.Package(s.Report, s.Settings, title) }),
	}
}

// writeScript writes data as a script that sets a global, since a page on disk may not fetch JSON.
func (s *site) writeScript(name, global string, value any) error {
	data, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return s.writeFile(name, slices.Concat([]byte("window."+global+" = "), data, []byte(";\n")))
}
