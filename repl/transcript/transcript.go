// Package transcript finds the commands and printed replies in a text, compares
// replies by their meaning, and rewrites the wrong ones.
package transcript

import (
	"iter"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"prevlen/repl/script"
)

// A Transcript is any text with prompts in it.
type Transcript struct {
	raw       []byte
	text      string
	isCommand func(name []byte) bool
	edits     []edit
}

// An Exchange is a prompt's command and what is printed after it.
type Exchange struct {
	Number  int
	Implied string // a :client line that the prompt stands for, to run first
	Command string
	Reply   Block   // up to a blank line, a fence, a prompt or a late reply
	Late    []Block // the replies of waiting clients, up to the next prompt
}

// A Block is a printed reply, and perhaps a picture or prose that follows it
// with no blank line between.
type Block struct {
	Number int
	Client string   // of a late reply, which is printed as "[alice] ..."
	Lines  []string // without their margin or the client's name

	margin string
	start  int
	ends   []int // of each line in the text
}

// Parse decodes a file as the script reader would.
func Parse(raw []byte, isCommand func(name []byte) bool) (*Transcript, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	return &Transcript{raw: raw, text: string(text), isCommand: isCommand}, err
}

// Exchanges yields the commands in order.
func (t *Transcript) Exchanges() iter.Seq[Exchange] {
	return func(yield func(Exchange) bool) {
		prompts := script.Prompts{IsCommand: t.isCommand}
		var c collector
		for number, start := 1, 0; start < len(t.text); number++ {
			line, size := cutLine(t.text[start:])
			end := start + len(line)
			if strings.Contains(line, "\x1b") {
				line = string(script.StripColor([]byte(line)))
			}
			if prompt, implied, found := findPrompt(&prompts, line); found {
				if c.Number > 0 && !yield(c.Exchange) {
					return
				}
				c.begin(Exchange{Number: number, Implied: implied, Command: string(prompt.Command)}, string(prompt.Margin))
			} else if c.Number > 0 {
				c.add(line, number, start, end)
			}
			start += size
		}
		if c.Number > 0 {
			yield(c.Exchange)
		}
	}
}

func findPrompt(prompts *script.Prompts, line string) (prompt script.Prompt, implied string, found bool) {
	if !strings.Contains(line, ">") {
		return prompt, "", false
	}
	return prompts.Next([]byte(line))
}

// Output sorts what a shell printed for one command as Exchanges would, except
// that blank lines end nothing.
func Output(text string) (reply []string, late []Block) {
	indent := "\n" // how the further lines of a late reply begin; none does yet
	for line := range strings.Lines(text) {
		line = strings.TrimSuffix(line, "\n")
		if client, rest, labelled := cutLabel(line); labelled {
			late, indent = append(late, Block{Client: client, Lines: []string{rest}}), strings.Repeat(" ", len(line)-len(rest))
		} else if rest, indented := strings.CutPrefix(line, indent); indented {
			late[len(late)-1].Lines = append(late[len(late)-1].Lines, rest)
		} else {
			reply, indent = append(reply, line), "\n"
		}
	}
	return reply, late
}

// A collector gathers the lines between one prompt and the next.
type collector struct {
	Exchange
	margin string
	open   *Block // takes the next line
	fenced bool   // the code block has ended, so nothing more belongs to the command
}

func (c *collector) begin(exchange Exchange, margin string) {
	*c = collector{Exchange: exchange, margin: margin}
	c.open = &c.Reply
}

func (c *collector) add(line string, number, start, end int) {
	text, inMargin := strings.CutPrefix(line, c.margin)
	trimmed := strings.TrimSpace(text)
	quoteEnded := !inMargin && strings.Contains(c.margin, ">")
	if c.fenced = c.fenced || script.IsFence([]byte(trimmed[:min(3, len(trimmed))])); c.fenced || quoteEnded ||
		trimmed == "" || strings.HasPrefix(trimmed, "</pre>") || strings.HasPrefix(trimmed, "</code>") {
		c.open = nil
		return
	}
	if client, rest, labelled := cutLabel(trimmed); labelled {
		c.Late = append(c.Late, Block{Client: client})
		c.open, text = &c.Late[len(c.Late)-1], rest
	}
	if c.open == nil || len(c.open.Lines) > 0 && isAside(trimmed) {
		return
	}
	if len(c.open.Lines) == 0 {
		c.open.Number, c.open.start, c.open.margin = number, start, c.margin
		if !inMargin {
			c.open.margin = ""
		}
	} else if c.open.Client != "" {
		text = strings.TrimPrefix(text, strings.Repeat(" ", len(c.open.label())))
	}
	c.open.Lines, c.open.ends = append(c.open.Lines, text), append(c.open.ends, end)
}

// isAside knows the lines of a trace, which come between the replies of a
// repeated command, and the remark that a list has converted.
func isAside(line string) bool {
	return strings.HasPrefix(line, "┊") || strings.HasPrefix(line, ": ") ||
		strings.HasPrefix(line, `("`) && strings.Contains(line, " is now a linkedlist: ")
}

func (b Block) label() string {
	if b.Client == "" {
		return ""
	}
	return "[" + b.Client + "] "
}

func cutLabel(line string) (client, rest string, ok bool) {
	if !strings.HasPrefix(line, "[") {
		return "", "", false
	}
	client, rest, ok = strings.Cut(line[1:], "] ")
	return client, rest, ok && client != "" && !strings.Contains(client, " ") && isFormatted(rest)
}

// cutLine also tells the line's size with its LF, CRLF or CR.
func cutLine(text string) (line string, size int) {
	for end := range len(text) {
		switch {
		case text[end] == '\r' && strings.HasPrefix(text[end+1:], "\n"):
			return text[:end], end + 2
		case text[end] == '\r' || text[end] == '\n':
			return text[:end], end + 1
		}
	}
	return text, len(text)
}
