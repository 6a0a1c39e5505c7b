package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"toolcount/cmd/internal/textfile"
)

// resourceOf returns the address that the token is asked for. The authorization server sees it, so it has
// no user, and a query only if the server's metadata names that. Metadata for another server is refused
// here, because the SDK would pass over it and fail later, for another reason.
func resourceOf(ctx context.Context, endpoint *url.URL, metadata string) (*url.URL, error) {
	plain := url.URL{Scheme: endpoint.Scheme, Host: endpoint.Host, Path: endpoint.Path, RawPath: endpoint.RawPath}
	if metadata == "" {
		return &plain, nil
	}
	withQuery, origin := plain, url.URL{Scheme: plain.Scheme, Host: plain.Host}
	withQuery.RawQuery = endpoint.RawQuery
	candidates := []*url.URL{&plain, &withQuery, &origin, {Scheme: plain.Scheme, Host: plain.Host, Path: "/"}}
	for _, resource := range candidates {
		if _, err := oauthex.GetProtectedResourceMetadata(ctx, metadata, resource.String(), nil); err == nil {
			return resource, nil
		}
	}
	named := peekMetadata(ctx, endpoint, metadata).Resource
	if named == "" || slices.ContainsFunc(candidates, func(resource *url.URL) bool { return resource.String() == named }) {
		return &plain, nil // the SDK goes on to the well-known paths
	}
	return nil, userErrorf("the server's sign-in is for another address, so it was not started; check that the address is exactly as its vendor gives it")
}

// offeredScopes returns the scopes that the server's metadata lists, if it has any.
func offeredScopes(ctx context.Context, resource *url.URL, metadata string) []string {
	origin := resource.Scheme + "://" + resource.Host
	wellKnown := origin + "/.well-known/oauth-protected-resource"
	for _, place := range []struct{ address, resource string }{
		{metadata, resource.String()}, {wellKnown + resource.EscapedPath(), resource.String()}, {wellKnown, origin},
	} {
		if found, err := oauthex.GetProtectedResourceMetadata(ctx, place.address, place.resource, nil); err == nil && found != nil {
			return found.ScopesSupported
		}
	}
	return nil
}

// metadataNames says whom an OAuth metadata document is about.
type metadataNames struct{ Resource, Issuer string }

// peekMetadata reads a document that the SDK has refused, and returns no names if it cannot. It asks only
// the endpoint's own host and follows no redirect, since it has none of the SDK's checks of an address.
func peekMetadata(ctx context.Context, endpoint *url.URL, address string) (names metadataNames) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil || !isSameOrigin(request.URL, endpoint) {
		return names
	}
	response, err := http.DefaultTransport.RoundTrip(request)
	if err != nil {
		return names
	}
	defer response.Body.Close()
	if response.StatusCode == http.StatusOK {
		_ = json.NewDecoder(io.LimitReader(response.Body, textfile.MaxSize)).Decode(&names) // any other body names nothing
	}
	return names
}

// oldMetadata is the OAuth metadata of a server of revision 2025-03-26. That revision keeps it at the root of
// the server's host even if the issuer has a path, which the SDK refuses. As a RoundTripper, oldMetadata
// answers the SDK's discovery as a current server would.
type oldMetadata struct {
	resource *url.URL
	server   *oauthex.AuthServerMeta
}

// findOldMetadata is nil unless the root of the server's host names an issuer at a path on that host.
func findOldMetadata(ctx context.Context, resource *url.URL) *oldMetadata {
	origin := resource.Scheme + "://" + resource.Host
	address := origin + "/.well-known/oauth-authorization-server"
	issuer := peekMetadata(ctx, resource, address).Issuer
	if path, onHost := strings.CutPrefix(issuer, origin+"/"); !onHost || path == "" {
		return nil
	}
	server, err := oauthex.GetAuthServerMeta(ctx, address, issuer, nil)
	if err != nil || server == nil {
		return nil
	}
	return &oldMetadata{resource, server}
}

func (m *oldMetadata) RoundTrip(request *http.Request) (*http.Response, error) {
	if request.Method != http.MethodGet {
		return http.DefaultTransport.RoundTrip(request)
	}
	var document any = m.server
	if strings.Contains(request.URL.Path, "/oauth-protected-resource") {
		document = oauthex.ProtectedResourceMetadata{Resource: m.resource.String(), AuthorizationServers: []string{m.server.Issuer}}
	}
	body, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	return &http.Response{StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}}, Body: io.NopCloser(bytes.NewReader(body))}, nil
}
