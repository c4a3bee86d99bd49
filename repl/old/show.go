package old

import (
	"context"
	"fmt"
	"strconv"

	"prevlen/engine/resp"
	"prevlen/repl/draw"
)

func showCommand(_ context.Context, s *Shell, _ place, args []string) error {
	key, span := args[0], [2]int64{0, -1}
	if len(args) == 2 {
		return errUsage
	}
	for i, arg := range args[1:] {
		index, err := strconv.ParseInt(arg, 10, 64)
		if err != nil {
			return errUsage
		}
		span[i] = index
	}
	snapshot, err := s.current.client.Inspect([]byte(key), span[0], span[1])
	if err != nil {
		return fmt.Errorf("cannot show %s: %w", quote(key), err)
	}
	s.asides().print(draw.Show(key, snapshot, draw.View{Open: len(args) > 1}, s.style()).Text())
	return nil
}

func splitRedisWords(text string) ([]string, error) {
	words, fault := resp.Words([]byte(text))
	if fault != nil {
		return nil, fault
	}
	args := make([]string, len(words))
	for i, word := range words {
		args[i] = string(word.Value)
	}
	return args, nil
}

func traceCommand(_ context.Context, s *Shell, _ place, args []string) (err error) {
	if len(args) == 0 {
		s.asides().remark("(trace is " + onOff(s.options.Trace) + ")")
		return nil
	}
	err = parseOnOff(args[0], &s.options.Trace)
	s.observe()
	return err
}
