package format

import "prevlen/engine/resp"

// appendRaw gives each value as it is, one to a line, as redis-cli --raw does.
func (f *Formatter) appendRaw(dst, replies []byte) (out, rest []byte) {
	var value resp.Value
	rest = value.Scan(replies)
	switch value.Kind {
	case resp.Error:
		return append(append(dst, value.Text...), '\n'), rest
	case resp.Boolean:
		return append(dst, truth(&value, "(true)", "(false)")...), rest
	}
	dst = f.appendInPieces(dst, payload(&value), func(dst, text []byte) []byte { return append(dst, text...) })
	for i := range value.Items {
		if value.Kind == resp.Map && i%2 == 1 {
			dst = append(dst, ' ')
		} else if i > 0 {
			dst = append(dst, '\n')
		}
		dst, rest = f.appendRaw(f.spill(dst), rest)
	}
	return dst, rest
}
