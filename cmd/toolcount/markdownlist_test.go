package main

import "testing"

func TestSectionAndExpectSettleAList(t *testing.T) {
	t.Parallel()
	const page = "## Tools\n- `get_saw`\n## Nails\n- `get_nail`\n- `get_tack`\n"
	exits(t, classifyText(t, page), 1, "-section")
	exits(t, classifyText(t, page, "-section", "Tools", "-section", "Nails", "-expect", "3"), 0, `2 under "Nails"`)
	exits(t, classifyText(t, page, "-section", "Nails", "-expect", "3"), 1, "-expect is 3, but the list has 2", "get_saw")
	exits(t, classifyText(t, `["get_saw"]`, "-expect", "2"), 1, "-expect is 2, but the list has 1")
	exits(t, classifyText(t, `["get_saw"]`, "-expect", "0"), 2, "1 or more")
}
