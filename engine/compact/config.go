// Package compact is what hashes, sets and sorted sets have in common. Each
// starts in a compact encoding, one run of bytes that is searched from end to
// end, and converts to a general one when it outgrows a limit. Deleting
// elements never converts it back.
package compact

import (
	"prevlen/engine/encoding"
	"prevlen/engine/encoding/packed"
	"prevlen/engine/layout"
)

// Config is shared by all the values of one type in one engine.
type Config struct {
	Type    layout.Type
	Version encoding.Version

	MaxEntries       int64 // the elements of a ziplist or a listpack
	MaxValue         int64 // the bytes of each string in it
	MaxIntsetEntries int64 // for sets

	Conversions    int64
	LastConversion layout.Conversion
}

// maxBlockSize keeps a block's offsets far inside their 32 bits, whatever the settings.
const maxBlockSize = 1 << 30

// Needs is what a ziplist or a listpack would have to hold.
type Needs struct {
	Entries int // elements
	Longest int // bytes of the longest string
	Size    int // bytes in all
}

// NeedsOf measures strings. It leaves Entries at 0.
func NeedsOf(items ...[]byte) (n Needs) {
	for _, item := range items {
		n.Longest = max(n.Longest, len(item))
		n.Size += len(item)
	}
	return n
}

// Allows reports whether the needs are within the limits.
func (c *Config) Allows(n Needs) bool {
	return int64(n.Entries) <= c.MaxEntries && int64(n.Longest) <= c.MaxValue && n.Size <= maxBlockSize
}

// Limits returns the two settings, and how much of each the needs use.
func (c *Config) Limits(n Needs) []layout.Limit {
	prefix := string(c.Type) + "-max-" + packed.Name(c.Version)
	return []layout.Limit{
		{Setting: prefix + "-entries", Measure: layout.EntryCount, Used: int64(n.Entries), Max: c.MaxEntries},
		{Setting: prefix + "-value", Measure: layout.ValueLen, Used: int64(n.Longest), Max: c.MaxValue},
	}
}

// Exceeded returns the limit for which Allows refuses the needs.
func (c *Config) Exceeded(n Needs) layout.Limit {
	for _, limit := range c.Limits(n) {
		if limit.Used > limit.Max {
			return limit
		}
	}
	return layout.Limit{Measure: layout.BlockSize, Used: int64(n.Size), Max: maxBlockSize}
}

// Record counts a conversion, and returns it for the value to keep.
func (c *Config) Record(conversion layout.Conversion) *layout.Conversion {
	conversion.Type = c.Type
	c.Conversions++
	c.LastConversion = conversion
	return &conversion
}
