package main

import (
	"fmt"
	"net/http"
	"net/url"
	"os"
	"regexp"
	"strings"

	"golang.org/x/net/http/httpguts"

	"toolcount/cmd/internal/cli"
	"toolcount/cmd/internal/importer/mcpclient"
	"toolcount/cmd/internal/spelling"
)

// endpoint quotes neither the address nor a flag's value in an error, since either may hold a secret.
func (s *listSource) endpoint(call cli.Call) (mcpclient.Target, error) {
	address, err := url.Parse(s.url)
	if err != nil || !spelling.IsWebAddress(s.url) {
		return nil, cli.Usagef("-url takes an address that starts with https:// or http://")
	}
	header := http.Header{}
	for _, pair := range s.headerVariables {
		name, variable, _ := strings.Cut(pair, "=")
		if !httpguts.ValidHeaderFieldName(name) || variable == "" {
			return nil, cli.Usagef("-header-env takes a header and a variable's name, as in X-Api-Key=ACME_KEY")
		}
		value, err := secretFrom(variable, "-header-env")
		if err != nil {
			return nil, err
		}
		header.Set(name, value)
	}
	if s.tokenVariable != "" {
		token, err := secretFrom(s.tokenVariable, "-token-env")
		if err != nil {
			return nil, err
		}
		header.Set("Authorization", "Bearer "+strings.TrimPrefix(token, "Bearer "))
	}
	login, err := s.login.settings(call)
	return mcpclient.Endpoint{URL: address, Header: header, Login: login}, err
}

// variableName matches what is safe to quote in an error. Anything else may be a secret that the shell expanded.
var variableName = regexp.MustCompile(`^[A-Z]+(_[A-Z]+\d?)*$`)

func secretFrom(variable, flagName string) (string, error) {
	switch value := strings.TrimSpace(os.Getenv(variable)); {
	case value == "" && variableName.MatchString(variable):
		return "", fmt.Errorf("the environment variable %s is empty or not set; export it for %s", variable, flagName)
	case value == "":
		return "", fmt.Errorf("%s names no environment variable that is set; give the variable's name, with no $, and not its value", flagName)
	case !httpguts.ValidHeaderFieldValue(value):
		return "", fmt.Errorf("the environment variable %s holds a line break or a control character; remove it", variable)
	default:
		return value, nil
	}
}
