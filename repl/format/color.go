package format

import "prevlen/repl/palette"

// The old names of package palette's, until the prompt has moved.
type (
	Color   = palette.Color
	Palette = palette.Palette
)

// NewPalette is palette.New.
func NewPalette(enabled bool) Palette { return palette.New(enabled) }
