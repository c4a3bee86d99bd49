package commands

import (
	"fmt"
	"math"

	"prevlen/engine"
	"prevlen/engine/decimal"
	"prevlen/engine/list"
)

// is reports whether word is the upper-case keyword, in any case.
func is(word []byte, keyword string) bool { return engine.Is(word, keyword) }

func parseInt(arg []byte) (int64, error) {
	if n, ok := decimal.Parse(arg); ok {
		return n, nil
	}
	return 0, errNotInteger
}

func parseIntPair(first, second []byte) (a, b int64, err error) {
	a, err = parseInt(first)
	if err != nil {
		return 0, 0, err
	}
	b, err = parseInt(second)
	return a, b, err
}

func parseIntBetween(arg []byte, low, high int64) (int64, error) {
	n, err := parseInt(arg)
	if err == nil && (n < low || n > high) {
		err = engine.Error(fmt.Sprintf("ERR value is out of range, value must between %d and %d", low, high))
	}
	return n, err
}

// parseSigned reads a count whose sign is a direction: from the head, or from the tail.
func parseSigned(arg []byte) (count int, from list.End, err error) {
	n, err := parseIntBetween(arg, -math.MaxInt64, math.MaxInt64)
	if n < 0 {
		return int(-n), list.Tail, err
	}
	return int(n), list.Head, err
}

// parseAtLeast gives one error, whether arg is too low or no integer at all.
func parseAtLeast(arg []byte, low int64, otherwise error) (int, error) {
	if n, ok := decimal.Parse(arg); ok && n >= low {
		return int(n), nil
	}
	return 0, otherwise
}

func parseEnd(arg []byte) (list.End, error) {
	switch {
	case is(arg, "LEFT"):
		return list.Head, nil
	case is(arg, "RIGHT"):
		return list.Tail, nil
	}
	return list.Head, errSyntax
}

func parseDB(c *engine.Call, arg []byte) (*engine.DB, error) {
	index, err := parseIntBetween(arg, math.MinInt32, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	if index < 0 || index >= engine.Databases {
		return nil, errNoSuchDB
	}
	return c.Database(int(index)), nil
}
