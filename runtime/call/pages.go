package call

import (
	"context"
	"errors"

	"github.com/mcpgen/mcpgen/internal/value"
	"github.com/mcpgen/mcpgen/runtime/internal/hook"
)

// Pager reads a list page by page. Generated packages wrap it in typed iterators.
type Pager struct {
	client Client
	tool   string
	// args are those of the next page. If stuck is set, the list may go on although there are none.
	args  any
	stuck error
	done  bool
	asked map[string]bool
}

// Pages starts at the page that the arguments give. It sends nothing.
func (c Client) Pages(tool string, args any) *Pager {
	return &Pager{client: c, tool: tool, args: args, asked: map[string]bool{}}
}

// More reports whether Next has a page or an error to give.
func (p *Pager) More() bool { return !p.done }

// Next stores the next page in the value that into points to. An error ends the list.
// It is an error too if the list goes on but cannot be followed, or if a cursor comes round again.
func (p *Pager) Next(ctx context.Context, into any) error {
	p.done = true
	if p.stuck != nil {
		return p.stuck
	}
	got, err := p.client.send(ctx, hook.Request{Step: hook.Call, Tool: p.tool}, p.args)
	if err != nil {
		return err
	}
	if err := store(got, into); err != nil {
		return err
	}
	switch next := string(value.AppendCanonical(nil, got.Next.Arguments)); {
	case got.Next.Obstacle != "":
		p.stuck = errors.New(got.Next.Obstacle)
	case got.Next.Arguments == nil:
		return nil
	case p.asked[next]:
		p.stuck = errors.New(p.tool + " led back to a page that it has given, so the list may be incomplete")
	default:
		p.asked[next], p.args = true, encoded(next)
	}
	p.done = false
	return nil
}

// encoded is arguments that are JSON already.
type encoded string

func (e encoded) MarshalJSON() ([]byte, error) { return []byte(e), nil }
