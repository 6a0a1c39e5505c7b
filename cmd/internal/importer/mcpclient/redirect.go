package mcpclient

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"time"
)

const redirectPath = "/callback"

// redirectListener is where the browser comes back to after a sign-in. Only this machine can reach it.
type redirectListener struct{ net.Listener }

func listenForRedirect(port int) (redirectListener, error) {
	listener, err := net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
	if err != nil {
		return redirectListener{}, userErrorf("cannot wait for the browser: %w; choose another -login-port", err)
	}
	return redirectListener{listener}, nil
}

func (r redirectListener) address() string { return "http://" + r.Addr().String() + redirectPath }

// await opens the sign-in page, and waits for the answer that carries its state.
func (r redirectListener) await(ctx context.Context, page string, open func(string)) (url.Values, error) {
	address, err := url.Parse(page)
	if err != nil || address.Scheme != "https" && address.Scheme != "http" {
		return nil, errors.New("the sign-in page has no web address")
	}
	state := address.Query().Get("state")
	answers := make(chan url.Values, 1)
	server := &http.Server{ReadHeaderTimeout: time.Minute, Handler: receiveAnswer(state, answers)}
	go func() { _ = server.Serve(r) }() // it ends with Close
	defer server.Close()
	open(page)
	select {
	case <-ctx.Done():
		return nil, errSignInUnfinished
	case answer := <-answers:
		return answer, nil
	}
}

var errSignInUnfinished = userErrorf("the sign-in was not finished in time; try again, or raise -timeout")

// receiveAnswer turns away any other request, such as one from an earlier run's tab, and goes on waiting.
func receiveAnswer(state string, answers chan<- url.Values) http.HandlerFunc {
	return func(w http.ResponseWriter, request *http.Request) {
		answer := request.URL.Query()
		if request.URL.Path != redirectPath || answer.Get("state") != state {
			http.Error(w, "This is not the sign-in that toolcount is waiting for. Use the address in the terminal.", http.StatusBadRequest)
			return
		}
		// The page is sent whole before the answer is passed on, since that closes the server.
		const page = "You can close this tab. toolcount goes on in the terminal.\n"
		w.Header().Set("Content-Type", "text/plain; charset=utf-8")
		w.Header().Set("Content-Length", fmt.Sprint(len(page)))
		fmt.Fprint(w, page)
		_ = http.NewResponseController(w).Flush() // the answer counts even if the browser has left
		select {
		case answers <- answer:
		default:
		}
	}
}
