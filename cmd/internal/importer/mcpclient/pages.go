package mcpclient

import (
	"context"
	"errors"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"toolcount/cmd/internal/importer/toollist"
)

const (
	// changeWait is how long a server whose list can change gets to say that it has.
	changeWait  = time.Second
	maxListings = 5
)

// lister asks one session for its tools.
type lister struct {
	session  *mcp.ClientSession
	recorder *rawListRecorder
	progress func(tools int)
	// changed holds a list_changed notification that no listing has followed yet.
	changed chan struct{}
	// version is the protocol version that is asked for.
	version string
	isHTTP  bool
}

// newClient announces what an agent's app does, since servers offer some tools only then.
// It declines whatever is asked, and has no roots.
//
//nolint:staticcheck // Roots and sampling are deprecated, but servers still ask for them.
func (l *lister) newClient() *mcp.Client {
	capabilities := &mcp.ClientCapabilities{
		RootsV2: &mcp.RootCapabilities{ListChanged: true},
		Elicitation: &mcp.ElicitationCapabilities{
			Form: &mcp.FormElicitationCapabilities{}, URL: &mcp.URLElicitationCapabilities{},
		},
	}
	capabilities.AddExtension("io.modelcontextprotocol/ui", // MCP Apps
		map[string]any{"mimeTypes": []string{"text/html;profile=mcp-app"}})
	return mcp.NewClient(&mcp.Implementation{Name: "toolcount", Version: "1"}, &mcp.ClientOptions{
		Capabilities: capabilities,
		CreateMessageHandler: func(context.Context, *mcp.CreateMessageRequest) (*mcp.CreateMessageResult, error) {
			const userRejected = -1
			return nil, &jsonrpc.Error{Code: userRejected, Message: "toolcount only lists tools, and declines sampling"}
		},
		ElicitationHandler: func(context.Context, *mcp.ElicitRequest) (*mcp.ElicitResult, error) {
			return &mcp.ElicitResult{Action: "decline"}, nil
		},
		ToolListChangedHandler: func(context.Context, *mcp.ToolListChangedRequest) {
			select {
			case l.changed <- struct{}{}:
			default:
			}
		},
	})
}

// stableList lists the tools, and again for as long as the server says that they have changed.
func (l *lister) stableList(ctx context.Context) (*toollist.List, error) {
	live, err := l.allPages(ctx)
	for listings := 1; err == nil; listings++ {
		// Over HTTP, notifications need a stream that the server may lack.
		mayHaveMissed := listings == 1 && l.isHTTP && l.offersChanges()
		if !l.awaitChange(ctx) && !mayHaveMissed {
			break
		}
		if listings == maxListings {
			live.Warnf("the server's list was still changing after it was read %d times; the last one is used", maxListings)
			break
		}
		live, err = l.allPages(ctx)
	}
	if err != nil {
		return nil, err
	}
	list, err := live.List()
	if err != nil {
		return nil, userError{err}
	}
	return list, nil
}

func (l *lister) offersChanges() bool {
	offers := l.session.InitializeResult().Capabilities
	return offers != nil && offers.Tools != nil && offers.Tools.ListChanged
}

// awaitChange reports whether the list has changed. It leaves half of the remaining time for listing again.
func (l *lister) awaitChange(ctx context.Context) bool {
	if len(l.changed) == 0 && !l.offersChanges() {
		return false
	}
	wait := changeWait
	if deadline, has := ctx.Deadline(); has {
		wait = min(wait, time.Until(deadline)/2)
	}
	select {
	case <-l.changed:
		return true
	case <-time.After(wait):
	case <-ctx.Done():
	}
	return false
}

// allPages follows the cursors. An empty one means more pages from revision 2026-07-28, and was
// often the end before. So it is always sent back, and the reply shows which was meant.
func (l *lister) allPages(ctx context.Context) (*toollist.Live, error) {
	var live toollist.Live
	var cursor *string
	seen := map[string]bool{}
	for number := 1; number <= toollist.MaxPages; number++ {
		afterEmpty := cursor != nil && *cursor == ""
		page, err := l.page(ctx, cursor, number)
		switch {
		case afterEmpty && err != nil && ctx.Err() == nil:
			live.Gapf("page %d ends in an empty cursor, for which the server sends an error and no page", number-1)
			return &live, nil
		case err != nil:
			return nil, err
		case afterEmpty && live.Repeats(page):
			if l.session.InitializeResult().ProtocolVersion > handshakeVersion {
				live.Warnf("page %d ends in an empty cursor, for which the server repeats itself; "+
					"the list is taken to end there", number-1)
			}
			return &live, nil
		}
		before := live.Len()
		if err := live.Add(page); err != nil {
			return nil, userErrorf("%w; have the server offer fewer", err)
		}
		l.progress(live.Len())
		cursor = page.NextCursor
		// A cursor is opaque, so the same one may lead on for as long as it brings new tools.
		isStuck := cursor != nil && seen[*cursor] && live.Len() == before
		switch {
		case cursor == nil, isStuck && *cursor == "":
			return &live, nil
		case isStuck:
			return nil, userErrorf("the server repeats a cursor on page %d, so its list would never end; "+
				"report that to its vendor", number)
		}
		seen[*cursor] = true
	}
	return nil, userErrorf("the server is past the limit of 1,000 pages of tools/list; have it send larger ones")
}

func (l *lister) page(ctx context.Context, cursor *string, number int) (toollist.Page, error) {
	l.recorder.setCursor(cursor)
	_, err := l.session.ListTools(ctx, &mcp.ListToolsParams{})
	for try := 1; try < maxTries && l.mayResend(err); try++ {
		_, err = l.session.ListTools(ctx, &mcp.ListToolsParams{})
	}
	if err != nil {
		return toollist.Page{}, err
	}
	page, err := toollist.ParsePage(l.recorder.lastPage())
	if err != nil {
		return page, userErrorf("page %d of the server's list is faulty: %w; report that to its vendor", number, err)
	}
	return page, nil
}

// mayResend reports whether a request's stream broke, in the revision that has no way to resume one.
func (l *lister) mayResend(err error) bool {
	return err != nil && l.isHTTP && l.version == latestVersion && errors.Is(explain(err), errStopped)
}
