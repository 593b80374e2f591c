package report

import (
	"cmp"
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

// overview writes a table with just one line for each row. To fit, it cuts the widest cells short,
// and then leaves out the last columns.
func (p *page) overview(header []string, rows [][]string) error {
	const narrowest = 16
	cells, _ := usedColumns(header, rows)
	columns := widths(cells)
	for lineWidth(columns) > p.Width && len(columns) > 1 {
		if widest := slices.Max(columns); widest > narrowest {
			columns[slices.Index(columns, widest)] = min(widest-1, p.Width)
		} else {
			columns = columns[:len(columns)-1]
		}
	}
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

// settings writes rows of a key, a value, a role and a place. The roles make way for values that
// then fit. A value that still does not goes below its row, in full.
func (p *page) settings(rows [][]string) error {
	header := []string{"PROPERTY", "VALUE", "ROLE", "SET AT"}
	if len(rows) == 0 {
		return nil
	}
	values := make([]string, len(rows))
	for i, row := range rows {
		values[i], row[1] = Safe(row[1]), ""
	}
	_, others := usedColumns(header, rows)
	room := p.Width - others - len(columnGap)
	wider := room + max(widths(rows)[2], len(header[2])) + len(columnGap)
	if widths(rows)[2] > 0 && slices.ContainsFunc(values, func(v string) bool { return room < twwidth.Width(v) && twwidth.Width(v) <= wider }) {
		room = wider
		for _, row := range rows {
			row[2] = ""
		}
	}
	if room < len(header[1]) {
		for i, row := range rows {
			p.wrapped(row[0] + "  " + strings.Join(slices.DeleteFunc(row[2:], func(cell string) bool { return cell == "" }), ", "))
			p.value(values[i])
		}
		return nil
	}
	for i, row := range rows {
		if twwidth.Width(values[i]) <= room {
			row[1], values[i] = values[i], ""
		}
	}
	var table strings.Builder
	if err := p.table(&table, header, rows); err != nil {
		return err
	}
	lines := strings.Split(table.String(), "\n")
	p.line(lines[0])
	for i, value := range values {
		p.line(lines[i+1])
		p.value(value)
	}
	return nil
}

// value writes a safe text on indented lines. It breaks it after commas and spaces, and elsewhere only if it must.
func (p *page) value(text string) {
	width := p.Width - len(indent)
	current := ""
	for text != "" {
		end := cmp.Or(strings.IndexAny(text, ", ")+1, len(text))
		for _, piece := range cut(text[:end], width) {
			if current != "" && twwidth.Width(current+piece) > width {
				p.line(indent + current)
				current = ""
			}
			current += piece
		}
		text = text[end:]
	}
	if current != "" {
		p.line(indent + current)
	}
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
