package cli

import (
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

// Messages name a command as "toolcount COMMAND". Pasteable turns that into what this user has to type.
var commandPattern = regexp.MustCompile(
	`\btoolcount (allow|archive|build|check|classify|diff|help|import|init|labels|promote|review|serve|translations|-version)\b`)

// GoRun is how toolcount is started from its source.
const GoRun = "go run ./cmd/toolcount"

// invocation is how this process was started.
var invocation = struct {
	program string
	flags   *flag.FlagSet // of the running command
}{program: "toolcount"}

// SetProgram sets the words that start toolcount in the user's shell. Call it before anything is printed.
func SetProgram(words string) { invocation.program = words }

// Pasteable rewrites the commands in a message, so that they start the user's program on the user's project.
func Pasteable(message string) string {
	return commandPattern.ReplaceAllStringFunc(message, func(match string) string {
		command := strings.TrimPrefix(match, "toolcount ")
		if root := givenRoot(); root != "" && command != "init" && command != "help" {
			command += " -root " + shellWord(root)
		}
		return invocation.program + " " + command
	})
}

func givenRoot() string {
	if invocation.flags == nil || invocation.flags.Lookup("root") == nil {
		return ""
	}
	return invocation.flags.Lookup("root").Value.String()
}

// goRunFolder matches where "go run" keeps a program: in its work folder, or in its cache.
var goRunFolder = regexp.MustCompile(`/(go-build\d+/b\d+/exe|[0-9a-f]{64}-d)$`)

// StartedAs returns the words that started this process.
func StartedAs() string {
	self, _ := os.Executable() // empty if unknown
	if goRunFolder.MatchString(filepath.ToSlash(filepath.Dir(self))) {
		return GoRun
	}
	if onPath, err := exec.LookPath("toolcount"); err == nil && sameFile(onPath, self) {
		return "toolcount"
	}
	return shellWord(os.Args[0])
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}

var plainWord = regexp.MustCompile(`^[\pL\pN_./:@+-]+$`)

func shellWord(word string) string {
	if word = filepath.ToSlash(word); plainWord.MatchString(word) {
		return word
	}
	return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
}
