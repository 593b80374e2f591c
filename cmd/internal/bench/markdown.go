//go:build unix

package main

import (
	"fmt"
	"io"
	"strings"
)

func printHeader(out io.Writer, titles ...string) {
	printRow(out, titles...)
	fmt.Fprintln(out, strings.Repeat("|---", len(titles))+"|")
}

func printRow(out io.Writer, cells ...string) {
	fmt.Fprintln(out, "|", strings.Join(cells, " | "), "|")
}
