package toollist

import "toolcount/cmd/internal/support/diag"

// ParsePage reads one result of tools/list, which may be empty. It gives nil if there is an error in it.
func ParsePage(result string, faults *diag.List) *List {
	r := newReader("")
	for page := range r.values(result) {
		if members := page.object(); members.get("tools").isArray() {
			r.readPage(members.get("tools"), members.get("nextCursor"))
		}
	}
	if r.pages == 0 && len(r.faults) == 0 {
		r.errorf(1, `it has no array "tools"; check that the server offers tools`)
	}
	if faults.Add(r.faults...); len(r.faults) > 0 {
		return nil
	}
	return &r.List
}
