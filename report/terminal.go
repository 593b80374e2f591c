package report

// Terminal says what the output can show. The zero value suits a file or a pipe.
type Terminal struct {
	Width int // in columns; zero for no limit
	Color bool
}

// style is the parameter of an ANSI escape sequence.
type style string

const (
	bold   style = "1"
	faint  style = "2"
	red    style = "1;31"
	green  style = "1;32"
	yellow style = "1;33"
)

// paint styles text that is already safe.
func (t Terminal) paint(s style, text string) string {
	if !t.Color {
		return text
	}
	return "\x1b[" + string(s) + "m" + text + "\x1b[0m"
}
