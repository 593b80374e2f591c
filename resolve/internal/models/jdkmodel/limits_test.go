package jdkmodel_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"jarscan/resolve/internal/interp"
	"jarscan/resolve/internal/models/jdkmodel"
)

func TestStringsStopGrowing(t *testing.T) {
	for method, descriptor := range map[string]string{
		"replace":    "(Ljava/lang/CharSequence;Ljava/lang/CharSequence;)Ljava/lang/String;",
		"replaceAll": "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/String;",
	} {
		newMachine(t, nil, jdkmodel.Settings{}).Run(nil, func(c *interp.Call) {
			grow := func(text interp.Value) interp.Value {
				return c.CallMethod(text, method, descriptor, c.String("a"), text)
			}
			text := grow(c.String("aaa"))
			if got, _ := text.Text(); len(got) != 9 {
				t.Errorf("%s gives %q", method, got)
			}
			for range 5 {
				text = grow(text)
			}
			if got, known := text.Text(); known {
				t.Errorf("%s keeps %d bytes", method, len(got))
			}
		})
	}
}

func TestOnlySettingsAreReadFromDisk(t *testing.T) {
	dir := t.TempDir()
	for name, file := range map[string]struct {
		content string
		isRead  bool
	}{
		"classes": {"\n# engines\r\nfast = org.example.Fast\r\n", true},
		"data":    {"org.example.Fast\n17,red\n", false},
		"empty":   {"", false},
		"utf-16":  {"a\x00.\x00B\x00c\x00", false},
		"huge":    {"org.example.Fast" + strings.Repeat(" ", 1<<20), false},
	} {
		if err := os.WriteFile(filepath.Join(dir, name), []byte(file.content), 0o600); err != nil {
			t.Fatal(err)
		}
		if _, isRead := readString(t, dir, name); isRead != file.isRead {
			t.Errorf("%s is read: %v", name, isRead)
		}
	}
	for _, name := range []string{".", "absent"} {
		if text, isRead := readString(t, dir, name); isRead {
			t.Errorf("%s holds %q", name, text)
		}
	}
}

func readString(t *testing.T, dir, name string) (text string, known bool) {
	settings := jdkmodel.Settings{Locate: func(name string) string { return filepath.Join(dir, name) }}
	newMachine(t, nil, settings).Run(nil, func(c *interp.Call) {
		const path = "Ljava/nio/file/Path;"
		of := c.VM().JDK("java/nio/file/Path").DeclaredMethod("of", "(Ljava/lang/String;[Ljava/lang/String;)"+path)
		read := c.VM().JDK("java/nio/file/Files").DeclaredMethod("readString", "("+path+")Ljava/lang/String;")
		text, known = c.Invoke(read, c.Invoke(of, c.String(name), jdkmodel.Strings(c, nil))).Text()
	})
	return text, known
}
