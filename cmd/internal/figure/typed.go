package figure

import "strings"

// typedMeasures are the measures that are no details.
var typedMeasures = strings.Fields(`tools read write named named.write unlisted unlisted.read unlisted.write
	destructive idempotent open_world deletes deletes.permanent deletes.trash deletes.unspecified disputed unsure decided`)
