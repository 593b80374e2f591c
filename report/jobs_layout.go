package report

import (
	"regexp"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter/pkg/twwidth"
)

const (
	// jobsWidth is the width of a listing that goes to a file or a pipe, where one long value would else widen a whole table.
	jobsWidth = 120
	// indent starts the lines of a value that is too long for its column.
	indent = "    "
)

// widths gives the widest cell of each column.
func widths(cells [][]string) []int {
	widest := make([]int, len(cells[0]))
	for _, row := range cells {
		for column, cell := range row {
			widest[column] = max(widest[column], twwidth.Width(cell))
		}
	}
	return widest
}

// lineWidth is what columns take, with the gaps between them.
func lineWidth(columns []int) int {
	total := -len(columnGap)
	for _, width := range columns {
		total += width + len(columnGap)
	}
	return total
}

// fit gives the widths of the overview's columns that are shown. The first ones have names, and the
// others paths: those are cut shorter, and are left out before a name is cut beyond recognition.
func fit(wanted []int, width int) []int {
	const names, shortName, shortPath = 4, 24, 16
	least := make([]int, len(wanted))
	for i, w := range wanted {
		if least[i] = min(w, shortName); i >= names {
			least[i] = min(w, shortPath)
		}
	}
	for len(least) > names && lineWidth(least) > width {
		least = least[:len(least)-1]
	}
	for lineWidth(least) > width && slices.Max(least) > 1 {
		least[slices.Index(least, slices.Max(least))]--
	}
	for i := range least {
		least[i] = max(least[i], min(wanted[i], least[i]+width-lineWidth(least)))
	}
	return least
}

// overview writes a table with just one line for each row.
func (p *page) overview(header []string, rows [][]string) error {
	cells, _ := usedColumns(header, rows)
	columns := fit(widths(cells), p.Width)
	for i, row := range cells {
		cells[i] = row[:len(columns)]
		for column, width := range columns {
			if twwidth.Width(row[column]) > width {
				row[column] = cut(row[column], width-1)[0] + "…"
			}
		}
	}
	return p.table(&p.text, cells[0], cells[1:])
}

// A setting is a row of a job's table. Its texts are safe.
type setting struct {
	key, role, place string
	// values are what it may be: the first, and then each other after an "or".
	values []string
}

func (s setting) value() string { return strings.Join(s.values, " ") }

// settings writes a job's table, or a list where that would leave values little room.
// The roles make way for values that then fit. A value that still does not goes below its row, in full.
func (p *page) settings(settings []setting) error {
	const leastRoom = 24
	header := []string{"PROPERTY", "VALUE", "ROLE", "SET AT"}
	roomWith := func(showsRoles bool) (rows [][]string, room int) {
		for _, s := range settings {
			if !showsRoles {
				s.role = ""
			}
			rows = append(rows, []string{s.key, "", s.role, s.place})
		}
		_, others := usedColumns(header, rows)
		return rows, p.Width - others - len(columnGap)
	}
	fitting := func(room int) int {
		return len(slices.DeleteFunc(slices.Clone(settings), func(s setting) bool { return twwidth.Width(s.value()) > room }))
	}
	rows, room := roomWith(true)
	if plain, wider := roomWith(false); fitting(wider) > fitting(room) || room < leastRoom {
		rows, room = plain, wider
	}
	if room < leastRoom || len(settings) == 0 {
		for _, s := range settings {
			p.listed(s)
		}
		return nil
	}
	for i, s := range settings {
		if twwidth.Width(s.value()) <= room {
			rows[i][1] = s.value()
		}
	}
	var table strings.Builder
	if err := p.table(&table, header, rows); err != nil {
		return err
	}
	lines := strings.Split(table.String(), "\n")
	p.line(lines[0])
	for i, s := range settings {
		p.line(lines[i+1])
		if twwidth.Width(s.value()) > room {
			p.line(strings.Join(s.below(p.Width), "\n"))
		}
	}
	return nil
}

// listed writes "key = value". The place goes at the right margin, on the first line that has room for it.
func (p *page) listed(s setting) {
	room := p.Width - twwidth.Width(s.place) - len(columnGap)
	fits := func(line string) bool { return twwidth.Width(line) <= room }
	lines := []string{s.key + " = " + s.value()}
	if !fits(lines[0]) {
		lines = append(cut(s.key+" =", p.Width), s.below(p.Width)...)
	}
	if !slices.ContainsFunc(lines, fits) {
		lines = append(lines, "")
	}
	at := max(slices.IndexFunc(lines, fits), 0)
	lines[at] += strings.Repeat(" ", max(room-twwidth.Width(lines[at]), 0)) + columnGap + p.paint(faint, s.place)
	p.line(strings.Join(lines, "\n"))
}

// valueWord matches a value up to where a line may end: after a comma or a space, but not inside <unknown 1>.
var valueWord = regexp.MustCompile(`(?:<[^<>]*>|\(in some runs\)|[^, ])*[, ]*`)

// below puts the values on indented lines. It breaks a word only if that is wider than a line.
func (s setting) below(width int) (all []string) {
	width -= len(indent)
	for _, value := range s.values {
		lines := []string{""}
		for _, word := range valueWord.FindAllString(value, -1) {
			for _, piece := range cut(word, width) {
				if last := len(lines) - 1; twwidth.Width(lines[last]+piece) <= width {
					lines[last] += piece
				} else {
					lines = append(lines, piece)
				}
			}
		}
		for _, line := range lines {
			if line = strings.TrimRight(line, " "); line != "" {
				all = append(all, indent+line)
			}
		}
	}
	return all
}

// cut parts a text into pieces of at most a width, and of at least one character.
func cut(text string, width int) (pieces []string) {
	start, used := 0, 0
	for at, r := range text {
		size := twwidth.Width(string(r))
		if used += size; used > width && at > start {
			pieces = append(pieces, text[start:at])
			start, used = at, size
		}
	}
	return append(pieces, text[start:])
}

// wrapped adds a sentence, broken between words.
func (p *page) wrapped(text string) {
	for _, line := range wrap(Safe(text), p.Width) {
		p.line(line)
	}
}
