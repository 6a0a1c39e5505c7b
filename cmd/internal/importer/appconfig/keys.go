package appconfig

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"toolcount/cmd/internal/diag"
)

// The keys of an entry, by what becomes of them.
var (
	usedKeys = strings.Fields(`enabled disabled command args env environment envFile env_vars cwd
		type url httpUrl serverUrl headers http_headers env_http_headers bearer_token_env_var`)
	// harmlessKeys change neither the server nor the account.
	harmlessKeys = strings.Fields(`name description version gallery source dev required trust autoApprove alwaysAllow alwaysLoad
		tools default_tools_approval_mode timeout startup_timeout_sec startup_timeout_ms tool_timeout_sec`)
	filterKeys = strings.Fields(`includeTools excludeTools enabled_tools disabled_tools disabledTools`)
	signInKeys = strings.Fields(`oauth auth scopes oauth_resource`)
	// unsupportedKeys get credentials, or choose a machine, in a way that only the app can.
	unsupportedKeys = strings.Fields(`headersHelper http_headers_helper bearer_token authProviderType targetAudience targetServiceAccount
		experimental_environment tcp`)
)

// checkKeys sees to it that no key that may matter is passed over in silence.
func (s *Server) checkKeys(x *expander, keys object) {
	for _, key := range slices.Sorted(maps.Keys(keys)) {
		isIn := func(list []string) bool {
			return slices.ContainsFunc(list, func(known string) bool { return strings.EqualFold(known, key) })
		}
		value := strings.Join(strings.Fields(string(keys[key])), "")
		switch {
		case isIn(usedKeys), isIn(harmlessKeys), slices.Contains([]string{"null", "false", `""`, "[]", "{}"}, value):
		case isIn(filterKeys):
			s.Notices = append(s.Notices, key+" hides tools from the app's model, but all that the server lists are imported")
		case isIn(signInKeys):
			if string(keys.at(key)["enabled"]) != "false" {
				s.SignInKey = key
			}
		case isIn(unsupportedKeys):
			x.failf("its key %q is not supported, and without it the server may list other tools; import it alone, with -url and -header-env or -token-env", key)
		default:
			s.Notices = append(s.Notices, fmt.Sprintf("its key %q is unknown and was not used; if it chooses a server or an account, the app may get other tools", diag.Excerpt(key)))
		}
	}
}
