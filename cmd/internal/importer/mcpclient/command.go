package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/inventory"
)

// Command is a program with its arguments that serves over stdio. It inherits the environment.
type Command []string

// gracePeriod is how long a server gets to exit after its input is closed, and again after a signal.
const gracePeriod = 500 * time.Millisecond

// process is a connection to a Command. The SDK's own transport would end the program but not its children.
type process struct {
	mcp.IOTransport
	cmd       *exec.Cmd
	terminate context.CancelFunc
	stdin     *inputPipe
	stdout    *messageFilter
	stderr    lastLines
	// hidden is redacted from what the program prints.
	hidden secrets
	// advice says what to do if it cannot start.
	advice string
}

func (c Command) newTransport(ctx context.Context, _ *rawListRecorder) transport {
	return newProcess(ctx, c[0], c[1:])
}

func newProcess(ctx context.Context, name string, args []string) *process {
	ctx, terminate := context.WithCancel(ctx)
	p := &process{cmd: exec.CommandContext(ctx, name, args...), terminate: terminate, advice: "check the command after --"}
	p.cmd.Stderr, p.cmd.WaitDelay = &p.stderr, gracePeriod
	return p
}

func (p *process) Connect(ctx context.Context) (mcp.Connection, error) {
	readEnd, writeEnd, inErr := os.Pipe()
	p.stdin, p.cmd.Stdin = &inputPipe{WriteCloser: writeEnd, readEnd: readEnd}, readEnd
	stdout, outErr := p.cmd.StdoutPipe()
	p.stdout = newMessageFilter(stdout)
	p.Reader, p.Writer = io.NopCloser(p.stdout), p.stdin
	err := errors.Join(inErr, outErr)
	if err == nil {
		err = startProcessGroup(p.cmd)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot start the server: %w; %s", err, p.advice)
	}
	return p.IOTransport.Connect(ctx)
}

// close ends the server as the specification asks: by closing its input, then by a signal, then by force.
func (p *process) close(failure error) error {
	defer p.terminate()
	defer p.stdin.readEnd.Close()
	_ = p.stdin.Close() // the SDK may have done so
	if p.cmd.Process == nil {
		return failure // it never started
	}
	defer time.AfterFunc(gracePeriod, p.terminate).Stop()
	_ = p.cmd.Wait() // the status is in ProcessState
	killProcessGroup(p.cmd)
	if failure == nil {
		return nil
	}
	if failure = explain(failure); errors.Is(failure, errStopped) && p.stdin.wasRead() {
		failure = errCrashed
	}
	if status := p.cmd.ProcessState.ExitCode(); status > 0 {
		failure = fmt.Errorf("%w (exit status %d)", failure, status)
	}
	if _, output := p.stdout.skipped(); output != "" {
		failure = fmt.Errorf("%w; it printed this, which is not valid JSON-RPC: %s", failure, p.hidden.redactMessage(output))
	}
	if output := p.stderr.String(); output != "" {
		failure = fmt.Errorf("%w; its last words: %s", failure, p.hidden.redactMessage(output))
	}
	return failure
}

// warnings do not quote the output, since a log may hold secrets that are not known here.
func (p *process) warnings() []string {
	switch lines, _ := p.stdout.skipped(); lines {
	case 0:
		return nil
	case 1:
		return []string{"the server printed a line that is no message on standard output; it was skipped"}
	default:
		return []string{fmt.Sprintf("the server printed %d lines that are no messages on standard output; they were skipped", lines)}
	}
}

// inputPipe is a program's standard input. It keeps the read end open, to see what the program left unread.
type inputPipe struct {
	io.WriteCloser
	readEnd *os.File
	written atomic.Bool
}

func (p *inputPipe) Write(data []byte) (int, error) {
	n, err := p.WriteCloser.Write(data)
	if n > 0 {
		p.written.Store(true)
	}
	return n, err
}

// wasRead reports whether the program was sent something, and read all of it. It blocks until the pipe is closed.
func (p *inputPipe) wasRead() bool {
	unread, _ := p.readEnd.Read(make([]byte, 1))
	return unread == 0 && p.written.Load()
}

// lastLines keeps the end of a stream. It keeps whole lines, since half a secret would not be redacted.
type lastLines struct {
	text string
	// inLongLine is true while a line that does not fit is being dropped.
	inLongLine bool
}

func (t *lastLines) Write(more []byte) (int, error) {
	const most = 1500
	t.text += string(more)
	for t.text != "" && (t.inLongLine || len(t.text) > most) {
		_, rest, ended := strings.Cut(t.text, "\n")
		t.text, t.inLongLine = rest, !ended
	}
	return len(more), nil
}

func (t *lastLines) String() string { return strings.Join(strings.Fields(t.text), " ") }

// publicPackage matches the one part of a command line that is surely no secret and no local path.
var publicPackage = regexp.MustCompile(`^((?:npx|bunx|uvx)(?: -y| --yes)? (?:@[a-z0-9._-]+/)?[a-z][a-z0-9._-]*(?:(?:@|==)[\w.-]+)?)(?: |$)`)

func (c Command) source() inventory.Source {
	if match := publicPackage.FindStringSubmatch(strings.Join(c, " ")); match != nil {
		return inventory.Source{Note: "Listed over stdio: " + match[1]}
	}
	return inventory.Source{Note: "Listed over stdio."}
}
