package format

import "prevlen/engine/resp"

// appendCSV flattens a reply into one row, as redis-cli --csv does.
func (f *Formatter) appendCSV(dst, replies []byte) (out, rest []byte) {
	var value resp.Value
	rest = value.Scan(replies)
	switch value.Kind {
	case resp.Bulk, resp.Status, resp.Verbatim:
		return f.appendField(dst, payload(&value)), rest
	case resp.Error:
		return f.appendField(append(dst, "ERROR,"...), value.Text), rest
	case resp.Integer, resp.Double, resp.BigNumber:
		return append(dst, value.Text...), rest
	case resp.Boolean:
		return append(dst, truth(&value, "true", "false")...), rest
	case resp.Null:
		return append(dst, "NULL"...), rest
	}
	for i := range value.Items {
		if i > 0 {
			dst = append(dst, ',')
		}
		dst, rest = f.appendCSV(dst, rest)
	}
	return dst, rest
}

// appendField doubles a quote where redis-cli writes \", which would end the
// field early for any CSV reader.
func (f *Formatter) appendField(dst, text []byte) []byte {
	start := len(dst)
	dst = resp.AppendQuoted(dst, text, !f.Strict)
	if f.Strict || len(dst)-start == len(text)+len(`""`) {
		return dst
	}
	for at := start + 1; at < len(dst)-1; at++ {
		if dst[at] == '"' {
			dst[at-1] = '"'
		}
	}
	return dst
}
