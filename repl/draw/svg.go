package draw

import (
	"fmt"
	"html"
	"strconv"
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
	goneInk:     {"#a85f00", "#e8b44f"},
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
	switch theme {
	case Dark:
		shade = 1
	case Auto:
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
	for _, run := range runs(s) {
		x := svgMargin + column*cellWidth
		if r, _ := utf8.DecodeRuneInString(run.text); isShape(r, s.ink) {
			l.shape(r, x, y, run.cells*cellWidth)
		} else {
			l.words(run, x, y)
		}
		if s.ink.isHighlight() && run.kind != stroke && run.kind != joint {
			rectangle(&l.tints, x, y+1, run.cells*cellWidth, cellHeight-2)
		}
		column += run.cells
	}
	return column
}

// run is characters that one element of SVG can draw.
type run struct {
	text  string
	cells int
	kind  runKind
}

type runKind uint8

const (
	latin   runKind = iota // ASCII
	chinese                // characters and their punctuation, all two cells wide
	stroke                 // a straight line or a bar, of one character repeated
	joint                  // any other character of the drawing, alone
	symbol                 // any other character, alone
)

func kindOf(character string, ink ink) runKind {
	r, size := utf8.DecodeRuneInString(character)
	switch {
	case size < len(character):
		return symbol
	case r < utf8.RuneSelf:
		return latin
	case 0x3001 <= r && r <= 0x3011, 0x4e00 <= r && r <= 0x9fff, 0xff01 <= r && r <= 0xff5e:
		return chinese
	case !isShape(r, ink):
		return symbol
	case strings.ContainsRune("─━█░", r):
		return stroke
	}
	return joint
}

func runs(s span) (all []run) {
	for character, cells := range wrap.Characters(s.text) {
		kind, last := kindOf(character, s.ink), len(all)-1
		if last >= 0 && all[last].kind == kind && (kind <= chinese || kind == stroke && strings.HasSuffix(all[last].text, character)) {
			all[last].text += character
			all[last].cells += cells
		} else {
			all = append(all, run{character, cells, kind})
		}
	}
	return all
}

// words pins text to its cells, whatever the widths of the font.
func (l *layer) words(r run, x, y int) {
	text := strings.Trim(r.text, " ")
	var place string
	switch {
	case text == "":
		return
	case r.kind == latin:
		place = fmt.Sprintf(`x="%d" textLength="%d"`, x+strings.Index(r.text, text)*cellWidth, len(text)*cellWidth)
	case r.kind == chinese:
		var places []string
		for cell := 0; cell < r.cells; cell += 2 {
			places = append(places, strconv.Itoa(x+1+cell*cellWidth))
		}
		place = fmt.Sprintf(`x="%s" font-size="16"`, strings.Join(places, " "))
	default:
		place = fmt.Sprintf(`x="%d" text-anchor="middle"`, x+r.cells*cellWidth/2)
	}
	fmt.Fprintf(&l.text, `<text %s y="%d" xml:space="preserve">%s</text>`+"\n", place, y+baseline, html.EscapeString(text))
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
