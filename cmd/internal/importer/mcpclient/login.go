package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/modelcontextprotocol/go-sdk/auth"
	"github.com/modelcontextprotocol/go-sdk/oauthex"
	"golang.org/x/oauth2"
)

// Login says how to sign in with OAuth, and keeps the tokens, in memory only.
// Several endpoints may share one: each gets its own token, and they sign in one after another.
type Login struct {
	// ClientID names a client that the user has registered. If it is empty, one is registered for this run.
	ClientID, ClientSecret string
	// Port is where the browser comes back to, on this machine. Zero takes a free one.
	Port int
	// Scopes are asked for besides those that the server names. Spaces or commas separate them.
	Scopes string
	// Open sends the user to the address at which they sign in. It must not wait for them.
	Open func(address string)

	signingIn sync.Mutex // held during a sign-in

	mu       sync.Mutex
	grants   map[*url.URL]grant
	received []string // codes and tokens
}

// grant is what the sign-ins to one endpoint have given.
type grant struct {
	token   string
	scopes  []string // asked for
	missing []string // offered or asked for, and not granted
	signIns int
	failure error // kept, so that a second handshake does not ask the user again
}

func (l *Login) grantFor(endpoint *url.URL) grant {
	if l == nil {
		return grant{}
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.grants[endpoint]
}

func (l *Login) tokens() []string {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	return append([]string{l.ClientSecret}, l.received...)
}

func (l *Login) hide(values ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.received = append(l.received, values...)
}

// mayHelp reports whether a sign-in may help. The user is asked once, and once more for a wider scope.
func (l *Login) mayHelp(endpoint *url.URL, status statusError) bool {
	if l == nil {
		return false
	}
	signIns := l.grantFor(endpoint).signIns
	return status.code == http.StatusUnauthorized && signIns == 0 || status.lacksScope() && signIns < 2
}

// signIn answers the server's refusal with a token for that endpoint.
func (l *Login) signIn(ctx context.Context, endpoint *url.URL, status statusError) error {
	l.signingIn.Lock()
	defer l.signingIn.Unlock()
	granted := l.grantFor(endpoint)
	if granted.failure != nil {
		return granted.failure
	}
	granted.failure = l.authorize(ctx, endpoint, status, &granted)
	if granted.failure == nil {
		granted.signIns++
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.grants == nil {
		l.grants = map[*url.URL]grant{}
	}
	l.grants[endpoint] = granted
	return granted.failure
}

// authorize runs the SDK's flow. That uses a client of its own, so the endpoint's headers stay with the endpoint.
func (l *Login) authorize(ctx context.Context, endpoint *url.URL, status statusError, granted *grant) error {
	metadata := newDiscovery(endpoint, status)
	resource, err := metadata.resource(ctx)
	if err != nil {
		return err
	}
	redirect, err := listenForRedirect(l.Port)
	if err != nil {
		return err
	}
	defer redirect.Close()
	opened := false
	flow, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	var given []string
	config := &auth.AuthorizationCodeHandlerConfig{
		Client:                metadata.client,
		RedirectURL:           redirect.address(),
		AcceptUnadvertisedIss: true, // it must still be the right issuer
		ScopeFilter: func(asked []string) []string {
			granted.scopes = union(granted.scopes, asked, splitScopes(l.Scopes))
			return granted.scopes
		},
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			opened = true
			answer, err := redirect.await(ctx, args.URL, l.Open)
			if err != nil {
				return nil, err
			}
			// A denial goes to the SDK too, which checks "iss" before it finds the flow stopped.
			// So the words of a wrong issuer are never shown.
			if answer.Get("code") == "" {
				reason := cmp.Or(answer.Get("error_description"), answer.Get("error"), "no reason given")
				stop(userErrorf("the sign-in was denied: %.300q; try again, and allow access", reason))
			}
			l.hide(answer.Get("code"))
			return &auth.AuthorizationResult{Code: answer.Get("code"), State: answer.Get("state"), Iss: answer.Get("iss")}, nil
		},
		// A run is too short to need a refresh.
		NewTokenSource: func(_ context.Context, client *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			l.hide(token.AccessToken, token.RefreshToken, client.ClientSecret)
			granted.token, given = token.AccessToken, granted.scopes
			if scope, isNamed := token.Extra("scope").(string); isNamed && scope != "" {
				given = splitScopes(scope)
			}
			return oauth2.StaticTokenSource(token), nil
		},
	}
	l.setClient(config)
	err = runHandler(flow, config, resource, status)
	if err != nil && !opened {
		if old := metadata.findOld(ctx, resource); old != nil {
			config.Client = &http.Client{Transport: old}
			err = runHandler(flow, config, resource, status)
		}
	}
	if err != nil {
		return explainSignIn(err)
	}
	offered := union(granted.scopes, metadata.scopes(ctx, resource))
	granted.missing = slices.DeleteFunc(offered, func(scope string) bool {
		return slices.Contains(given, scope) || scope == "offline_access" // which shows no tool
	})
	return nil
}

func union(scopes ...[]string) []string {
	all := slices.Concat(scopes...)
	slices.Sort(all)
	return slices.Compact(all)
}

// splitScopes takes commas as well as spaces, since some vendors answer with those.
func splitScopes(scopes string) []string { return strings.Fields(strings.ReplaceAll(scopes, ",", " ")) }

// notices say why an endpoint's list may be shorter than what an account with full rights gets.
func (l *Login) notices(endpoint *url.URL) []string {
	switch granted := l.grantFor(endpoint); {
	case l != nil && granted.signIns == 0:
		return []string{"no sign-in took place, since the server asked for none; it may list more tools for a token"}
	case len(granted.missing) > 0:
		return []string{fmt.Sprintf("the sign-in did not grant the scopes %.300q, so tools may be missing; "+
			"ask for them with -scope, and allow them all",
			strings.Join(granted.missing, " "))}
	}
	return nil
}

func runHandler(
	ctx context.Context, config *auth.AuthorizationCodeHandlerConfig, resource *url.URL, status statusError,
) error {
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	refused := &http.Response{StatusCode: status.code, Header: status.header, Body: http.NoBody}
	return handler.Authorize(ctx, &http.Request{URL: resource}, refused)
}

// setClient sets the user's client, or else has one registered.
func (l *Login) setClient(config *auth.AuthorizationCodeHandlerConfig) {
	if l.ClientID == "" {
		client := &oauthex.ClientRegistrationMetadata{
			ClientName:              "toolcount",
			RedirectURIs:            []string{config.RedirectURL},
			GrantTypes:              []string{"authorization_code"},
			ResponseTypes:           []string{"code"},
			TokenEndpointAuthMethod: "none",
		}
		config.DynamicClientRegistrationConfig = &auth.DynamicClientRegistrationConfig{Metadata: client}
		return
	}
	config.PreregisteredClient = &oauthex.ClientCredentials{ClientID: l.ClientID}
	if l.ClientSecret != "" {
		config.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: l.ClientSecret}
	}
}

// explainSignIn returns the user's message.
func explainSignIn(err error) error {
	if explained, is := errors.AsType[userError](err); is {
		return explained
	}
	if denied, is := errors.AsType[*oauth2.RetrieveError](err); is {
		reason := cmp.Or(denied.ErrorDescription, denied.ErrorCode, denied.Response.Status)
		return userErrorf("the sign-in gave no token: %.300q; "+
			"try again, and check -client-id and -client-secret-env if you gave them", reason)
	}
	cause, advice := fmt.Sprintf("%.300s", err), "give a token instead, with -token-env NAME or in the -config file"
	// The SDK names these causes only in words.
	switch text := err.Error(); {
	case strings.Contains(text, "non-public"):
		advice = "a sign-in reaches a private network only by host names, and for a server in one; " + advice
	case strings.Contains(text, "register client"), strings.Contains(text, "client registration"):
		advice = "register a client with the vendor and give it with -client-id, or " + advice
	}
	// The SDK would quote the reply, which may hold a client's secret.
	if _, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		cause = "the authorization server's reply is not valid OAuth"
	}
	return userErrorf("cannot sign in: %s; %s", cause, advice)
}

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
			http.Error(w, "This is not the sign-in that toolcount is waiting for. Use the address in the terminal.",
				http.StatusBadRequest)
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
