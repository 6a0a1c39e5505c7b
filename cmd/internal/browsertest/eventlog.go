package browsertest

import (
	"slices"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
)

// eventLog records a tab's requests and console errors.
type eventLog struct {
	mutex            sync.Mutex
	requests, errors []string
}

// Requests returns the addresses that the tab has asked for.
func (l *eventLog) Requests() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.requests)
}

// ConsoleErrors returns what the console has shown as errors, uncaught exceptions and failed requests included.
func (l *eventLog) ConsoleErrors() []string {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	return slices.Clone(l.errors)
}

func (l *eventLog) record(event any) {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	switch event := event.(type) {
	case *network.EventRequestWillBeSent:
		l.requests = append(l.requests, event.Request.URL)
	case *runtime.EventExceptionThrown:
		l.errors = append(l.errors, event.ExceptionDetails.Text+" "+describe(event.ExceptionDetails.Exception))
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			l.errors = append(l.errors, describe(event.Args...))
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			l.errors = append(l.errors, event.Entry.Text+" "+event.Entry.URL)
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
