// Package sitetest is for tests: it returns a copy of a frozen project in a
// temporary folder, to edit and to run commands on as an editor would.
package sitetest

import (
	"bytes"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/cli/build"
	"toolcount/cmd/internal/diag"
	"toolcount/cmd/internal/project"
)

// Project is a project's folder.
type Project struct {
	Root string
	t    testing.TB
}

func (p *Project) must(err error) {
	p.t.Helper()
	if err != nil {
		p.t.Fatal(err)
	}
}

// Path is the place on disk of a file of the project.
func (p *Project) Path(name string) string { return filepath.Join(p.Root, filepath.FromSlash(name)) }

// Read returns a file's text.
func (p *Project) Read(name string) string {
	p.t.Helper()
	text, err := os.ReadFile(p.Path(name))
	p.must(err)
	return string(text)
}

// Write makes a file, with its folders.
func (p *Project) Write(name, text string) {
	p.t.Helper()
	p.must(os.MkdirAll(filepath.Dir(p.Path(name)), 0o777))
	p.must(os.WriteFile(p.Path(name), []byte(text), 0o666))
}

// Append adds text to the end of a file.
func (p *Project) Append(name, text string) {
	p.t.Helper()
	p.Write(name, p.Read(name)+text)
}

// Replace changes the first occurrence of a text, which must be there.
func (p *Project) Replace(name, old, replacement string) {
	p.t.Helper()
	text := p.Read(name)
	if !strings.Contains(text, old) {
		p.t.Fatalf("%s has no %q", name, old)
	}
	p.Write(name, strings.Replace(text, old, replacement, 1))
}

// Remove deletes files and folders, given as a pattern that must match.
func (p *Project) Remove(pattern string) {
	p.t.Helper()
	matches, _ := filepath.Glob(p.Path(pattern))
	if len(matches) == 0 {
		p.t.Fatalf("nothing matches %s", pattern)
	}
	for _, match := range matches {
		p.must(os.RemoveAll(match))
	}
}

// Files returns the texts of all files in a folder, by their names within it.
func (p *Project) Files(folder string) map[string]string {
	p.t.Helper()
	files := map[string]string{}
	p.must(fs.WalkDir(os.DirFS(p.Path(folder)), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = p.Read(folder + "/" + name)
		}
		return err
	}))
	return files
}

// Result is what a command did.
type Result struct {
	Status         int
	Stdout, Stderr string
}

// Run runs a command with -root set to the project.
func (p *Project) Run(command cli.Command, args ...string) Result {
	var stdout, stderr bytes.Buffer
	call := cli.Call{Stdin: strings.NewReader(""), Stdout: &stdout, Stderr: &stderr}
	status := command.Execute(p.t.Context(), "toolcount "+command.Name, append([]string{"-root", p.Root}, args...), call)
	return Result{status, stdout.String(), stderr.String()}
}

// Build publishes the project to its site folder, which must succeed.
func (p *Project) Build(args ...string) Result {
	p.t.Helper()
	result := p.Run(build.Command(nil), args...)
	if result.Status != cli.Done {
		p.t.Fatalf("the build failed:\n%s", result.Stderr)
	}
	return result
}

// AcceptTranslations records every translation as current.
func (p *Project) AcceptTranslations() {
	p.t.Helper()
	var ignored diag.List // the build reports what is wrong
	for _, language := range project.Parse(os.DirFS(p.Root), &ignored).Languages[1:] {
		all := map[string]bool{}
		for _, name := range language.SectionNames() {
			all[name] = true
		}
		lock, err := language.Accept(all, &ignored)
		p.must(err)
		p.Write(language.Lock.Path, string(lock))
	}
}

// Skip ends a test that needs a program which this machine lacks. In CI, which installs them all, that is a failure.
func Skip(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatal(reason)
	}
	t.Skip(reason)
}

// Slow ends a test under -short. It is for those with a browser, a slow child process or a large project.
func Slow(t testing.TB) {
	t.Helper()
	if testing.Short() {
		t.Skip("too slow for -short")
	}
}
