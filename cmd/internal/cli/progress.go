package cli

import (
	"fmt"
	"io"
	"os"
	"sync"
	"time"

	"golang.org/x/term"

	"toolcount/cmd/internal/diag"
)

// ShowProgress shows a status line after the delay and keeps it up to date,
// if out is a terminal. Calling stop clears the line.
func ShowProgress(out io.Writer, delay time.Duration, status func() string) (stop func()) {
	file, isFile := out.(*os.File)
	if !isFile || !term.IsTerminal(int(file.Fd())) {
		return func() {}
	}
	const clearLine = "\r\x1b[K"
	done := make(chan struct{})
	var shown sync.WaitGroup
	shown.Go(func() {
		for wait := delay; ; wait = 100 * time.Millisecond {
			select {
			case <-done:
				fmt.Fprint(out, clearLine)
				return
			case <-time.After(wait):
				fmt.Fprint(out, clearLine+diag.Printable(status()))
			}
		}
	})
	return sync.OnceFunc(func() {
		close(done)
		shown.Wait()
	})
}
