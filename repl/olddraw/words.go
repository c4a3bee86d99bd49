package olddraw

import (
	"fmt"
	"strconv"
)

type noun struct{ one, many string }

var (
	bytes    = noun{"byte", "bytes"}
	elements = noun{"element", "elements"}
	entries  = noun{"entry", "entries"}
	nodes    = noun{"node", "nodes"}
	matches  = noun{"match", "matches"}
	steps    = noun{"step", "steps"}
)

func (n noun) count(count int) string {
	if count == 1 {
		return "1 " + n.one
	}
	return number(count) + " " + n.many
}

// number groups the digits of a count in threes.
func number[T int | int64](n T) string {
	s := strconv.FormatInt(int64(n), 10)
	for at := len(s) - 3; at > 0; at -= 3 {
		s = s[:at] + "," + s[at:]
	}
	return s
}

// memory gives a size exactly while it is short, and rounded after that.
func memory(size int64) string {
	switch {
	case size < 100<<10:
		return number(size) + " B"
	case size < 1<<20:
		return fmt.Sprintf("%.0f KB", float64(size)/(1<<10))
	case size < 1<<30:
		return fmt.Sprintf("%.1f MB", float64(size)/(1<<20))
	}
	return fmt.Sprintf("%.1f GB", float64(size)/(1<<30))
}
