package java

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/internal/launch"
	"jarscan/resolve/link"
	"jarscan/resolve/request"
)

// Where a class path came from.
var (
	fromOption   = link.Origin{Kind: "-cp", Why: "on the class path"}
	fromProperty = link.Origin{Kind: "java.class.path", Why: "in java.class.path"}
	fromVariable = link.Origin{Kind: "CLASSPATH", Why: "in CLASSPATH"}
	byDefault    = link.Origin{Kind: "default", Why: "the default class path"}
)

// A commandLine is what the launcher makes of its words and its environment.
type commandLine struct {
	// options go to the JVM, each as one word.
	options   []string
	classPath []string
	origin    link.Origin
	runsJar   bool
	// program is the main class or the jar. It is empty if the launch cannot be followed.
	program   string
	arguments []string
	drafts    []engine.Draft

	// added and without are a remedy's: options that it adds, and jars that it removes.
	added, without []string
}

// A lineReader takes the launcher's own options off the command.
type lineReader struct {
	commandLine
	request *request.Request
	release int
	words   []string
	// literal counts the leading words that came from an argument file, and are not expanded again.
	literal int
	noFiles bool
	// file is the latest argument file, as it was written.
	file string
}

var errNoProgram = errors.New("this java command runs no class and no jar")

func readCommandLine(r *request.Request, api *jdk.API) (*commandLine, error) {
	p := &lineReader{request: r, release: api.Release, words: r.Words[1:]}
	variables := launch.ReadEnvironment(p.release, r.Getenv)
	p.options = variables.First
	p.setClassPath(".", byDefault)
	if path := r.Getenv("CLASSPATH"); path != "" {
		p.setClassPath(path, fromVariable)
	}
	p.prependEnvironment(variables.Launcher)
	if err := p.read(); err != nil {
		return nil, err
	}
	if p.program == "" && len(p.drafts) == 0 {
		return nil, errNoProgram
	}
	p.appendEnvironment(variables.Last)
	return &p.commandLine, nil
}

func (p *lineReader) setClassPath(path string, origin link.Origin) {
	p.classPath = launch.SplitPath(path)
	p.origin = origin
}

// appendEnvironment reads the options that the JVM takes last, so that they beat the command's.
func (p *lineReader) appendEnvironment(words []string) {
	for _, word := range words {
		if path, isPath := strings.CutPrefix(word, "-Djava.class.path="); isPath {
			p.setClassPath(path, fromProperty)
		} else {
			p.options = append(p.options, word)
		}
	}
}

func (p *lineReader) prependEnvironment(words []string) {
	for _, word := range words {
		if word == "-jar" || word == "-m" || word == "--module" || endsLauncher(word) {
			p.drafts = append(p.drafts, launch.Refusal(word, "it is not allowed in JDK_JAVA_OPTIONS", "move it to the command line"))
		}
	}
	p.words = append(words, p.words...)
}

func (p *lineReader) read() error {
	for len(p.drafts) == 0 && p.program == "" {
		word, more, err := p.next()
		switch {
		case err != nil || !more:
			return err
		case endsLauncher(word):
			return errNoProgram
		case strings.HasPrefix(word, byteOrderMark) && p.file != "":
			p.refuseFile(errEncoding)
		case strings.HasPrefix(word, "-"):
			if err := p.readOption(word); err != nil {
				return err
			}
		default:
			p.setProgram(word)
			return nil
		}
	}
	return nil
}

// next returns the next word, after expanding an argument file that comes first.
func (p *lineReader) next() (word string, more bool, err error) {
	for len(p.words) > 0 {
		word, p.words = p.words[0], p.words[1:]
		if p.literal--; p.literal >= 0 || p.noFiles || len(word) < 2 || word[0] != '@' {
			return word, true, nil
		}
		if word[1] == '@' {
			return word[1:], true, nil
		}
		if err := p.expand(word); err != nil || len(p.drafts) > 0 {
			return "", false, err
		}
	}
	return "", false, nil
}

func (p *lineReader) expand(word string) error {
	if p.release < launch.FirstModular {
		p.drafts = append(p.drafts, launch.Refusal(word, "argument files came with Java 9", "write the file's words on the command line"))
		return nil
	}
	p.file = word
	words, err := readArgumentFile(p.request.Path(word[1:]))
	if errors.Is(err, fs.ErrNotExist) || errors.Is(err, errEncoding) {
		p.refuseFile(err)
		return nil
	}
	if err != nil {
		return fmt.Errorf("argument file: %w", err)
	}
	p.words = append(words, p.words...)
	p.literal = len(words)
	return nil
}

func (p *lineReader) refuseFile(err error) {
	p.drafts = append(p.drafts, launch.Refusal(p.file, err.Error(), "mend the argument file, or its path"))
}

func (p *lineReader) readOption(word string) error {
	name, value, joined := word, "", false
	if strings.HasPrefix(word, "--") || strings.HasPrefix(word, "-Djava.class.path=") {
		name, value, joined = strings.Cut(word, "=")
	}
	if p.takesValue(name) && !joined {
		var err error
		if value, joined, err = p.next(); err != nil || len(p.drafts) > 0 {
			return err
		}
		if !joined {
			p.drafts = append(p.drafts, launch.Refusal(name, "it lacks its value", "give the value after it"))
			return nil
		}
		word = name + "=" + value
	}
	switch modular := p.release >= launch.FirstModular; {
	case word == "-jar":
		p.runsJar = true
	case launch.SetsClassPath(name) || name == "--class-path" && modular:
		// After -jar, this makes the launcher take the jar's name for that of a class.
		p.setClassPath(value, fromOption)
		p.runsJar = false
	case name == "-Djava.class.path":
		p.setClassPath(value, fromProperty)
	case modular && (name == "-m" || name == "--module" || name == "--source"):
		p.drafts = append(p.drafts, launch.NotFollowed(name))
	case modular && word == "--disable-@files":
		p.noFiles = true
	case modular && name == "-p":
		p.options = append(p.options, "--module-path="+value)
	default:
		p.options = append(p.options, word)
	}
	return nil
}

func (p *lineReader) takesValue(name string) bool {
	modular := launch.TakesModuleValue(name) || slices.Contains([]string{"--class-path", "-p", "-m", "--module", "--source"}, name)
	return launch.SetsClassPath(name) || modular && p.release >= launch.FirstModular
}

// endsLauncher picks the options after which the launcher prints something and runs nothing.
func endsLauncher(word string) bool {
	return slices.Contains([]string{
		"-version", "--version", "-fullversion", "--full-version", "-?", "-h", "-help", "--help", "-X", "--help-extra",
		"--list-modules", "-d", "--describe-module", "--validate-modules", "--dry-run",
	}, word)
}

func (p *lineReader) setProgram(word string) {
	const firstRunningSource = 11
	if !p.runsJar && strings.HasSuffix(word, ".java") && p.release >= firstRunningSource {
		p.drafts = append(p.drafts, launch.NotFollowed(word))
		return
	}
	p.program = word
	p.arguments = append([]string{}, p.words...)
	if !p.runsJar {
		p.program = strings.ReplaceAll(request.Redact(word), "/", ".")
	}
}
