package mcpclient

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"regexp"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/oauthex"
)

// oldMetadata is the OAuth metadata of a server of revision 2025-03-26. That revision keeps it at the root of
// the server's host even if the issuer has a path, which the SDK refuses. As a RoundTripper, oldMetadata
// answers the SDK's discovery as a current server would.
type oldMetadata struct {
	resource *url.URL
	server   *oauthex.AuthServerMeta
}

var otherIssuer = regexp.MustCompile(`metadata issuer "([^"]+)" does not match`)

// findOldMetadata is nil unless the failure was about an issuer on the server's own host, named at its root.
func findOldMetadata(ctx context.Context, resource *url.URL, failure error) *oldMetadata {
	origin := resource.Scheme + "://" + resource.Host
	match := otherIssuer.FindStringSubmatch(failure.Error())
	if match == nil || !strings.HasPrefix(match[1], origin+"/") {
		return nil
	}
	server, err := oauthex.GetAuthServerMeta(ctx, origin+"/.well-known/oauth-authorization-server", match[1], nil)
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
