package shell

import (
	"context"
	"strconv"

	"prevlen/engine/resp"
	"prevlen/help/lang"
	"prevlen/repl/backend"
	"prevlen/repl/draw"
)

func (r *runner) show(ctx context.Context, c *call) error {
	query, err := ParseRange(c.args[1:])
	if err != nil {
		return errUsage
	}
	query.Force = c.has("--force")
	item, err := r.Show(ctx, c.args[0], query, c.has("--plain"))
	if err == nil {
		item.Place = c.at
		r.write(item)
	}
	return err
}

// Show is the command :show. It returns a Picture.
func (s *Shell) Show(ctx context.Context, key string, query backend.Query, plain bool) (*Item, error) {
	value, err := s.backend.Inspect(ctx, key, query)
	if err != nil {
		return nil, lang.Errorf("cannot show %s: %w", resp.Quote(key), err)
	}
	return &Item{Kind: Picture, Key: key, Detail: &Detail{Value: value, View: draw.View{Plain: plain, Open: query.Ranged}}}, nil
}

func (r *runner) compare(ctx context.Context, c *call) error {
	key := c.args[0]
	generations, err := r.backend.Compare(ctx, key, backend.Query{Stop: -1, Force: c.has("--force")})
	if err != nil {
		return lang.Errorf("cannot compare %s: %w", resp.Quote(key), err)
	}
	r.write(&Item{Kind: Comparison, Place: c.at, Key: key, Detail: &Detail{Generations: generations}})
	return nil
}

// ParseRange reads the START and STOP of a picture, which may both be left out.
func ParseRange(args []string) (backend.Query, error) {
	if len(args) == 0 {
		return backend.Whole, nil
	}
	start, badStart := strconv.ParseInt(args[0], 10, 64)
	stop, badStop := strconv.ParseInt(args[len(args)-1], 10, 64)
	if len(args) != 2 || badStart != nil || badStop != nil {
		return backend.Query{}, lang.Errorf("a range is two indexes, such as 0 -1")
	}
	return backend.Query{Start: start, Stop: stop, Ranged: true}, nil
}

func (r *runner) trace(_ context.Context, c *call) error {
	switch {
	case len(c.args) > 0:
		on, err := parseOnOff(c.args[0])
		if err != nil {
			return err
		}
		return r.setTrace(on)
	case r.options.Trace:
		r.remark(c.at, lang.Sprintf("(trace is on)"))
	default:
		r.remark(c.at, lang.Sprintf("(trace is off)"))
	}
	return nil
}

func (s *Shell) setTrace(on bool) error {
	announces := s.options.Announce && !s.settings.Strict
	err := s.backend.Observe(backend.Interest{Conversions: announces, Steps: on, Changes: s.options.Changes})
	s.options.Trace = on && err == nil
	return err
}
