package tally

// shortHistory is the most bytes that the histories of all servers may take on one page.
const shortHistory = 450_000

// isLongHistory is decided here, from the data alone, so that every link in every language agrees on where a history is.
func isLongHistory(servers []*Server) bool {
	size := 0
	for _, server := range servers {
		for _, step := range server.Steps {
			if size += step.size(server); size > shortHistory {
				return true
			}
		}
	}
	return false
}

// size is more bytes than the step takes on a page, with its share of the chart.
func (s Step) size(server *Server) int {
	const perStep, perSource, perChange = 4000, 300, 600
	size := perStep + 12*markedUpSize(server.Name, server.ID)
	for _, state := range s.Ends() {
		for _, source := range state.Sources {
			size += perSource + markedUpSize(source.Title, source.URL, source.Note)
		}
	}
	for _, c := range s.Changes {
		size += perChange + markedUpSize(server.ID, c.Tool.Name, c.Tool.Name, c.Tool.Description, c.Parameter, c.Old, c.New)
	}
	return size
}

// markedUpSize allows for each character but a-z to be escaped, spelled out as invisible, or to end a marked word.
func markedUpSize(texts ...string) (size int) {
	for _, text := range texts {
		for _, r := range text {
			if size++; r < 'a' || r > 'z' {
				size += 20
			}
		}
	}
	return size
}
