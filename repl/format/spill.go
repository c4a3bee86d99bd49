package format

import "unicode/utf8"

// spillSize is how much text gathers before it goes to Formatter.Spill, and how
// much of a long string is escaped at a time.
const spillSize = 128 << 10

// spill hands over the text so far, if there is much of it.
func (f *Formatter) spill(dst []byte) []byte {
	if len(dst) < spillSize || f.Spill == nil {
		return dst
	}
	f.Spill(dst)
	return dst[:0]
}

// appendInPieces encodes a string that may be long, and that escapes can make six times longer.
func (f *Formatter) appendInPieces(dst, text []byte, encode func(dst, text []byte) []byte) []byte {
	for len(text) > spillSize {
		end := pieceEnd(text)
		dst, text = f.spill(encode(dst, text[:end])), text[end:]
	}
	return encode(dst, text)
}

// pieceEnd does not cut a character in two.
func pieceEnd(text []byte) int {
	end := spillSize
	for end < len(text) && end < spillSize+utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end++
	}
	return end
}
