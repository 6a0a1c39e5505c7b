package main

import (
	"cmp"
	"fmt"
	"log"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"slices"
	"strings"
	"sync"
	"testing"

	"golang.org/x/oauth2"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/sitetest"
)

// testBrowser is the program that followRedirects is run as.
const testBrowser = "follow-redirects"

func followRedirects() {
	response, err := http.Get(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	response.Body.Close()
}

// authServer is an authorization server whose user agrees at once. A token ends in its scope.
type authServer struct {
	url string
	// issuerPath ends the issuer, and realm starts the challenge.
	issuerPath, realm string
	// answer replaces parameters of the redirect.
	answer         url.Values
	noRegistration bool
	// grants is the scope that comes with a token. If it is empty, all that was asked for is granted.
	grants string

	mu      sync.Mutex
	signIns []url.Values
}

func (a *authServer) start(t *testing.T) *authServer {
	// All tests want this browser, and t.Setenv does not work in parallel ones.
	if err := os.Setenv("BROWSER", testBrowser); err != nil {
		t.Fatal(err)
	}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		a.mu.Lock()
		defer a.mu.Unlock()
		lacks(t, fmt.Sprint(r.URL, r.Header), testToken, "hush")
		a.serve(exchange{ResponseWriter: w, request: r})
	}))
	t.Cleanup(server.Close)
	a.url = server.URL
	return a
}

func (a *authServer) serve(e exchange) {
	switch r := e.request; r.URL.Path {
	case "/.well-known/oauth-authorization-server":
		e.send(fmt.Sprintf(`{"issuer": "%s%s", "authorization_endpoint": "%[1]s/authorize", "token_endpoint": "%[1]s/token", "registration_endpoint": "%[1]s/register",
			"code_challenge_methods_supported": ["S256"], "token_endpoint_auth_methods_supported": ["client_secret_post"]}`, a.url, a.issuerPath))
	case "/register":
		if a.noRegistration {
			e.WriteHeader(http.StatusForbidden)
		}
		e.send(`{"client_id": "registered", "token_endpoint_auth_method": "none"}`)
	case "/authorize":
		a.signIns = append(a.signIns, r.URL.Query())
		answer := url.Values{"code": {"one-time-code"}, "state": {r.FormValue("state")}}
		maps.Copy(answer, a.answer)
		http.Redirect(e, r, r.FormValue("redirect_uri")+"?"+answer.Encode(), http.StatusFound)
	case "/token":
		signIn := a.signIns[len(a.signIns)-1]
		if oauth2.S256ChallengeFromVerifier(r.FormValue("code_verifier")) != signIn.Get("code_challenge") ||
			r.FormValue("client_id") == "mine" && r.FormValue("client_secret") != "the-right-secret" {
			e.Header().Set("Content-Type", "application/json")
			e.WriteHeader(http.StatusUnauthorized)
			e.send(`{"error": "invalid_client", "error_description": "bad secret ` + r.FormValue("client_secret") + `"}`)
			return
		}
		e.send(`{"token_type": "Bearer", "scope": "` + a.grants + `", "access_token": "` + testToken + strings.ReplaceAll(signIn.Get("scope"), " ", "+") + `"}`)
	}
}

// asked returns a parameter of each sign-in, with its words sorted: scopes are a set, which the SDK sends in any order.
func (a *authServer) asked(parameter string) string {
	a.mu.Lock()
	defer a.mu.Unlock()
	var values []string
	for _, signIn := range a.signIns {
		words := strings.Fields(signIn.Get(parameter))
		slices.Sort(words)
		values = append(values, strings.Join(words, " "))
	}
	return strings.Join(values, ", ")
}

// guard returns an address at which the handler answers only those who have signed in.
func (a *authServer) guard(t *testing.T, handler http.Handler) string {
	return serveAt(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch e := (exchange{ResponseWriter: w}); {
		case r.URL.Path == "/metadata":
			e.send(fmt.Sprintf(`{"resource": "http://%s/mcp", "authorization_servers": [%q], "scopes_supported": ["read", "write", "admin"]}`, r.Host, a.url+a.issuerPath))
		case strings.HasPrefix(r.Header.Get("Authorization"), "Bearer "+testToken):
			handler.ServeHTTP(w, r)
		default:
			w.Header().Set("WWW-Authenticate", `Bearer `+a.realm+`scope="read", resource_metadata="http://`+r.Host+`/metadata"`)
			w.WriteHeader(http.StatusUnauthorized)
		}
	}))
}

// listing answers the handshake, and leaves the list to the test.
func listing(list func(exchange)) http.Handler {
	return answering(func(e exchange) {
		if e.Method == "initialize" {
			e.result(pantryHandshake)
		} else {
			list(e)
		}
	})
}

const pantryHandshake = `{"protocolVersion": "2025-06-18", "capabilities": {"tools": {}}, "serverInfo": {"name": "pantry"}}`

func echoToken(e exchange) {
	e.result(`{"tools": [{"name": "get_jar", "description": "Gets a jar as ` + e.request.Header.Get("Authorization") + `"}]}`)
}

func TestLoginKeepsTheTokenToItself(t *testing.T) {
	t.Parallel()
	auth := new(authServer).start(t)
	address := auth.guard(t, listing(echoToken))
	p := sitetest.Fixture(t)
	exits(t, p.Run(importCommand, "fern", "-url", address), cli.BadInput, "401 Unauthorized", "sign in with -login")
	result := p.Run(importCommand, "fern", "-url", address+"?key=hush", "-header-env", "X-Key="+variable(t, "ACME", "hush-hush"), "-login")
	exits(t, result, cli.Done, "1 tool, 1 read")
	contains(t, result.Stderr, auth.url+"/authorize?")
	contains(t, p.Read(fernPath), `"Gets a jar as Bearer [hidden]"`)
	lacks(t, result.Stdout+result.Stderr+p.Read(fernPath), testToken, "hush")

	elsewhere := listen(t, func(exchange) { t.Error("the token went to another host") })
	address = auth.guard(t, http.RedirectHandler(elsewhere, http.StatusTemporaryRedirect))
	exits(t, p.Run(classifyCommand, "-url", address, "-login"), cli.BadInput, "redirects to another host")
}

// It runs alone, so that no other test takes the port that it frees.
func TestLoginWithAGivenClientAndPort(t *testing.T) {
	auth := (&authServer{noRegistration: true}).start(t)
	taken, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	_, port, _ := net.SplitHostPort(taken.Addr().String())
	p := sitetest.Fixture(t)
	args := []string{"-url", auth.guard(t, listing(echoToken)), "-login", "-client-id", "mine", "-client-secret-env", "ACME_SECRET", "-login-port", port}
	exits(t, p.Run(classifyCommand, args[:3]...), cli.BadInput, "give it with -client-id")
	t.Setenv("ACME_SECRET", "the-right-secret")
	exits(t, p.Run(classifyCommand, args...), cli.BadInput, "choose another -login-port")
	taken.Close()
	exits(t, p.Run(classifyCommand, args...), cli.Done, "1 tool")
	contains(t, auth.asked("redirect_uri"), "http://127.0.0.1:"+port+"/callback")
	t.Setenv("ACME_SECRET", "a-wrong-secret")
	exits(t, p.Run(classifyCommand, args...), cli.BadInput, `gave no token: "bad secret [hidden]"`)
}

func TestLoginExplainsAFailure(t *testing.T) {
	t.Parallel()
	sitetest.Slow(t)
	refuse := func(status int, challenge string) func(exchange) {
		return func(e exchange) {
			e.Header().Set("WWW-Authenticate", challenge)
			e.WriteHeader(status)
		}
	}
	for _, c := range []struct {
		want, scopes, timeout string
		answer                url.Values
		list                  func(exchange)
	}{
		{want: `was denied: "access_denied"`, scopes: "read", answer: url.Values{"code": nil, "error": {"access_denied"}}},
		{want: "not finished in time", timeout: "1s", answer: url.Values{"state": {"another"}}},
		{want: "does not match expected issuer", scopes: "read", answer: url.Values{"iss": {"another"}}},
		{want: "does not accept the sign-in", scopes: "read", list: refuse(http.StatusUnauthorized, "Bearer")},
	} {
		t.Run(c.want, func(t *testing.T) {
			t.Parallel()
			auth := (&authServer{answer: c.answer}).start(t)
			address := auth.guard(t, listing(c.list))
			exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address, "-login", "-timeout", cmp.Or(c.timeout, "1m")), cli.BadInput, c.want)
			if got := auth.asked("scope"); c.scopes != "" && got != c.scopes {
				t.Errorf("asked for %q, not %q", got, c.scopes)
			}
		})
	}
}

func TestLoginAsksOnceForAWiderScope(t *testing.T) {
	t.Parallel()
	auth := new(authServer).start(t)
	address := auth.guard(t, listing(func(e exchange) {
		e.Header().Set("WWW-Authenticate", `Bearer error="insufficient_scope", scope="write", resource_metadata="http://`+e.request.Host+`/metadata"`)
		e.WriteHeader(http.StatusForbidden)
	}))
	exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address, "-login"), cli.BadInput, `403 Forbidden; it needs the scope "write"`)
	if got := auth.asked("scope"); got != "read, read write" {
		t.Errorf("asked for %q", got)
	}
}

func TestLoginDoesNotQuoteAFaultyRegistration(t *testing.T) {
	t.Parallel()
	auth := new(authServer)
	mux := http.NewServeMux()
	mux.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) { auth.serve(exchange{ResponseWriter: w, request: r}) })
	mux.HandleFunc("/register", func(w http.ResponseWriter, _ *http.Request) {
		fmt.Fprint(w, `{"client_secret": "hush", "client_id": 7}`)
	})
	auth.url = strings.TrimSuffix(serveAt(t, mux), "/mcp")
	result := sitetest.Fixture(t).Run(classifyCommand, "-url", auth.guard(t, nil), "-login")
	exits(t, result, cli.BadInput, "reply is not valid OAuth")
	lacks(t, result.Stderr, "hush")
}

func TestLoginRefusesMetadataForAnotherServer(t *testing.T) {
	t.Parallel()
	address := serveAt(t, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.URL.Path == "/metadata" {
			exchange{ResponseWriter: w}.send(`{"resource": "http://` + r.Host + `/other"}`)
			return
		}
		w.Header().Set("WWW-Authenticate", `Bearer resource_metadata="http://`+r.Host+`/metadata"`)
		w.WriteHeader(http.StatusUnauthorized)
	}))
	exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address, "-login"), cli.BadInput, "sign-in is for another address")
}

func TestLoginFlagsThatDoNotGoTogether(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	address := listen(t, func(exchange) { t.Error("a request was sent") })
	for flags, want := range map[string]string{
		"-client-id a":                "go with -login",
		"-login -client-secret-env A": "goes with -client-id",
		"-login -token-env A":         "not both",
		"-login -login-port 70000":    "from 1 to 65535",
		"-login -url= tools.json":     "go with -url",
	} {
		contains(t, p.Run(classifyCommand, append([]string{"-url", address}, strings.Fields(flags)...)...).Stderr, want)
	}
}

func TestLoginSaysWhatItDidNotGet(t *testing.T) {
	t.Parallel()
	p := sitetest.Fixture(t)
	exits(t, p.Run(classifyCommand, "-url", serveAt(t, listing(echoToken)), "-login"), cli.Done, "no sign-in took place")

	auth := new(authServer).start(t)
	address := auth.guard(t, listing(echoToken))
	exits(t, p.Run(classifyCommand, "-url", address, "-login"), cli.Done, `did not grant the scopes "admin write"`)
	result := p.Run(importCommand, "fern", "-url", address, "-login", "-scope", "write,admin")
	exits(t, result, cli.Done)
	lacks(t, result.Stderr, "did not grant", "no sign-in")
	if got := auth.asked("scope"); got != "read, admin read write" {
		t.Errorf("asked for %q", got)
	}

	address = (&authServer{grants: "read,admin"}).start(t).guard(t, listing(echoToken))
	exits(t, p.Run(classifyCommand, "-url", address, "-login", "-scope", "write admin"), cli.Done, `did not grant the scopes "write"`)
}

func TestLoginDoesNotQuoteAWrongIssuer(t *testing.T) {
	t.Parallel()
	auth := (&authServer{answer: url.Values{"code": nil, "iss": {"another"}, "error_description": {"call us"}}}).start(t)
	result := sitetest.Fixture(t).Run(classifyCommand, "-url", auth.guard(t, nil), "-login")
	exits(t, result, cli.BadInput, "does not match expected issuer")
	lacks(t, result.Stderr, "call us")
}

func TestLoginWithASlashAfterTheIssuerOrAnEmptyRealm(t *testing.T) {
	t.Parallel()
	for _, auth := range []*authServer{{issuerPath: "/"}, {realm: `realm="", `}} {
		address := auth.start(t).guard(t, listing(echoToken))
		exits(t, sitetest.Fixture(t).Run(classifyCommand, "-url", address, "-login"), cli.Done, "1 tool")
		if got := auth.asked("scope"); got != "read" {
			t.Errorf("asked for %q", got)
		}
	}
}
