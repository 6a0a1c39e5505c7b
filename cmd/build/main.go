// Command build checks the report and publishes it to site/.
package main

import (
	"os"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/build"
)

func main() {
	cli.SetProgram(cli.GoRun)
	os.Exit(build.Command(nil).Main("go run ./cmd/build", os.Args[1:]))
}
