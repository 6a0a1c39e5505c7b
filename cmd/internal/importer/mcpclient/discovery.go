package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"io"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
	"syscall"

	"github.com/modelcontextprotocol/go-sdk/oauthex"

	"toolcount/cmd/internal/textfile"
)

// discovery reads the OAuth metadata of one endpoint.
type discovery struct {
	endpoint *url.URL
	// address is that of the resource's metadata, if the server has named it.
	address string
	client  *http.Client
}

// newDiscovery keeps the SDK's rule that a server cannot send us into a private network, unless that server
// answered from one.
func newDiscovery(endpoint *url.URL, status statusError) discovery {
	d := discovery{endpoint, status.challenge("resource_metadata"), http.DefaultClient}
	if status.fromIntranet {
		dialer := &net.Dialer{Control: refuseLinkLocal}
		transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DialContext: dialer.DialContext}
		d.client = &http.Client{Transport: transport}
	}
	return d
}

// sharedAddresses are those of RFC 6598, which VPNs use.
var sharedAddresses = netip.MustParsePrefix("100.64.0.0/10")

func isIntranet(hostPort string) bool {
	address, _ := netip.ParseAddrPort(hostPort)
	ip := address.Addr().Unmap()
	return ip.IsPrivate() || sharedAddresses.Contains(ip)
}

// refuseLinkLocal keeps a sign-in away from where a cloud machine has its own credentials.
func refuseLinkLocal(_, hostPort string, _ syscall.RawConn) error {
	address, err := netip.ParseAddrPort(hostPort)
	if address.Addr().IsLinkLocalUnicast() {
		return errors.New("the address is link-local")
	}
	return err
}

// resource returns the address that the token is asked for. The authorization server sees it, so it has
// no user, and a query only if the server's metadata names that. Metadata for another server is refused
// here, because the SDK would pass over it and fail later, for another reason.
func (d discovery) resource(ctx context.Context) (*url.URL, error) {
	endpoint := d.endpoint
	plain := url.URL{Scheme: endpoint.Scheme, Host: endpoint.Host, Path: endpoint.Path, RawPath: endpoint.RawPath}
	if d.address == "" {
		return &plain, nil
	}
	withQuery, origin := plain, url.URL{Scheme: plain.Scheme, Host: plain.Host}
	withQuery.RawQuery = endpoint.RawQuery
	candidates := []*url.URL{&plain, &withQuery, &origin, {Scheme: plain.Scheme, Host: plain.Host, Path: "/"}}
	for _, resource := range candidates {
		if _, err := oauthex.GetProtectedResourceMetadata(ctx, d.address, resource.String(), d.client); err == nil {
			return resource, nil
		}
	}
	named := peekMetadata(ctx, endpoint, d.address).Resource
	isNamed := func(resource *url.URL) bool { return resource.String() == named }
	if named == "" || slices.ContainsFunc(candidates, isNamed) {
		return &plain, nil // the SDK goes on to the well-known paths
	}
	return nil, userErrorf("the server's sign-in is for another address, so it was not started; " +
		"check that the address is exactly as its vendor gives it")
}

// scopes returns the scopes that the server's metadata lists, if it has any.
func (d discovery) scopes(ctx context.Context, resource *url.URL) []string {
	origin := resource.Scheme + "://" + resource.Host
	wellKnown := origin + "/.well-known/oauth-protected-resource"
	for _, place := range []struct{ address, resource string }{
		{d.address, resource.String()}, {wellKnown + resource.EscapedPath(), resource.String()}, {wellKnown, origin},
	} {
		found, err := oauthex.GetProtectedResourceMetadata(ctx, place.address, place.resource, d.client)
		if err == nil && found != nil {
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

// findOld returns nil unless the root of the server's host names an issuer at a path on that host.
func (d discovery) findOld(ctx context.Context, resource *url.URL) *oldMetadata {
	origin := resource.Scheme + "://" + resource.Host
	address := origin + "/.well-known/oauth-authorization-server"
	issuer := peekMetadata(ctx, resource, address).Issuer
	if path, onHost := strings.CutPrefix(issuer, origin+"/"); !onHost || path == "" {
		return nil
	}
	server, err := oauthex.GetAuthServerMeta(ctx, address, issuer, d.client)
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
		document = oauthex.ProtectedResourceMetadata{
			Resource: m.resource.String(), AuthorizationServers: []string{m.server.Issuer},
		}
	}
	body, err := json.Marshal(document)
	if err != nil {
		return nil, err
	}
	return &http.Response{
		StatusCode: http.StatusOK, Header: http.Header{"Content-Type": {"application/json"}},
		Body: io.NopCloser(bytes.NewReader(body)),
	}, nil
}
