package engine

import (
	"bytes"
	"fmt"
	"math"
	"strconv"

	"prevlen/engine/decimal"
	"prevlen/engine/list"
)

// is reports whether word is the upper-case keyword, in any case.
func is(word []byte, keyword string) bool {
	if len(word) != len(keyword) {
		return false
	}
	for i, b := range word {
		if b-'a' < 26 {
			b -= 'a' - 'A'
		}
		if b != keyword[i] {
			return false
		}
	}
	return true
}

func parseInt(arg []byte) (int64, error) {
	if n, ok := decimal.Parse(arg); ok {
		return n, nil
	}
	return 0, errNotInteger
}

func parseIntPair(first, second []byte) (a, b int64, err error) {
	if a, err = parseInt(first); err == nil {
		b, err = parseInt(second)
	}
	return a, b, err
}

func parseIntBetween(arg []byte, low, high int64) (int64, error) {
	n, err := parseInt(arg)
	if err == nil && (n < low || n > high) {
		err = replyError(fmt.Sprintf("ERR value is out of range, value must between %d and %d", low, high))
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

// parseFloat follows C's strtod, where Go's grammar differs from it: hex needs
// no exponent, and digits take no underscores. NaN is refused.
func parseFloat(arg []byte) (float64, bool) {
	if n, ok := decimal.Parse(arg); ok {
		return float64(n), true
	}
	number := string(arg)
	if bytes.ContainsAny(arg, "xX") && !bytes.ContainsAny(arg, "pP") {
		number += "p0"
	}
	f, err := strconv.ParseFloat(number, 64)
	return f, err == nil && !math.IsNaN(f) && bytes.IndexByte(arg, '_') < 0
}

func (e *Engine) parseDB(arg []byte) (*database, error) {
	index, err := parseIntBetween(arg, math.MinInt32, math.MaxInt32)
	if err != nil {
		return nil, err
	}
	if index < 0 || index >= databaseCount {
		return nil, errNoSuchDB
	}
	return &e.dbs[index], nil
}

// span turns Redis's inclusive indexes, which count from the tail when they
// are negative, into a start and a count within a list.
func span(start, stop int64, length int) (first, count int) {
	n := int64(length)
	if start < 0 {
		start = max(start+n, 0)
	}
	if stop < 0 {
		stop += n
	}
	if stop = min(stop, n-1); start > stop {
		return 0, 0
	}
	return int(start), int(stop - start + 1)
}
