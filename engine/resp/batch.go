package resp

// A Batch is a run of parsed commands. Its arguments borrow the input that
// they were parsed from, and it reuses its own memory after Reset.
type Batch struct {
	args    [][]byte
	ends    []int  // command i ends at args[ends[i]]
	decoded []byte // holds the words that quoting changed, and those that were copied
}

// Len is the number of commands.
func (b *Batch) Len() int { return len(b.ends) }

// Command returns the name and arguments of command i.
func (b *Batch) Command(i int) [][]byte {
	start := 0
	if i > 0 {
		start = b.ends[i-1]
	}
	return b.args[start:b.ends[i]]
}

// Add appends a command, borrowing the bytes of its arguments.
func (b *Batch) Add(args ...[]byte) {
	b.args = append(b.args, args...)
	b.ends = append(b.ends, len(b.args))
}

// AddStrings appends a command, copying its arguments.
func (b *Batch) AddStrings(args ...string) {
	for _, arg := range args {
		start := len(b.decoded)
		b.decoded = append(b.decoded, arg...)
		b.args = append(b.args, b.decoded[start:len(b.decoded):len(b.decoded)])
	}
	b.Add()
}

// Reset empties the batch, and lets go of the memory that a huge command took.
func (b *Batch) Reset() {
	const keptArgs, keptBytes = 1 << 16, 1 << 20
	if cap(b.args) > keptArgs || cap(b.decoded) > keptBytes {
		*b = Batch{}
	}
	b.args, b.ends, b.decoded = b.args[:0], b.ends[:0], b.decoded[:0]
}
