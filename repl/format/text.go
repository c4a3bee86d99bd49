package format

import (
	"prevlen/engine/decimal"
	"prevlen/engine/resp"
	"prevlen/repl/palette"
)

// appendText formats one value as redis-cli does on a terminal, without the
// last newline. Its first line is already indented; the others get indent.
func (f *Formatter) appendText(dst, replies []byte, indent int) (out, rest []byte) {
	var value resp.Value
	rest = value.Scan(replies)
	colors := &f.Palette
	switch value.Kind {
	case resp.Bulk:
		if f.Mode == Pretty && isDocument(value.Text) {
			return f.appendDocument(dst, value.Text, indent), rest
		}
		dst = f.appendInPieces(append(colors.String.Begin(dst), '"'), value.Text, f.escape)
		return colors.String.End(append(dst, '"')), rest
	case resp.Integer:
		dst = append(colors.Number.Begin(dst), "(integer) "...)
		return colors.Number.End(append(dst, value.Text...)), rest
	case resp.Status:
		return appendLabelled(dst, &colors.Status, "", value.Text), rest
	case resp.Error:
		return appendLabelled(dst, &colors.Error, "(error) ", value.Text), rest
	case resp.Double:
		return appendLabelled(dst, &colors.Number, "(double) ", value.Text), rest
	case resp.BigNumber:
		return appendLabelled(dst, &colors.Number, "(big number) ", value.Text), rest
	case resp.Boolean:
		return colors.Number.Append(dst, truth(&value, "(true)", "(false)")), rest
	case resp.Null:
		return colors.Dim.Append(dst, "(nil)"), rest
	case resp.Verbatim:
		return appendLines(dst, payload(&value)), rest
	default:
		return f.appendItems(dst, &value, rest, indent)
	}
}

// escape is the inside of a quoted string.
func (f *Formatter) escape(dst, text []byte) []byte {
	if resp.PlainInQuotes(text) {
		return append(dst, text...)
	}
	quoted := resp.AppendQuoted(dst, text, !f.Strict)
	return append(quoted[:len(dst)], quoted[len(dst)+1:len(quoted)-1]...)
}

func appendLabelled(dst []byte, color *palette.Color, label string, text []byte) []byte {
	return color.End(resp.AppendText(append(color.Begin(dst), label...), text))
}

// appendItems numbers the items of an aggregate, aligned to the right.
func (f *Formatter) appendItems(dst []byte, aggregate *resp.Value, items []byte, indent int) (out, rest []byte) {
	count, mark, empty := layout(aggregate)
	if count == 0 {
		return f.Palette.Dim.Append(dst, empty), items
	}
	number := appendSpaces(make([]byte, 0, decimal.MaxLen), digits(count))
	inner := indent + len(number) + len(") ")
	for i := range count {
		if i > 0 {
			dst = appendSpaces(append(f.spill(dst), '\n'), indent)
		}
		increment(number)
		dst = append(append(f.Palette.Dim.Begin(dst), number...), mark)
		dst, items = f.appendText(append(f.Palette.Dim.End(dst), ' '), items, inner)
		if aggregate.Kind == resp.Map {
			dst = append(dst, " => "...)
			if spansLines(items) {
				dst = appendSpaces(append(dst, '\n'), inner)
			}
			dst, items = f.appendText(dst, items, inner)
		}
	}
	return dst, items
}

// layout tells how many numbered entries an aggregate has, the mark after each
// number, and what stands for it when there are none.
func layout(aggregate *resp.Value) (count int, mark byte, empty string) {
	switch aggregate.Kind {
	case resp.Map:
		return aggregate.Items / 2, '#', "(empty hash)"
	case resp.Set:
		return aggregate.Items, '~', "(empty set)"
	case resp.Push:
		return aggregate.Items, ')', "(empty push)"
	default:
		return aggregate.Items, ')', "(empty array)"
	}
}

// spansLines reports whether the first value has several numbered entries, at
// any depth.
func spansLines(replies []byte) bool {
	value, rest := resp.Next(replies)
	if count, _, _ := layout(&value); count != 1 {
		return count > 1
	}
	return spansLines(resp.Skip(rest, value.Items-1))
}

// increment adds one to a number padded with blanks, as an odometer does.
func increment(number []byte) {
	at := len(number) - 1
	for ; number[at] == '9'; at-- {
		number[at] = '0'
	}
	number[at] = max(number[at], '0') + 1
}

func digits(n int) int {
	count := 1
	for ; n >= 10; n /= 10 {
		count++
	}
	return count
}

func appendSpaces(dst []byte, n int) []byte {
	for range n {
		dst = append(dst, ' ')
	}
	return dst
}
