package report

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/olekukonko/tablewriter"
	"github.com/olekukonko/tablewriter/pkg/twwidth"
	"github.com/olekukonko/tablewriter/renderer"
	"github.com/olekukonko/tablewriter/tw"
)

const columnGap = "  "

// table writes rows under a header, each cell made [Safe]; each row is as long as the header.
// It leaves out empty columns, and never cuts or wraps a cell, since people copy names from it:
// if the terminal is too narrow, each row becomes a short block of lines.
func (t Terminal) table(w io.Writer, header []string, rows [][]string) error {
	if len(rows) == 0 {
		return nil
	}
	cells, width := usedColumns(header, rows)
	if t.Width > 0 && width > t.Width {
		return t.blocks(w, cells[0], cells[1:])
	}
	var text strings.Builder
	table := tablewriter.NewTable(&text,
		tablewriter.WithRenderer(renderer.NewBlueprint(tw.Rendition{
			Borders:  tw.BorderNone,
			Settings: tw.Settings{Separators: tw.SeparatorsNone, Lines: tw.LinesNone},
		})),
		tablewriter.WithPadding(tw.Padding{Right: columnGap, Overwrite: true}),
		tablewriter.WithRowAutoWrap(tw.WrapNone),
		tablewriter.WithRowAlignment(tw.AlignLeft),
	)
	if err := table.Bulk(cells); err != nil {
		return err
	}
	if err := table.Render(); err != nil {
		return err
	}
	lines := slices.Collect(strings.Lines(text.String()))
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \n")
	}
	lines[0] = t.paint(bold, lines[0])
	_, err := fmt.Fprintln(w, strings.Join(lines, "\n"))
	return err
}

// usedColumns gives the safe header and rows without the empty columns, and the width that they need.
func usedColumns(header []string, rows [][]string) (cells [][]string, width int) {
	all := slices.Concat([][]string{header}, rows)
	cells = make([][]string, len(all))
	for column := range header {
		if column > 0 && !slices.ContainsFunc(rows, func(row []string) bool { return row[column] != "" }) {
			continue
		}
		widest := 0
		for i, row := range all {
			cell := Safe(row[column])
			cells[i] = append(cells[i], cell)
			widest = max(widest, twwidth.Width(cell))
		}
		width += widest + len(columnGap)
	}
	return cells, width - len(columnGap)
}

// blocks writes each row's first cell on its own line, and flows the others, labelled, below it.
func (t Terminal) blocks(w io.Writer, header []string, rows [][]string) error {
	var text strings.Builder
	for _, row := range rows {
		text.WriteString(t.paint(bold, row[0]))
		used := t.Width
		for column, cell := range row {
			if column == 0 || cell == "" {
				continue
			}
			label := columnGap + strings.ToLower(header[column]) + ": "
			width := twwidth.Width(label + cell)
			if used += width; used > t.Width {
				text.WriteByte('\n')
				used = width
			}
			text.WriteString(t.paint(faint, label) + cell)
		}
		text.WriteByte('\n')
	}
	_, err := io.WriteString(w, text.String())
	return err
}
