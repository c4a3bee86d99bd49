package script

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"strconv"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"prevlen/help/lang"
)

const readSize = 64 << 10

// Decode returns a whole text as UTF-8, without a byte order mark. It reads
// UTF-16 that has one, and says why it cannot read anything else.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	switch {
	case err != nil:
		return nil, err
	case bytes.IndexByte(text, 0) >= 0:
		return nil, ErrBinary
	}
	number := 0
	for line := range bytes.Lines(text) {
		number++
		if !utf8.Valid(line) {
			return nil, lang.Errorf("line %s is not UTF-8; if the file is in GBK or the like, save it as UTF-8", strconv.Itoa(number))
		}
	}
	return text, nil
}

// A source decodes its input one read at a time. transform.Reader would hand a
// read over in 4 KB pieces, and hide whether asking for the next one can block.
type source struct {
	input    io.Reader
	raw      []byte
	decoder  *transform.Writer
	decoded  *bytes.Buffer
	consumed int64
	err      error // why nothing more will come
	afterCR  bool
}

func newSource(input io.Reader, strict bool) *source {
	decoding := unicode.BOMOverride(transform.Nop)
	if strict {
		decoding = transform.Nop
	}
	decoded := new(bytes.Buffer)
	return &source{input: input, raw: make([]byte, readSize), decoded: decoded, decoder: transform.NewWriter(decoded, decoding)}
}

// next reads once. The text is valid until the following call.
func (s *source) next() []byte {
	s.decoded.Reset()
	n, readErr := s.input.Read(s.raw)
	s.consumed += int64(n)
	_, s.err = s.decoder.Write(s.raw[:n])
	if s.err == nil && errors.Is(readErr, io.EOF) {
		s.err = s.decoder.Close()
	}
	if s.err == nil {
		s.err = readErr
	}
	return s.decoded.Bytes()
}

// unifyLineEnds turns CRLF and a lone CR into LF, in place.
func (s *source) unifyLineEnds(text []byte) []byte {
	unified := text[:0]
	for len(text) > 0 {
		if s.afterCR && text[0] == '\n' {
			text = text[1:]
		}
		var line []byte
		line, text, s.afterCR = bytes.Cut(text, []byte("\r"))
		unified = append(unified, line...)
		if s.afterCR {
			unified = append(unified, '\n')
		}
	}
	return unified
}

// Size tells how long input is, if it is a file and not a pipe.
func Size(input io.Reader) (size int64, isFile bool) {
	file, start := asFile(input)
	if file == nil {
		return 0, false
	}
	end, _ := file.Seek(0, io.SeekEnd)
	_, err := file.Seek(start, io.SeekStart)
	return max(end-start, 0), err == nil
}

// asFile returns input if reading it never waits and can be done twice, and
// the place to come back to.
func asFile(input io.Reader) (file io.ReadSeeker, start int64) {
	if device, ok := input.(interface{ Stat() (fs.FileInfo, error) }); ok {
		if info, err := device.Stat(); err != nil || !info.Mode().IsRegular() {
			return nil, 0
		}
	}
	if file, ok := input.(io.ReadSeeker); ok {
		if start, err := file.Seek(0, io.SeekCurrent); err == nil {
			return file, start
		}
	}
	return nil, 0
}
