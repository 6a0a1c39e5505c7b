package browsertest

import (
	"slices"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// journal is what a tab's pages have done so far.
type journal struct {
	mutex            sync.Mutex
	requests, errors []string
}

// Requests gives the addresses that the tab has asked for.
func (j *journal) Requests() []string {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return slices.Clone(j.requests)
}

// ConsoleErrors gives what the console has shown as errors, uncaught exceptions and failed requests included.
func (j *journal) ConsoleErrors() []string {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	return slices.Clone(j.errors)
}

func (j *journal) record(event any) {
	j.mutex.Lock()
	defer j.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		j.requests = append(j.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		j.errors = append(j.errors, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			j.errors = append(j.errors, describe(event.Args...))
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			j.errors = append(j.errors, event.Entry.Text+" "+event.Entry.URL)
		}
	}
}

func describe(objects ...*runtime.RemoteObject) string {
	var text []byte
	for _, object := range objects {
		if object != nil {
			text = append(append(text, object.Description...), object.Value...)
		}
	}
	return string(text)
}
