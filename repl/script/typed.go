package script

// Lines parses lines that come one at a time, as at the prompt.
type Lines struct {
	chunk   Chunk
	prompts promptReader
}

// Parse returns what a line asks for, which is valid until the next call. A
// typed line that came with a prompt was pasted, so the reply that follows it
// is passed over.
func (l *Lines) Parse(text string, typed bool, o Options) *Chunk {
	if !typed {
		l.prompts = promptReader{}
	}
	l.chunk.reset()
	l.chunk.input = append(l.chunk.input, text...)
	p := parser{Options: o, prompts: l.prompts, number: 1, typed: true}
	p.parse(&l.chunk, l.chunk.input)
	l.prompts = promptReader{afterPrompt: p.prompts.afterPrompt}
	return &l.chunk
}
