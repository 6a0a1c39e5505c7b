package mcpclient

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"slices"
	"strings"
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

	turn sync.Mutex // held during a sign-in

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

// canMend reports whether a sign-in may help. The user is asked once, and once more for a wider scope.
func (l *Login) canMend(endpoint *url.URL, refusal statusError) bool {
	if l == nil {
		return false
	}
	signIns := l.grantFor(endpoint).signIns
	return refusal.code == http.StatusUnauthorized && signIns == 0 || refusal.lacksScope() && signIns < 2
}

// signIn answers the server's refusal with a token for that endpoint.
func (l *Login) signIn(ctx context.Context, endpoint *url.URL, refusal statusError) error {
	l.turn.Lock()
	defer l.turn.Unlock()
	granted := l.grantFor(endpoint)
	if granted.failure != nil {
		return granted.failure
	}
	if err := l.authorize(ctx, endpoint, refusal, &granted); err != nil {
		granted.failure = explainSignIn(err)
	} else {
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
func (l *Login) authorize(ctx context.Context, endpoint *url.URL, refusal statusError, granted *grant) error {
	resource, err := resourceOf(ctx, endpoint, refusal.challenge("resource_metadata"))
	if err != nil {
		return err
	}
	redirect, err := listenForRedirect(l.Port)
	if err != nil {
		return err
	}
	defer redirect.Close()
	config := &auth.AuthorizationCodeHandlerConfig{
		RedirectURL:           redirect.address(),
		AcceptUnadvertisedIss: true, // it must still be the right issuer
		ScopeFilter: func(asked []string) []string {
			granted.scopes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(granted.scopes, asked))))
			return granted.scopes
		},
		AuthorizationCodeFetcher: func(ctx context.Context, args *auth.AuthorizationArgs) (*auth.AuthorizationResult, error) {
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
	l.identify(config)
	if err = runHandler(ctx, config, resource, refusal); err == nil {
		return nil
	}
	if old := findOldMetadata(ctx, resource, err); old != nil {
		config.Client = &http.Client{Transport: old}
		return runHandler(ctx, config, resource, refusal)
	}
	return err
}

func runHandler(ctx context.Context, config *auth.AuthorizationCodeHandlerConfig, resource *url.URL, refusal statusError) error {
	handler, err := auth.NewAuthorizationCodeHandler(config)
	if err != nil {
		return err
	}
	return handler.Authorize(ctx, &http.Request{URL: resource}, &http.Response{StatusCode: refusal.code, Header: refusal.header, Body: http.NoBody})
}

// identify sets the user's client, or else has one registered.
func (l *Login) identify(config *auth.AuthorizationCodeHandlerConfig) {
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

// resourceOf gives the address that the token is asked for. The authorization server sees it, so it has
// no user, and a query only if the server's metadata names that. Metadata for another server is refused
// here, because the SDK would pass over it and fail later, for another reason.
func resourceOf(ctx context.Context, endpoint *url.URL, metadata string) (*url.URL, error) {
	plain := url.URL{Scheme: endpoint.Scheme, Host: endpoint.Host, Path: endpoint.Path, RawPath: endpoint.RawPath}
	if metadata == "" {
		return &plain, nil
	}
	withQuery, origin := plain, url.URL{Scheme: plain.Scheme, Host: plain.Host}
	withQuery.RawQuery = endpoint.RawQuery
	for _, resource := range []*url.URL{&plain, &withQuery, &origin, {Scheme: plain.Scheme, Host: plain.Host, Path: "/"}} {
		_, err := oauthex.GetProtectedResourceMetadata(ctx, metadata, resource.String(), nil)
		if err == nil {
			return resource, nil
		}
		if !strings.Contains(err.Error(), "got metadata resource") {
			return &plain, nil // the SDK goes on to the well-known paths
		}
	}
	return nil, userErrorf("the server's sign-in is for another address, so it was not started; check that the address is exactly as its vendor gives it")
}

// explainSignIn gives the user's message. The SDK passes most causes on as text only.
func explainSignIn(err error) error {
	if explained, is := errors.AsType[userError](err); is {
		return explained
	}
	if refusal, is := errors.AsType[*oauth2.RetrieveError](err); is {
		reason := cmp.Or(refusal.ErrorDescription, refusal.ErrorCode, refusal.Response.Status)
		return userErrorf("the sign-in gave no token: %.300q; try again, and check -client-id and -client-secret-env if you gave them", reason)
	}
	cause, mend := fmt.Sprintf("%.300s", err), "give a token instead, with -token-env NAME or in the -config file"
	if strings.Contains(cause, "register client") || strings.Contains(cause, "client registration") {
		mend = "register a client with the vendor, and give it with -client-id"
	}
	if strings.Contains(err.Error(), "unmarshal") {
		cause = "the authorization server's reply is not valid OAuth"
	}
	return userErrorf("cannot sign in: %s; %s", cause, mend)
}
