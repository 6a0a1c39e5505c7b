package mcpclient

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"sync"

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
	// Open sends the user to the address at which they sign in. It must not wait for them.
	Open func(address string)

	signingIn sync.Mutex // held during a sign-in

	mu       sync.Mutex
	grants   map[*url.URL]grant
	received secrets
}

// grant is what the sign-ins to one endpoint have given.
type grant struct {
	token   string
	scopes  []string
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

func (l *Login) secrets() secrets {
	if l == nil {
		return nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	found := slices.Clone(l.received)
	found.add(l.ClientSecret)
	return found
}

func (l *Login) hide(values ...string) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.received.add(values...)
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
	if granted.failure = l.authorize(ctx, endpoint, status, &granted); granted.failure == nil {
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
	resource, err := resourceOf(ctx, endpoint, status.challenge("resource_metadata"))
	if err != nil {
		return err
	}
	redirect, err := listenForRedirect(l.Port)
	if err != nil {
		return err
	}
	defer redirect.Close()
	opened := false
	config := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL:           redirect.address(),
		AcceptUnadvertisedIss: true, // it must still be the right issuer
		ScopeFilter: func(asked []string) []string {
			granted.scopes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(granted.scopes, asked))))
			return granted.scopes
		},
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
			opened = true
			result, err := redirect.await(ctx, args.URL, l.Open)
			if err == nil {
				l.hide(result.Code)
			}
			return result, err
		},
		// A run is too short to need a refresh.
		NewTokenSource: func(_ context.Context, client *oauth2.Config, token *oauth2.Token) (oauth2.TokenSource, error) {
			l.hide(token.AccessToken, token.RefreshToken, client.ClientSecret)
			granted.token = token.AccessToken
			return oauth2.StaticTokenSource(token), nil
		},
	}
	l.setClient(config)
	if err = runHandler(ctx, config, resource, status); err != nil && !opened {
		if old := findOldMetadata(ctx, resource); old != nil {
			config.Client = &http.Client{Transport: old}
			err = runHandler(ctx, config, resource, status)
		}
	}
	if err != nil {
		return explainSignIn(err, !opened && l.ClientID == "")
	}
	return nil
}

func runHandler(ctx context.Context, config *auth.AuthorizationCodeHandlerConfig, resource *url.URL, status statusError) error {
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	return handler.Authorize(ctx, &http.Request{URL: resource}, &http.Response{StatusCode: status.code, Header: status.header, Body: http.NoBody})
}

// setClient sets the user's client, or else has one registered.
func (l *Login) setClient(config *auth.AuthorizationCodeHandlerConfig) {
	if l.ClientID == "" {
		config.DynamicClientRegistrationConfig = &auth.DynamicClientRegistrationConfig{Metadata: &oauthex.ClientRegistrationMetadata{
			ClientName:              "toolcount",
			RedirectURIs:            []string{config.RedirectURL},
			GrantTypes:              []string{"authorization_code"},
			ResponseTypes:           []string{"code"},
			TokenEndpointAuthMethod: "none",
		}}
		return
	}
	config.PreregisteredClient = &oauthex.ClientCredentials{ClientID: l.ClientID}
	if l.ClientSecret != "" {
		config.PreregisteredClient.ClientSecretAuth = &oauthex.ClientSecretAuth{ClientSecret: l.ClientSecret}
	}
}

// explainSignIn gives the user's message.
func explainSignIn(err error, mayNeedClient bool) error {
	if explained, is := errors.AsType[userError](err); is {
		return explained
	}
	if denied, is := errors.AsType[*oauth2.RetrieveError](err); is {
		reason := cmp.Or(denied.ErrorDescription, denied.ErrorCode, denied.Response.Status)
		return userErrorf("the sign-in gave no token: %.300q; try again, and check -client-id and -client-secret-env if you gave them", reason)
	}
	cause, advice := fmt.Sprintf("%.300s", err), "give a token instead, with -token-env NAME or in the -config file"
	if mayNeedClient {
		advice = "register a client with the vendor and give it with -client-id, or " + advice
	}
	// The SDK would quote the reply, which may hold a client's secret.
	if _, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		cause = "the authorization server's reply is not valid OAuth"
	}
	return userErrorf("cannot sign in: %s; %s", cause, advice)
}
