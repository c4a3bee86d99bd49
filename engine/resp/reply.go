package resp

// A Kind is the first byte of a value on the wire.
type Kind byte

// The kinds of RESP2, then those that RESP3 adds.
const (
	Status  Kind = '+'
	Error   Kind = '-'
	Integer Kind = ':'
	Bulk    Kind = '$'
	Array   Kind = '*'

	Null      Kind = '_'
	Boolean   Kind = '#'
	Double    Kind = ','
	BigNumber Kind = '('
	BulkError Kind = '!'
	Verbatim  Kind = '='
	Map       Kind = '%'
	Set       Kind = '~'
	Push      Kind = '>'
	Attribute Kind = '|'
)

// A Value is a scalar, or the header of an aggregate whose items follow it.
type Value struct {
	Text  []byte // a scalar's payload, borrowed from the reply
	Items int    // how many values an aggregate holds; a map's pair is two
	Kind  Kind
}

// Next reads one value from well-formed replies. RESP2's two nulls come back
// as Null and a BulkError as Error. Attributes are passed over.
func Next(replies []byte) (value Value, rest []byte) {
	kind, end, n := Kind(replies[0]), 1, 0
	for ; replies[end] != '\r'; end++ {
		n = n*10 + int(replies[end]-'0') // meaningful only when the line is a length
	}
	line, rest := replies[1:end], replies[end+2:]
	switch kind {
	case Bulk, Verbatim, BulkError:
		if line[0] == '-' {
			return Value{Kind: Null}, rest
		}
		if kind == BulkError {
			kind = Error
		}
		return Value{Kind: kind, Text: rest[:n]}, rest[n+2:]
	case Array, Set, Push:
		if line[0] == '-' {
			return Value{Kind: Null}, rest
		}
		return Value{Kind: kind, Items: n}, rest
	case Map:
		return Value{Kind: Map, Items: 2 * n}, rest
	case Attribute:
		return Next(Skip(rest, 2*n))
	default:
		return Value{Kind: kind, Text: line}, rest
	}
}

// Skip returns what follows the first n whole replies.
func Skip(replies []byte, n int) []byte {
	for ; n > 0; n-- {
		var value Value
		value, replies = Next(replies)
		n += value.Items
	}
	return replies
}

// IsError reports whether the first reply is an error.
func IsError(replies []byte) bool {
	return len(replies) > 0 && (Kind(replies[0]) == Error || Kind(replies[0]) == BulkError)
}
