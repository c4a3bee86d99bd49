package script

import (
	"bytes"
	"errors"
	"io"

	"prevlen/engine/resp"
	"prevlen/help/lang"
)

var errCutRequest = lang.Errorf("the input ends in the middle of a RESP request")

// opensRequest tells "*3" from a Markdown bullet.
func opensRequest(text []byte) bool {
	count, ok := bytes.CutPrefix(text, []byte("*"))
	rest := bytes.TrimLeft(count, "0123456789")
	return ok && len(rest) < len(count) && (len(rest) == 0 || rest[0] == '\r' || rest[0] == '\n')
}

// parseRequests reads raw RESP, as fed to `redis-cli --pipe`, until it has at
// least one request. It returns the unfinished one that follows.
func (r *Reader) parseRequests(c *Chunk) (rest []byte) {
	for at := 0; ; {
		index := c.Batch.Len()
		size, err := r.requests.Parse(c.input[at:], &c.Batch)
		switch {
		case err != nil:
			r.fail(r.number+1, brokenRequest(c.input[at:], err))
			return nil
		case size > 0:
			if c.Batch.Len() > index {
				mark := len(c.echo)
				if !r.NoEcho {
					c.echo = resp.AppendLine(c.echo, c.Batch.Command(index))
				}
				c.add(r.number+1, Command, c.echo[mark:]).Command = index
			}
			r.number += bytes.Count(c.input[at:at+size], []byte("\n"))
			at += size
		case r.source.err != nil:
			if at < len(c.input) && errors.Is(r.source.err, io.EOF) {
				r.fail(r.number+1, brokenRequest(c.input[at:], errCutRequest))
			}
			return nil
		case at > 0:
			return c.input[at:]
		default:
			c.extend(r.source.next())
		}
	}
}

// brokenRequest names the usual cause: an editor or git changed the line ends.
func brokenRequest(request []byte, err error) error {
	if header, _, ended := bytes.Cut(request, []byte("\n")); ended && opensRequest(header) && !bytes.HasSuffix(header, []byte("\r")) {
		return lang.Errorf("raw RESP needs CRLF line ends, and this has LF")
	}
	return errors.New(resp.Text(err.Error()))
}
