// Command toolcount is the editor's tool: it checks, previews and publishes a
// report, and keeps its inventories and translations current.
package main

import (
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"slices"
	"strings"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/build"
	"toolcount/cmd/internal/diag"
)

var commands = []cli.Command{
	build.Command(shippedReport),
	checkCommand,
	serveCommand,
	archiveCommand,
	importCommand,
	promoteCommand,
	reviewCommand,
	classifyCommand,
	diffCommand,
	allowCommand,
	translationsCommand,
	labelsCommand,
	initCommand,
}

func main() {
	cli.SetProgram(cli.StartedAs())
	os.Exit(dispatch(os.Args[1:]))
}

func dispatch(args []string) int {
	if len(args) == 0 {
		overview(os.Stderr)
		return cli.WrongUsage
	}
	name, rest := args[0], args[1:]
	switch strings.TrimLeft(name, "-") {
	case "version", "v":
		fmt.Println("toolcount", version())
		return cli.Done
	case "help", "h":
		if len(rest) == 0 || rest[0] == "help" {
			overview(os.Stdout)
			return cli.Done
		}
		name, rest = rest[0], []string{"-help"}
	}
	if i := slices.IndexFunc(commands, func(c cli.Command) bool { return c.Name == name }); i >= 0 {
		return commands[i].Main(cli.Pasteable("toolcount "+name), rest)
	}
	var names []string
	for _, command := range commands {
		names = append(names, command.Name)
	}
	fix := diag.Suggest(name, names, cli.Pasteable(`see "toolcount help"`))
	fmt.Fprintf(os.Stderr, "toolcount: unknown command %q; %s\n", name, fix)
	return cli.WrongUsage
}

func overview(out io.Writer) {
	fmt.Fprint(out, "toolcount turns lists of MCP tools into a report whose figures are computed and checked.\n\n"+
		"Usage: toolcount COMMAND [flags]\n\n")
	for _, command := range commands {
		summary, _, _ := strings.Cut(command.Summary, "\n")
		fmt.Fprintf(out, "  %-13s %s\n", command.Name, summary)
	}
	fmt.Fprint(out, cli.Pasteable(`
"toolcount help COMMAND" shows a command's flags and an example; "toolcount -version" prints the version.
The exit status is 0 when done, 1 for an error in the input, 2 for wrong usage, and 3 if a change trips -fail-on.
`))
}

// version is what the go command stamped: a tag, or the commit.
func version() string {
	if info, stamped := debug.ReadBuildInfo(); stamped && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
