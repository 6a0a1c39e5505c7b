package inventory

// texts holds each text of a server once. A tool seldom changes from week to
// week, so its copies would otherwise be most of a long history's memory.
type texts map[string]string

// share makes a list's tools use the texts of the lists that came before.
func (t texts) share(list *List) {
	if list == nil {
		return
	}
	for i := range list.Tools {
		tool := &list.Tools[i]
		for _, text := range []*string{&tool.Name, &tool.Description, &tool.Title, &tool.Schema, &tool.Output} {
			if known, has := t[*text]; has {
				*text = known
			} else {
				t[*text] = *text
			}
		}
	}
}
