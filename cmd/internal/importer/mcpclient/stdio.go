package mcpclient

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/textfile"
)

// Command is a program with its arguments that serves over stdio. It inherits the environment.
type Command []string

func (c Command) newTransport(ctx context.Context, _ *rawListRecorder) transport {
	return Program{Command: c}.newProcess(ctx, c.secrets(), "check the command after --")
}

// Program is a Command as an app's configuration describes it.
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
	// A log is not published, so even short settings can be hidden in it.
	hidden := p.secrets()
	for _, value := range p.values() {
		hidden.addPrivate(value)
		hidden.addPrivate(slices.DeleteFunc(partsOf(value), ordinaryText.MatchString)...)
	}
	return p.newProcess(ctx, hidden, `check its "command"`)
}

func (p Program) newProcess(ctx context.Context, hidden *secrets, advice string) *process {
	ctx, terminate := context.WithCancel(ctx)
	cmd := exec.CommandContext(ctx, p.executable(), p.Command[1:]...)
	cmd.Dir = p.Dir
	inherited := slices.DeleteFunc(cmd.Environ(), func(setting string) bool {
		name, _, _ := strings.Cut(setting, "=")
		return slices.Contains(p.Unset, name)
	})
	cmd.Env = slices.Concat(inherited, p.Env)
	cmd.WaitDelay = gracePeriod
	started := &process{cmd: cmd, terminate: terminate, hidden: hidden, advice: advice}
	cmd.Stderr = &started.stderr
	return started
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

// gracePeriod is how long a server gets to exit after its input is closed, and again after a signal.
const gracePeriod = 500 * time.Millisecond

// process is a connection to a Program. The SDK's own transport would end the program but not its children.
type process struct {
	mcp.IOTransport
	cmd       *exec.Cmd
	terminate context.CancelFunc
	stdin     *inputPipe
	stdout    *messageFilter
	stderr    lastLines
	// hidden is redacted from what the program prints.
	hidden *secrets
	// advice says what to do if it cannot start.
	advice string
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
	failure = explain(failure)
	if errors.Is(failure, errStopped) && p.stdin.wasRead() {
		failure = errCrashed
	}
	if status := p.cmd.ProcessState.ExitCode(); status > 0 {
		failure = fmt.Errorf("%w (exit status %d)", failure, status)
	}
	if _, output := p.stdout.skipped(); output != "" {
		output = p.hidden.redactMessage(output)
		failure = fmt.Errorf("%w; it printed this, which is not valid JSON-RPC: %s", failure, output)
	}
	if output := p.stderr.String(); output != "" {
		failure = fmt.Errorf("%w; its last words: %s", failure, p.hidden.redactMessage(output))
	}
	return failure
}

// annotate does not quote stray output, since a log may hold secrets that are not known here.
func (p *process) annotate(found *listing) {
	found.transport = "stdio"
	lines, _ := p.stdout.skipped()
	if lines == 1 {
		found.Warnings = append(found.Warnings,
			"the server printed a line that is no message on standard output; it was skipped")
	} else if lines > 1 {
		found.Warnings = append(found.Warnings,
			fmt.Sprintf("the server printed %d lines that are no messages on standard output; they were skipped", lines))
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

// messageFilter passes on the messages in a server's standard output. The SDK would give up at the first banner or log
// line.
type messageFilter struct {
	lines  *bufio.Scanner
	unread []byte
	// indented holds the lines since a lone "{", which may turn out to be one message.
	indented []byte

	mu         sync.Mutex
	strayLines int
	strayText  lastLines
}

func newMessageFilter(stdout io.Reader) *messageFilter {
	f := &messageFilter{lines: bufio.NewScanner(stdout)}
	f.lines.Buffer(nil, textfile.MaxSize)
	return f
}

func (f *messageFilter) Read(into []byte) (int, error) {
	for len(f.unread) == 0 {
		scanned := f.lines.Scan()
		switch err := f.lines.Err(); {
		case errors.Is(err, bufio.ErrTooLong), len(f.indented) > textfile.MaxSize:
			return 0, errTooLarge
		case err != nil:
			return 0, err
		case !scanned:
			f.skip(f.indented)
			return 0, io.EOF
		}
		message, err := f.messageIn(f.lines.Bytes())
		if err != nil {
			return 0, err
		}
		if message != nil {
			f.unread = slices.Concat(bytes.TrimSpace(message), []byte("\n"))
		}
	}
	n := copy(into, f.unread)
	f.unread = f.unread[n:]
	return n, nil
}

// messageIn returns the message that a line holds or completes, or nil.
func (f *messageFilter) messageIn(line []byte) ([]byte, error) {
	if isMessage(line) {
		f.skip(f.indented)
		f.indented = nil
		return line, nil
	}
	if f.indented != nil || string(line) == "{" {
		f.indented = append(f.indented, line...)
		f.indented = append(f.indented, '\n')
		if string(line) != "}" {
			return nil, nil
		}
		line, f.indented = f.indented, nil
		if isMessage(line) {
			return line, nil
		}
	}
	// Output that lacks its line break runs into the next reply.
	start := bytes.IndexByte(line, '{')
	if start > 0 {
		message, _ := jsonrpc.DecodeMessage(line[start:])
		if _, isReply := message.(*jsonrpc.Response); isReply {
			f.skip(line[:start])
			return line[start:], nil
		}
	}
	// To skip a broken reply would be to wait for it until the timeout.
	resemblesReply := bytes.Contains(line, []byte(`"jsonrpc"`)) && bytes.Contains(line, []byte(`"result"`))
	if start == 0 && resemblesReply && !json.Valid(line) {
		return nil, errMalformed
	}
	f.skip(line)
	return nil, nil
}

// isMessage reports whether text is one JSON-RPC message, or a batch of them.
func isMessage(text []byte) bool {
	var batch []json.RawMessage
	if json.Unmarshal(text, &batch) != nil {
		batch = []json.RawMessage{text}
	}
	return len(batch) > 0 && json.Valid(text) && !slices.ContainsFunc(batch, func(message json.RawMessage) bool {
		_, err := jsonrpc.DecodeMessage(message)
		return err != nil
	})
}

func (f *messageFilter) skip(text []byte) {
	text = bytes.TrimSpace(text)
	if len(text) == 0 {
		return
	}
	f.mu.Lock()
	defer f.mu.Unlock()
	f.strayLines += 1 + bytes.Count(text, []byte("\n"))
	fmt.Fprintf(&f.strayText, "%s\n", text)
}

// skipped returns the number of lines that were no message, and the last of them.
func (f *messageFilter) skipped() (lines int, last string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.strayLines, f.strayText.String()
}
