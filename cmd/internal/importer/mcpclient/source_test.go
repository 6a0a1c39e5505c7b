package mcpclient

import (
	"net/url"
	"strings"
	"testing"
)

func TestSourceOfAnEndpoint(t *testing.T) {
	for address, want := range map[string]string{
		"https://me:pw@acme.example/v1/mcp?key=k#f": "https://acme.example/v1/mcp",
		"https://acme.example/s/Zm9vYmFy/mcp":       "https://acme.example",
		"http://localhost:8080/mcp":                 "",
		"http://app.localhost/mcp":                  "",
		"http://127.0.0.1/mcp":                      "",
		"http://127.1/mcp":                          "",
		"http://[::1]/mcp":                          "",
		"http://192.168.0.2/mcp":                    "",
	} {
		parsed, err := url.Parse(address)
		if err != nil {
			t.Fatal(err)
		}
		if got := (Endpoint{URL: parsed}).source().URL; got != want {
			t.Errorf("%s is published as %q, not %q", address, got, want)
		}
	}
}

func TestSourceOfACommand(t *testing.T) {
	for command, want := range map[string]string{
		"npx -y @acme/mcp@1.2 /home/me --key k": ": npx -y @acme/mcp@1.2",
		"uvx acme-mcp==1.2":                     ": uvx acme-mcp==1.2",
		"npx /home/me/server":                   ".",
		"npx https://me:pw@acme.example/a.tgz":  ".",
		"/home/me/server k":                     ".",
	} {
		if got := Command(strings.Fields(command)).source().Note; got != "Listed over stdio"+want {
			t.Errorf("%s is published as %q", command, got)
		}
	}
}
