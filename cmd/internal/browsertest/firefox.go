package browsertest

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os/exec"
	"strings"
	"testing"

	"toolcount/cmd/internal/sitetest"
)

// firefoxPreferences keep Firefox off the network. geckodriver's fresh profile already has updates off.
var firefoxPreferences = map[string]any{
	"network.dns.disabled":                       true,
	"network.proxy.type":                         0,
	"network.captive-portal-service.enabled":     false,
	"network.connectivity-service.enabled":       false,
	"datareporting.policy.dataSubmissionEnabled": false,
	"toolkit.telemetry.enabled":                  false,
}

// Firefox is the address of a WebDriver session with headless Firefox.
type Firefox string

// StartFirefox runs Firefox until the test ends. Without it or geckodriver, it skips the test.
func StartFirefox(t testing.TB) Firefox {
	t.Helper()
	sitetest.Slow(t)
	program := findProgram("firefox-esr", "firefox")
	if program == "" {
		sitetest.Skip(t, "Firefox is not on PATH")
	}
	sessions := startGeckodriver(t, program) + "/session"
	var session struct{ SessionID string }
	err := webDriver(http.MethodPost, sessions, object{"capabilities": object{"alwaysMatch": object{
		"moz:firefoxOptions": object{"args": []string{"-headless"}, "prefs": firefoxPreferences},
	}}}, &session)
	if err != nil {
		t.Fatalf("cannot start %s: %v", program, err)
	}
	address := sessions + "/" + session.SessionID
	t.Cleanup(func() {
		if err := webDriver(http.MethodDelete, address, object{}, nil); err != nil {
			t.Errorf("cannot quit Firefox: %v", err)
		}
	})
	return Firefox(address)
}

// startGeckodriver returns the address of a driver on a free port of loopback.
func startGeckodriver(t testing.TB, firefox string) string {
	t.Helper()
	program := findProgram("geckodriver")
	if program == "" {
		sitetest.Skip(t, "geckodriver is not on PATH")
	}
	driver := exec.Command(program, "--port=0", "--binary", firefox, "--profile-root", t.TempDir())
	log, err := driver.StdoutPipe()
	if err == nil {
		err = driver.Start()
	}
	if err != nil {
		t.Fatalf("cannot start %s: %v", program, err)
	}
	t.Cleanup(func() { _, _ = driver.Process.Kill(), driver.Wait() })

	for lines := bufio.NewScanner(log); lines.Scan(); {
		if _, host, found := strings.Cut(lines.Text(), "Listening on "); found {
			go func() { _, _ = io.Copy(io.Discard, log) }() // A full pipe would stall the driver.
			return "http://" + host
		}
	}
	t.Fatalf("%s ended before it listened", program)
	return ""
}

type object = map[string]any

// webDriver sends one command of https://www.w3.org/TR/webdriver2/, and decodes its value into result, unless that is
// nil.
func webDriver(method, url string, parameters object, result any) error {
	body, err := json.Marshal(parameters)
	if err != nil {
		return err
	}
	request, err := http.NewRequest(method, url, bytes.NewReader(body))
	if err != nil {
		return err
	}
	response, err := (&http.Client{Timeout: 2 * stepTimeout}).Do(request)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		var failure struct{ Value struct{ Message string } }
		_ = json.NewDecoder(response.Body).Decode(&failure) // The status alone says enough.
		return fmt.Errorf("%s: %s", response.Status, failure.Value.Message)
	}
	return json.NewDecoder(response.Body).Decode(&struct{ Value any }{result})
}
