package spelling

import "strings"

// Caseless drops what differs between two typings of one name: letter case and spacing.
func Caseless(name string) string { return strings.Join(strings.Fields(strings.ToLower(name)), " ") }
