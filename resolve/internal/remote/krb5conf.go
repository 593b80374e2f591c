package remote

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/jcmturner/gokrb5/v8/config"

	"jarscan/resolve/internal/smallfile"
)

// maxKerberosFiles bounds the files of one configuration, whose includes may form a loop.
const maxKerberosFiles = 64

// krb5Conf gathers the sections of krb5.conf and of what it includes. The library follows no
// include, and keeps only the last of two sections with one name.
type krb5Conf struct {
	sections []*krb5Section
	files    int
}

type krb5Section struct {
	header string
	lines  []string
}

// loadRealms reads the files that KRB5_CONFIG lists, of which all but one may be absent.
func loadRealms(list string) (*config.Config, error) {
	var c krb5Conf
	var absent error
	for _, file := range filepath.SplitList(list) {
		if _, err := os.Stat(file); errors.Is(err, fs.ErrNotExist) {
			absent = err
		} else if err := c.include(file); err != nil {
			return nil, err
		}
	}
	if c.files == 0 && absent != nil {
		return nil, absent
	}
	realms, err := c.parse()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", list, err)
	}
	return realms, nil
}

func (c *krb5Conf) include(file string) error {
	if c.files++; c.files > maxKerberosFiles {
		return fmt.Errorf("%s is one of more than %d included files", file, maxKerberosFiles)
	}
	text, err := smallfile.Read(file)
	if err != nil {
		return err
	}
	return c.add(text, c.follow)
}

// add takes in a file's text, and hands each include directive to follow.
func (c *krb5Conf) add(text string, follow func(directive, path string) error) error {
	current := &krb5Section{} // what precedes the first header is a comment
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		switch words := strings.Fields(line); {
		case len(words) > 1 && (words[0] == "include" || words[0] == "includedir"):
			if err := follow(words[0], strings.TrimSpace(line[len(words[0]):])); err != nil {
				return err
			}
		case strings.HasPrefix(line, "["):
			current = &krb5Section{header: strings.TrimSuffix(line, "*")}
			c.sections = append(c.sections, current)
		default:
			current.lines = append(current.lines, line)
		}
	}
	return nil
}

// includedName skips an editor's backups and the like, as Kerberos does.
var includedName = regexp.MustCompile(`^([\w-]+|[^.].*\.conf)$`)

func (c *krb5Conf) follow(directive, path string) error {
	if directive == "include" {
		return c.include(path)
	}
	entries, err := os.ReadDir(path)
	for _, entry := range entries {
		if err == nil && !entry.IsDir() && includedName.MatchString(entry.Name()) {
			err = c.include(filepath.Join(path, entry.Name()))
		}
	}
	return err
}

// parse joins the sections of each name. In Kerberos the first value wins and in the library the
// last, so they go in reverse.
func (c *krb5Conf) parse() (realms *config.Config, err error) {
	var text []string
	for _, header := range []string{"[libdefaults]", "[realms]", "[domain_realm]"} {
		var lines []string
		for _, section := range slices.Backward(c.sections) {
			if section.header == header {
				lines = append(lines, section.lines...)
			}
		}
		// The library takes a section with no lines for the start of the next.
		text = append(text, header, strings.Join(lines, "\n"))
	}
	defer func() {
		if recover() != nil { // the library does not check that braces match
			realms, err = nil, errors.New("it is malformed")
		}
	}()
	if realms, err = config.NewFromString(strings.Join(text, "\n")); realms == nil {
		return nil, err
	}
	return realms, nil // with an unsupported directive, the rest is still usable
}
