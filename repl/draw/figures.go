package draw

import (
	"strconv"
	"strings"

	"prevlen/engine/layout"
	"prevlen/help/lang"
	"prevlen/repl/wrap"
)

// figures tells why a value has its encoding, and where its bytes go. The brief
// form leaves the screen to the drawing.
func (c *canvas) figures(v layout.Value, brief bool) {
	if !brief {
		c.history(v)
		if v.Chain != nil {
			c.fillAndDepth(v)
		} else {
			c.limits(v)
		}
	}
	c.memory(v, brief)
	c.unknown(v.Unknown)
}

func (c *canvas) figure(sentence string) { c.labelled(sentence, len("converted ")) }

func (c *canvas) history(v layout.Value) {
	if v.Conversion == nil || v.Conversion.Cause == layout.Rebuilt {
		return
	}
	c.figure(lang.Sprintf("converted\t%s", warningInk.of(c.cause(*v.Conversion))))
	if v.Block == nil && v.Chain == nil {
		c.figure(faint.of(lang.Text("Shrinking does not convert it back, though a reload can.")))
	}
}

func (c *canvas) limits(v layout.Value) {
	var readings []string
	for _, limit := range v.Limits {
		reading := number(limit.Used) + " / " + number(limit.Max)
		if limit.Measure != layout.EntryCount {
			reading += " B"
		}
		readings = append(readings, reading)
	}
	for i, limit := range v.Limits {
		label := []string{lang.Text("count"), lang.Text("longest"), lang.Text("size")}[limit.Measure]
		name := limit.Setting
		if limit.Measure == layout.BlockSize && limit.Fill >= 0 {
			name = lang.Text("the safety limit")
		} else if limit.Fill != 0 {
			name = setting(limit)
		}
		c.figure(label + "\t" + gauge(limit.Used, limit.Max, 16) + " " + wrap.Together(readings[i]) + spaces(widest(readings...)-widest(readings[i])+2) + faint.of(name))
	}
	switch {
	case len(v.Limits) == 0 || v.Block == nil:
	case v.Encoding == layout.Intset:
		c.figure(faint.of(lang.Text("Going past the limit converts it, as does a member that is no integer.")))
	default:
		c.figure(faint.of(lang.Sprintf("Going past a limit converts it to %s.", encodingName(generalEncoding(v)))))
	}
}

// generalEncoding is what a packed value becomes when it grows.
func generalEncoding(v layout.Value) layout.Encoding {
	switch {
	case v.Type == layout.SortedSet:
		return layout.Skiplist
	case v.Type != layout.List:
		return layout.Hashtable
	case v.Encoding == layout.Ziplist:
		return layout.Linkedlist
	}
	return layout.Quicklist
}

// blockEncoding is that of a quicklist's packed nodes. Only listpacks have plain ones beside them.
func blockEncoding(q *layout.Chain) layout.Encoding {
	if len(q.Nodes) > 0 && q.Nodes[0].Block != nil {
		return q.Nodes[0].Block.Encoding
	}
	return layout.Listpack
}

func (c *canvas) fillAndDepth(v layout.Value) {
	q := v.Chain
	limit := amount(q.MaxSize)
	if q.MaxCount > 0 {
		limit = entries(q.MaxCount)
	}
	block := blockEncoding(q)
	setting := faint.of(wrap.Together("list-max-" + string(block) + "-size " + strconv.Itoa(q.Fill)))
	c.figure(lang.Sprintf("fill\teach node is %s of up to %s (%s)", encodingName(block), limit, setting))
	if q.PlainNodes > 0 {
		c.figure(lang.Plural(q.PlainNodes, "%d plain node holds a value that is larger", "%d plain nodes each hold a value that is larger", q.PlainNodes))
	}
	if q.Depth > 0 || q.CompressedNodes > 0 {
		setting = faint.of(wrap.Together("list-compress-depth " + strconv.Itoa(q.Depth)))
		c.figure(lang.Sprintf("LZF\t%d of %s, which saves %s (%s)", q.CompressedNodes, nodes(q.Len), amount(q.Size-q.Stored), setting))
	}
}

func (c *canvas) memory(v layout.Value, brief bool) {
	m := v.Memory
	if m.Total() == 0 {
		return
	}
	total := strong.of(amount(m.Total()))
	if brief || len(v.Alternatives) == 0 {
		c.figure(lang.Sprintf("memory\t%s in %s", total, redis(v)))
	} else {
		other := v.Alternatives[0]
		c.figure(lang.Sprintf("memory\t%s in %s; as %s it would take %s", total, redis(v), encodingName(other.Encoding), amount(other.Memory.Total())))
	}
	if brief {
		return
	}
	parts := []string{lang.Sprintf("values %s", amount(m.Values)), lang.Sprintf("overhead %s", amount(m.Overhead))}
	if m.Nodes > 0 {
		parts = append(parts, lang.Sprintf("nodes %s", amount(m.Nodes)))
	}
	separator := " + "
	if c.Width < narrowWidth {
		separator = "\n+ "
	}
	for line := range strings.SplitSeq("= "+strings.Join(parts, separator), "\n") {
		c.figure(line)
	}
}

// unknown says what a picture made from a DUMP had to guess.
func (c *canvas) unknown(unknown layout.Unknown) {
	var sentences []string
	for _, u := range []struct {
		flag     layout.Unknown
		sentence string
	}{
		{layout.UnknownEncoding, lang.Text("It cannot tell a listpack from a quicklist of one node.")},
		{layout.UnknownFill, lang.Text("It omits the list's own fill, so the server's present one is assumed.")},
		{layout.UnknownCompression, lang.Text("It does not tell which nodes are held as LZF.")},
		{layout.UnknownLevels, lang.Text("It omits the levels, so these were drawn at random, as Redis draws them.")},
		{layout.UnknownBuckets, lang.Text("It omits the buckets, so their count is an estimate.")},
		{layout.UnknownSettings, lang.Text("It omits the server's settings, so the defaults are assumed.")},
	} {
		if unknown&u.flag != 0 {
			sentences = append(sentences, u.sentence)
		}
	}
	if sentences != nil {
		c.figure("DUMP\t" + faint.of(wrap.Join(sentences...)))
	}
}
