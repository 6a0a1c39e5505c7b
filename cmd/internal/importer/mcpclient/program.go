package mcpclient

import (
	"context"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"toolcount/cmd/internal/inventory"
)

// Program is a Command as an app's configuration gives it. Unlike on a command
// line, all of its arguments and settings are taken for secrets.
type Program struct {
	Command Command
	// Env has NAME=value settings, which are added to the inherited environment.
	Env []string
	// Unset names the variables that are not inherited.
	Unset []string
	// Dir is the folder in which it starts, if not the current one.
	Dir string
	// Secrets are further values to hide, such as a variable that is part of an argument.
	Secrets []string
}

func (p Program) newTransport(ctx context.Context, _ *rawListRecorder) transport {
	process := newProcess(ctx, p.executable(), p.Command[1:])
	process.cmd.Dir = p.Dir
	inherited := slices.DeleteFunc(process.cmd.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(p.Unset, name)
	})
	process.cmd.Env = slices.Concat(inherited, p.Env)
	process.advice = `check its "command"`
	process.hidden.add(p.values()...)
	process.hidden.add(p.secrets()...)
	return process
}

// executable looks in the program's own PATH first, as the apps do.
func (p Program) executable() string {
	name := p.Command[0]
	for _, setting := range slices.Backward(p.Env) {
		if folders, isPath := strings.CutPrefix(setting, "PATH="); isPath && filepath.Base(name) == name {
			for _, folder := range filepath.SplitList(folders) {
				if found, err := exec.LookPath(filepath.Join(folder, name)); err == nil && filepath.IsAbs(found) {
					return found
				}
			}
		}
	}
	return name
}

var (
	flagName  = regexp.MustCompile(`^--?[a-z][a-z-]*$`)
	shortWord = regexp.MustCompile(`^[a-z]{0,7}$`)
)

// values are the arguments and settings, whole and in the parts that a server may echo.
func (p Program) values() []string {
	_, inCommand, _ := strings.Cut(p.Command[0], " ") // some people write the whole line there
	whole := slices.Concat(p.Command[1:], p.Secrets, []string{inCommand})
	for _, setting := range p.Env {
		_, value, _ := strings.Cut(setting, "=")
		whole = append(whole, value)
	}
	values := slices.Clone(whole)
	for _, value := range whole {
		for _, part := range strings.FieldsFunc(value, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'=,;&", r) }) {
			if !shortWord.MatchString(part) {
				values = append(values, part)
			}
		}
	}
	return slices.DeleteFunc(values, flagName.MatchString)
}

// secrets leave out words such as "server" and the package's name, which would be hidden in
// our own messages and the server's name. They are hidden only in what it prints.
func (p Program) secrets() secrets {
	found := slices.Concat(p.Command, p.Env).secrets()
	public := strings.Fields(publicPackage.FindString(strings.Join(p.Command, " ")))
	found.add(slices.DeleteFunc(p.values(), func(value string) bool {
		return slices.Contains(public, value) || shortWord.MatchString(value) && slices.Contains(p.Command, value)
	})...)
	return found
}

func (Program) source() inventory.Source { return Command{}.source() }
