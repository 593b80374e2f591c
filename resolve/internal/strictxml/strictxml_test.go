package strictxml_test

import (
	"encoding/xml"
	"errors"
	"io"
	"testing"

	"jarscan/resolve/internal/strictxml"
)

var isWellFormed = map[string]bool{
	"<?xml version = '1.1'\n encoding='x' standalone='no' ?><a/>": true,
	`<?xml-stylesheet href="a"?><!DOCTYPE a><a xml:lang="en"/>`:   true,
	`<p:a xmlns:p="u" p:b="1" b="2"/>`:                            true,
	`<?XML version="1.0"?><a/>`:                                   false,
	`<?xml version="1.0"encoding="UTF-8"?><a/>`:                   false,
	`<a p:b="1"/>`:        false,
	"<a><!-- \f --></a>":  false,
	`<a><!DOCTYPE a></a>`: false,
	`<a/><![CDATA[ ]]>`:   false,
}

// readAll gives nil for a document that is read to its end.
func readAll(text string) error {
	for decoder := strictxml.NewDecoder(text); ; {
		if _, err := decoder.Token(); errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
	}
}

func TestRules(t *testing.T) {
	for text, want := range isWellFormed {
		if err := readAll(text); (err == nil) != want {
			t.Errorf("%q: got %v", text, err)
		}
	}
}

func FuzzToken(f *testing.F) {
	for text := range isWellFormed {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if syntax, found := errors.AsType[*xml.SyntaxError](readAll(text)); found && syntax.Line < 1 {
			t.Errorf("the error is on line %d", syntax.Line)
		}
	})
}
