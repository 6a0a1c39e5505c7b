package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"io"
	"io/fs"
	"os"
	"text/tabwriter"

	"toolcount/cmd/internal/classify"
	"toolcount/cmd/internal/classify/verbs"
	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/inventory"
	"toolcount/cmd/internal/project"
	"toolcount/cmd/internal/tally"
	"toolcount/cmd/internal/textfile"
)

var classifyCommand = cli.Command{
	Name:  "classify",
	Usage: "[flags] (FILE | -url URL | -- COMMAND...)",
	Summary: "Sort any list of tools into read and write.\nIt needs no project, " +
		"but uses data/verbs.toml if there is one.\n" + fileHelp,
	Example: "tools.json\n-json -method verbs -- npx -y @modelcontextprotocol/server-memory@2026.8.31",
	Setup: func(flags *flag.FlagSet) cli.Run {
		o := &classifyOptions{root: cli.RootFlag(flags), source: listSourceFlags(flags)}
		flags.BoolVar(&o.asJSON, "json", false, "print JSON")
		flags.Func("method", "the `method`, verbs or annotations (default: annotations if the list has a readOnlyHint)",
			o.setMethod)
		return o.run
	},
}

type classifyOptions struct {
	root   *string
	source *listSource
	method inventory.Method
	asJSON bool
}

func (o *classifyOptions) setMethod(text string) error {
	if o.method = inventory.Method(text); o.method != inventory.ByVerbs && o.method != inventory.ByAnnotations {
		return fmt.Errorf("use %q or %q", inventory.ByVerbs, inventory.ByAnnotations)
	}
	return nil
}

func (o *classifyOptions) run(ctx context.Context, call cli.Call) error {
	root := cmp.Or(*o.root, ".")
	if _, err := os.Stat(root); err != nil {
		return fmt.Errorf("%s: there is no such folder; correct -root, or leave it out", root)
	}
	rule, err := loadRule(os.DirFS(root), call)
	if err != nil {
		return err
	}
	list, _, err := o.source.read(ctx, call, call.Args)
	if err != nil {
		return err
	}
	list.Method = cmp.Or(o.method, inventory.ByAnnotations.For(list.Tools))
	// The diagnostics are dropped: they ask for changes to an inventory, and there is none.
	counted := tally.NewServer(&inventory.Server{List: &list.List}, rule, &diag.List{}).List
	if o.asJSON {
		return printJSON(call.Stdout, classifiedTools(counted))
	}
	return printAccessTable(call.Stdout, counted)
}

// loadRule reads no more of a project than the name rule needs.
func loadRule(fsys fs.FS, call cli.Call) (*verbs.Rule, error) {
	var diags diag.List
	rule := project.LoadRule(fsys, textfile.List(fsys, ".", &diag.List{}).Folder("data"), &diags)
	return rule, call.Report(&diags, false)
}

type classifiedTool struct {
	Name   string           `json:"name"`
	Access inventory.Access `json:"access"`
	Basis  classify.Basis   `json:"basis"`
	Sure   bool             `json:"sure"`
}

func classifiedTools(counted *tally.List) []classifiedTool {
	tools := make([]classifiedTool, len(counted.Tools))
	for i, tool := range counted.Tools {
		tools[i] = classifiedTool{tool.Name, tool.Access, tool.Basis, tool.Sure()}
	}
	return tools
}

func printAccessTable(out io.Writer, counted *tally.List) error {
	table := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "TOOL\tACCESS\tBASIS")
	for _, tool := range counted.Tools {
		basis := string(tool.Basis)
		if tool.Word != "" {
			basis += fmt.Sprintf(" %q", tool.Word)
		}
		fmt.Fprintf(table, "%s\t%s\t%s\n", diag.Printable(tool.Name), tool.Access, basis)
	}
	fmt.Fprintf(table, "\n%s\n", totals(counted))
	return table.Flush()
}

func totals(counted *tally.List) string {
	count, noun := counted.Count, "tools"
	if count.Tools == 1 {
		noun = "tool"
	}
	text := fmt.Sprintf("%d %s, %d read (%s), %d write (%s), by %s",
		count.Tools, noun, count.Read, count.ReadShare(), count.Write, count.WriteShare(), counted.Method)
	if count.Of("unsure").N > 0 {
		text += fmt.Sprintf("; %d unsure, counted as write", count.Of("unsure").N)
	}
	return text
}
