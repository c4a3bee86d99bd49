package resp

import (
	"bytes"
	"math"
	"slices"

	"prevlen/engine/decimal"
)

// The limits on a request.
const (
	MaxValue   = 512 << 20
	MaxInline  = 64 << 10
	MaxRequest = 1 << 30 // all the arguments of one command together
	MaxArgs    = 1 << 25 // each costs a slice header, whatever its length

	maxArgsBeforeAuth  = 10
	maxValueBeforeAuth = 16 << 10
)

// A ProtocolError ends a connection, since the next request cannot be found.
type ProtocolError string

func (e ProtocolError) Error() string { return "Protocol error: " + string(e) }

// A Parser reads requests from bytes that may arrive split anywhere.
type Parser struct {
	// NeedsAuth applies the tiny limits of a client that has yet to authenticate.
	NeedsAuth bool

	// How far an unfinished request has been checked, so that a long one is
	// not read again from its start each time more of it arrives.
	checked, argsLeft int
	announced         int // arguments in all
}

// PendingArgs is how many arguments the unfinished request has announced, or 0.
func (p *Parser) PendingArgs() int { return p.announced }

// Parse adds the first request in input to the batch and returns its size. It
// returns 0 if the request is unfinished: call again with the same bytes and
// more. An empty request has a size but adds nothing.
func (p *Parser) Parse(input []byte, batch *Batch) (int, error) {
	switch {
	case len(input) == 0:
		return 0, nil
	case Kind(input[0]) != Array:
		return parseInline(input, batch)
	case p.argsLeft > 0:
		if end, err := p.readArgs(input, p.checked, p.argsLeft, nil); end == 0 {
			return 0, err
		}
		batch.args = slices.Grow(batch.args, p.announced)
		p.argsLeft, p.announced = 0, 0
	}
	count, at := readLength(input, 0)
	switch {
	case at == 0:
		return 0, overlong(input, "too big mbulk count string")
	case count == notALength || count > MaxArgs:
		return 0, ProtocolError("invalid multibulk length")
	case count > maxArgsBeforeAuth && p.NeedsAuth:
		return 0, ProtocolError("unauthenticated multibulk length")
	case count <= 0:
		return at, nil
	}
	first := len(batch.args)
	end, err := p.readArgs(input, at, int(count), batch)
	if end == 0 {
		batch.args, p.announced = batch.args[:first], int(count)
		return 0, err
	}
	batch.Add()
	return end, nil
}

// readArgs reads count bulk strings into batch, or only checks them if batch
// is nil. It returns where they end, or 0 if they are unfinished or faulty.
func (p *Parser) readArgs(input []byte, at, count int, batch *Batch) (int, error) {
	for ; count > 0; count-- {
		size, start := readLength(input, at)
		switch {
		case start == 0:
			p.checked, p.argsLeft = at, count
			return 0, overlong(input[at:], "too big bulk count string")
		case Kind(input[at]) != Bulk:
			return 0, ProtocolError("expected '$', got '" + string(input[at:at+1]) + "'")
		case size < 0 || size > MaxValue:
			return 0, ProtocolError("invalid bulk length")
		case size > maxValueBeforeAuth && p.NeedsAuth:
			return 0, ProtocolError("unauthenticated bulk length")
		case int64(start)+size > MaxRequest:
			return 0, ProtocolError("too big request")
		}
		end := start + int(size)
		if end+2 > len(input) {
			p.checked, p.argsLeft = at, count
			return 0, nil
		}
		if batch != nil {
			batch.args = append(batch.args, input[start:end])
		}
		at = end + 2
	}
	return at, nil
}

const notALength = math.MinInt64

// readLength reads the header line at input[at]. next is 0 if it is unfinished.
func readLength(input []byte, at int) (length int64, next int) {
	// Lengths of one or two digits are nearly all of them.
	if line := input[at:]; len(line) >= 5 {
		first, second := line[1]-'0', line[2]-'0'
		if first <= 9 && line[2] == '\r' {
			return int64(first), at + 4
		}
		if first-1 < 9 && second <= 9 && line[3] == '\r' {
			return int64(first*10 + second), at + 5
		}
	}
	end := at + bytes.IndexByte(input[at:], '\r')
	if end < at || end+2 > len(input) {
		return 0, 0
	}
	length, ok := decimal.Parse(input[min(at+1, end):end])
	if !ok {
		length = notALength
	}
	return length, end + 2
}

func parseInline(input []byte, batch *Batch) (int, error) {
	end := bytes.IndexByte(input[:min(len(input), MaxInline+1)], '\n')
	if end < 0 {
		return 0, overlong(input, "too big inline request")
	}
	if batch.Split(bytes.TrimSuffix(input[:end], []byte("\r"))) != nil {
		return 0, ProtocolError("unbalanced quotes in request")
	}
	return end + 1, nil
}

// overlong returns err if an unfinished line is already past the limit.
func overlong(line []byte, err ProtocolError) error {
	if len(line) > MaxInline {
		return err
	}
	return nil
}
