package mcpclient

import (
	"errors"
	"net/http"
	"strings"
	"testing"
)

// These tests judge addresses as text, and connect to none.
func TestOnlyAnIntranetServerMaySignInOnTheIntranet(t *testing.T) {
	for address, want := range map[string]bool{
		"10.1.2.3:443": true, "[fd12::1]:443": true, "100.64.0.9:443": true, "192.0.2.1:443": false, "127.0.0.1:80": false,
	} {
		client := newDiscovery(nil, statusError{fromIntranet: isIntranet(address)}).client
		if got := client != http.DefaultClient; got != want {
			t.Errorf("%s: got %t", address, got)
		}
	}
	if refuseLinkLocal("tcp", "[fe80::1]:443", nil) == nil || refuseLinkLocal("tcp", "10.1.2.3:443", nil) != nil {
		t.Error("only a link-local address should be refused")
	}
}

func TestAClientIsNotAdvisedForAPrivateAddress(t *testing.T) {
	got := explainSignIn(errors.New("failed to register client: non-public ip address")).Error()
	if strings.Contains(got, "-client-id") || !strings.Contains(got, "private network") {
		t.Error(got)
	}
}
