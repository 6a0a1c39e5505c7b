package mcpclient

import (
	"encoding/base64"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"strings"

	"toolcount/cmd/internal/inventory"
)

// Endpoint is a server that speaks streamable HTTP, or the older HTTP+SSE.
type Endpoint struct {
	URL *url.URL
	// Header is sent with each request. Its values are secret.
	Header http.Header
	// Secrets are further values to hide, such as a variable that is part of the address.
	Secrets []string
	// SSE says that the server is known to speak the old HTTP+SSE transport, so that one is tried first.
	SSE bool
	// Login is used if the server asks for a sign-in. With nil, that is an error.
	Login *Login
}

func (e Endpoint) secrets() secrets {
	found := e.Login.secrets()
	found.add(e.Secrets...)
	for name := range e.Header {
		found.add(e.Header.Get(name))
	}
	if user := e.URL.User; user != nil {
		password, _ := user.Password()
		found.add(user.Username(), password, base64.StdEncoding.EncodeToString([]byte(user.Username()+":"+password)))
	}
	for name, values := range e.URL.Query() {
		if secretName.MatchString(name) || len(values[0]) >= shortestKey {
			found.add(values...)
		}
	}
	for segment := range strings.SplitSeq(e.URL.Path, "/") {
		if len(segment) >= shortestKey {
			found.add(segment)
		}
	}
	return found
}

var (
	// plainPath matches a path of short words, which is safe to publish. Some vendors put the key into the path.
	plainPath = regexp.MustCompile(`^(/([a-z]{0,12}|v\d+))*$`)
	localName = regexp.MustCompile(`(?i)^[^.]*\.?$|^[\d.]+$|\.(localhost|local|internal)\.?$`)
)

func (e Endpoint) source() inventory.Source {
	source := inventory.Source{Note: "Listed over streamable HTTP."}
	if isPublic(e.URL.Hostname()) {
		address := url.URL{Scheme: e.URL.Scheme, Host: e.URL.Host, Path: plainPath.FindString(e.URL.Path)}
		if public := address.String(); secrets(e.Secrets).redact(public, shortestInMessage) == public {
			source.URL = public
		}
	}
	return source
}

// isPublic reports whether a host is on the internet, and not on this machine or a private network.
func isPublic(host string) bool {
	if ip, err := netip.ParseAddr(host); err == nil {
		return ip.IsGlobalUnicast() && !ip.IsPrivate()
	}
	return !localName.MatchString(host)
}
