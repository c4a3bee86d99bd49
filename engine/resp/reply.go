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
	rest = value.Scan(replies)
	return value, rest
}

// Scan is Next for hot loops, where copying a Value costs more than reading it.
func (v *Value) Scan(replies []byte) (rest []byte) {
	kind, end, n := Kind(replies[0]), 1, 0
	for ; replies[end] != '\r'; end++ {
		n = n*10 + int(replies[end]-'0') // meaningful only when the line is a length
	}
	line, rest := replies[1:end], replies[end+2:]
	v.Kind, v.Text, v.Items = kind, nil, 0
	switch {
	case (kind == Bulk || kind == Array) && line[0] == '-':
		v.Kind = Null
	case kind == Bulk, kind == Verbatim:
		v.Text, rest = rest[:n], rest[n+2:]
	case kind == BulkError:
		v.Kind, v.Text, rest = Error, rest[:n], rest[n+2:]
	case kind == Array, kind == Set, kind == Push:
		v.Items = n
	case kind == Map:
		v.Items = 2 * n
	case kind == Attribute:
		rest = v.Scan(Skip(rest, 2*n))
	default:
		v.Text = line
	}
	return rest
}

// Skip returns what follows the first n whole replies.
func Skip(replies []byte, n int) []byte {
	for ; n > 0; n-- {
		var value Value
		replies = value.Scan(replies)
		n += value.Items
	}
	return replies
}

// IsError reports whether the first reply is an error.
func IsError(replies []byte) bool {
	return len(replies) > 0 && (Kind(replies[0]) == Error || Kind(replies[0]) == BulkError)
}
