package draw

import (
	"fmt"
	"html"
	"strings"
	"unicode/utf8"

	"prevlen/repl/wrap"
)

// Theme is the colours of an SVG picture.
type Theme uint8

// Auto is light where nothing says otherwise, as in a program for slides.
const (
	Auto Theme = iota // follows the light or dark scheme of the page
	Light
	Dark
)

// The sizes of an SVG picture, in pixels.
const (
	cellWidth  = 9
	cellHeight = 20
	baseline   = 15
	svgMargin  = 14
)

// paper is the background's place among the inks.
const paper = inkCount

// svgColors holds each ink in light and in dark.
var svgColors = [inkCount + 1][2]string{
	paper:       {"#ffffff", "#14181f"},
	normal:      {"#1f2530", "#e2e7ee"},
	strong:      {"#1f2530", "#e2e7ee"},
	keyInk:      {"#1f2530", "#e2e7ee"},
	faint:       {"#66707d", "#929cab"},
	headerInk:   {"#1a5fd0", "#76b1ff"},
	backInk:     {"#9a35b8", "#dc9cf5"},
	forthInk:    {"#08788a", "#5ccfdf"},
	valueInk:    {"#1b7a36", "#76d68c"},
	gaugeInk:    {"#35a056", "#4cb568"},
	newInk:      {"#0e7029", "#6ff08e"},
	newValueInk: {"#0e7029", "#6ff08e"},
	changedInk:  {"#a85400", "#ffc24d"},
	warningInk:  {"#a85f00", "#e8b44f"},
}

// SVG renders the picture as an image, cell for cell. Lines and bars are
// shapes, so that they join in any font, and text is pinned to its columns.
func (p Picture) SVG(theme Theme) string {
	var layers [inkCount]layer
	columns := 0
	for y, row := range p.rows {
		x := 0
		for _, span := range row {
			x = layers[span.ink].add(span, x, y)
		}
		columns = max(columns, x)
	}
	shade, class := 0, "prevlen"
	if theme == Dark {
		shade = 1
	} else if theme == Auto {
		class += " prevlen-auto"
	}
	width, height := columns*cellWidth+2*svgMargin, len(p.rows)*cellHeight+2*svgMargin
	var out strings.Builder
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" class="%s" width="%d" height="%d" viewBox="0 0 %[2]d %[3]d" role="img" `+
		`font-family="Menlo, 'DejaVu Sans Mono', Consolas, 'PingFang SC', 'Microsoft YaHei', 'Noto Sans CJK SC', monospace" font-size="15" style="font-variant-ligatures:none">`+"\n",
		class, width, height)
	fmt.Fprintf(&out, "<title>%s</title>\n", html.EscapeString(p.firstLine()))
	if theme == Auto {
		out.WriteString("<style>@media (prefers-color-scheme: dark) {")
		for ink, colors := range svgColors {
			fmt.Fprintf(&out, " .prevlen-auto .ink%d { fill: %s }", ink, colors[1])
		}
		out.WriteString(" }</style>\n")
	}
	fmt.Fprintf(&out, `<rect class="ink%d" fill="%s" width="%d" height="%d" rx="6"/>`+"\n", paper, svgColors[paper][shade], width, height)
	for i := range layers {
		layers[i].write(&out, ink(i), svgColors[i][shade])
	}
	out.WriteString("</svg>\n")
	return out.String()
}

func (p Picture) firstLine() (line string) {
	if len(p.rows) > 0 {
		for _, span := range p.rows[0] {
			line += span.text
		}
	}
	return strings.TrimPrefix(line, "┊ ")
}

// layer is all that is drawn in one ink.
type layer struct {
	shapes, tints, text strings.Builder // the first two are path data
}

func (l *layer) write(out *strings.Builder, ink ink, color string) {
	if l.shapes.Len()+l.tints.Len()+l.text.Len() == 0 {
		return
	}
	weight := ""
	if ink == strong || ink == keyInk || ink.isHighlight() {
		weight = ` font-weight="bold"`
	}
	fmt.Fprintf(out, `<g class="ink%d" fill="%s"%s>`+"\n", ink, color, weight)
	if l.tints.Len() > 0 {
		fmt.Fprintf(out, `<path fill-opacity="0.18" d="%s"/>`+"\n", &l.tints)
	}
	if l.shapes.Len() > 0 {
		fmt.Fprintf(out, `<path d="%s"/>`+"\n", &l.shapes)
	}
	out.WriteString(l.text.String() + "</g>\n")
}

func (i ink) isHighlight() bool { return i == newInk || i == newValueInk || i == changedInk }

// add draws a span from a column of a row, and returns the column after it.
func (l *layer) add(s span, column, row int) int {
	y := svgMargin + row*cellHeight
	for rest := s.text; rest != ""; {
		run, cells := nextRun(rest, s.ink)
		x, width := svgMargin+column*cellWidth, cells*cellWidth
		r, _ := utf8.DecodeRuneInString(run)
		if isShape(r, s.ink) {
			l.shape(r, x, y, width)
		} else if r != ' ' {
			l.words(run, x, y+baseline, cells)
			if s.ink.isHighlight() {
				rectangle(&l.tints, x-2, y+1, width+4, cellHeight-2)
			}
		}
		rest, column = rest[len(run):], column+cells
	}
	return column
}

// nextRun returns the start of s that can be drawn at once, and its width: a
// straight line or a bar, ASCII words, Chinese words, or else one character.
func nextRun(s string, ink ink) (run string, cells int) {
	first, _ := utf8.DecodeRuneInString(s)
	end := 0
	for character, width := range wrap.Characters(s) {
		r, size := utf8.DecodeRuneInString(character)
		rest := s[end+len(character):]
		switch {
		case end == 0:
		case size != len(character) || utf8.RuneCountInString(s[:end]) != cells && !isChinese(first):
			return s[:end], cells
		case isShape(first, ink) && r == first && strings.ContainsRune("─━█░", r):
		case isChinese(first) && isChinese(r) && 2*utf8.RuneCountInString(s[:end]) == cells:
		case first > ' ' && first < utf8.RuneSelf && r < utf8.RuneSelf && (r != ' ' || rest != "" && rest[0] > ' ' && rest[0] < utf8.RuneSelf && s[end-1] != ' '):
		default:
			return s[:end], cells
		}
		end, cells = end+len(character), cells+width
	}
	return s, cells
}

// isChinese covers the characters and their punctuation, all two cells wide.
func isChinese(r rune) bool {
	return 0x3001 <= r && r <= 0x3011 || 0x4e00 <= r && r <= 0x9fff || 0xff01 <= r && r <= 0xff5e
}

func (l *layer) words(run string, x, y, cells int) {
	first, _ := utf8.DecodeRuneInString(run)
	text := html.EscapeString(run)
	switch {
	case isChinese(first):
		var places []string
		for i := range cells / 2 {
			places = append(places, fmt.Sprint(x+1+2*i*cellWidth))
		}
		fmt.Fprintf(&l.text, `<text x="%s" y="%d" font-size="16">%s</text>`+"\n", strings.Join(places, " "), y, text)
	case len(run) == cells && cells > 1:
		fmt.Fprintf(&l.text, `<text x="%d" y="%d" textLength="%d">%s</text>`+"\n", x, y, cells*cellWidth, text)
	default:
		fmt.Fprintf(&l.text, `<text x="%g" y="%d" text-anchor="middle">%s</text>`+"\n", float64(2*x+cells*cellWidth)/2, y, text)
	}
}

func isShape(r rune, ink ink) bool { return !ink.isUsers() && toASCII(r) != r }

// shape draws a character of the drawing, stretched to a width.
func (l *layer) shape(r rune, x, y, width int) {
	const midX, midY = cellWidth / 2, cellHeight / 2
	switch r {
	case '█':
		rectangle(&l.shapes, x, y+4, width, cellHeight-8)
	case '░':
		rectangle(&l.tints, x, y+4, width, cellHeight-8)
	case '■':
		rectangle(&l.shapes, x+1, y+midY-4, cellWidth-2, 9)
	case '►':
		fmt.Fprintf(&l.shapes, "M%d %dl9 4.5-9 4.5z", x, y+midY-4)
	case '◄':
		fmt.Fprintf(&l.shapes, "M%d %dv9l-9-4.5z", x+cellWidth, y+midY-4)
	case '▼':
		fmt.Fprintf(&l.shapes, "M%d %dh9l-4.5 9z", x, y+midY-3)
	case '┄':
		rectangle(&l.shapes, x+2, y+midY, 5, 1)
	case '┊':
		for dot := 1; dot < cellHeight; dot += 5 {
			rectangle(&l.shapes, x+midX, y+dot, 1, 2)
		}
	default:
		l.arms(armsOf(r), x, y, width)
	}
}

// arms draws a box-drawing character. A light arm is one pixel thick, and a heavy one three.
func (l *layer) arms(arms string, x, y, width int) {
	centreX, centreY := x+cellWidth/2, y+cellHeight/2
	if arms == "0101" || arms == "0202" {
		spread := int(arms[1] - '1')
		rectangle(&l.shapes, x, centreY-spread, width, 1+2*spread)
		return
	}
	for direction, weight := range arms {
		spread := int(weight - '1')
		left, top, right, bottom := centreX-spread, centreY-spread, centreX+1+spread, centreY+1+spread
		switch direction {
		case 0:
			top = y
		case 1:
			right = x + cellWidth
		case 2:
			bottom = y + cellHeight
		case 3:
			left = x
		}
		if weight != '0' {
			rectangle(&l.shapes, left, top, right-left, bottom-top)
		}
	}
}

func rectangle(path *strings.Builder, x, y, width, height int) {
	fmt.Fprintf(path, "M%d %dh%dv%dh%dz", x, y, width, height, -width)
}
