package web

import (
	"context"
	"slices"
	"strconv"

	"prevlen/engine/commands"
	"prevlen/engine/layout"
	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/draw"
	"prevlen/repl/shell"
)

// A picture follows the key that was last touched.
type picture struct {
	key    string
	chosen bool // there is such a key, even if it is ""
	value  layout.Value
	fresh  bool // value is current, and marks what the latest command changed
	plain  bool
	keys   []string // on offer
}

// notice learns from each item which key is in use.
func (p *picture) notice(item *shell.Item) {
	switch item.Kind {
	case shell.Echo, shell.Late:
		p.fresh = false
	case shell.Reply:
		p.fresh = false
		if command := commands.Table().Lookup(item.Args[0]); command != nil {
			for _, key := range command.KeysOf(item.Args) {
				p.key, p.chosen = string(key), true
			}
		}
	case shell.Changed, shell.Picture:
		if item.Value.Type != "" {
			p.key, p.chosen, p.value, p.fresh = item.Key, true, item.Value, !item.View.Open
		}
	}
}

func (p *picture) choose(index string) {
	if i, err := strconv.Atoi(index); err == nil && i >= 0 && i < len(p.keys) {
		p.key, p.chosen, p.fresh = p.keys[i], true, false
	}
}

// describe fills in the picture and the keys to choose from.
func (p *picture) describe(ctx context.Context, b backend.Backend, columns int, state *State) {
	const mostKeys = 200
	p.keys, _ = b.Keys(ctx, "", mostKeys)
	if !p.fresh {
		p.value, _ = b.Inspect(ctx, p.key, backend.Whole) // a missing key has no type
	}
	exists := p.chosen && p.value.Type != ""
	if exists {
		p.keys = append(p.keys, p.key)
	}
	p.keys = slices.Compact(slices.Sorted(slices.Values(p.keys)))
	for _, key := range p.keys {
		state.Keys = append(state.Keys, resp.Quote(key[:min(len(key), 60)]))
	}
	state.Key, state.Plain = -1, p.plain
	switch {
	case exists:
		state.Key, state.Picture = slices.Index(p.keys, p.key), pictureBlock(p.draw(columns))
	case p.chosen:
		state.Picture.Text = lang.Sprintf("There is no key %.60s now.", resp.Quote(p.key))
	default:
		state.Picture.Text = lang.Sprintf("The key that you touch is drawn here. Try RPUSH mylist A B C")
	}
}

func (p *picture) draw(columns int) draw.Picture {
	return draw.Show(p.key, p.value, draw.View{Plain: p.plain}, styleFor(columns))
}

// file is the picture for a slide, whatever the width of the page.
func (p *picture) file() string { return p.draw(80).SVG(draw.Light) }

// styleFor draws no narrower than a picture can bear. The page scales it to fit.
func styleFor(columns int) draw.Style { return draw.Style{Width: min(max(columns, 40), 100)} }

func pictureBlock(picture draw.Picture) Block {
	return Block{Kind: "picture", Text: picture.Text(), SVG: picture.SVG(draw.Auto)}
}
