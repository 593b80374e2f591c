package launch

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"

	"jarscan/jarscan/jdk"
	"jarscan/resolve/finding"
	"jarscan/resolve/internal/engine"
	"jarscan/resolve/request"
)

const firstModular = 9

// Where a class path came from: each completes "it is ...".
const (
	optionWhy   = "on the class path"
	propertyWhy = "in java.class.path"
	variableWhy = "in CLASSPATH"
	defaultWhy  = "the default class path"
)

// A commandLine is what the launcher makes of its words and its environment.
type commandLine struct {
	// options go to the JVM, each as one word.
	options      []string
	classPath    []string
	classPathWhy string
	runsJar      bool
	// program is the main class or the jar. It is empty if the launch cannot be followed.
	program   string
	arguments []string
	findings  []engine.Draft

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
	variables := readEnvironment(p.release, r.Getenv)
	p.options = variables.first
	p.classPath, p.classPathWhy = []string{"."}, defaultWhy
	if path := r.Getenv("CLASSPATH"); path != "" {
		p.classPath, p.classPathWhy = SplitPath(path), variableWhy
	}
	p.prependEnvironment(variables.launcher)
	if err := p.read(); err != nil {
		return nil, err
	}
	if p.program == "" && len(p.findings) == 0 {
		return nil, errNoProgram
	}
	p.appendEnvironment(variables.last)
	return &p.commandLine, nil
}

// appendEnvironment reads the options that the JVM takes last, so that they beat the command's.
func (p *lineReader) appendEnvironment(words []string) {
	for _, word := range words {
		if path, isPath := strings.CutPrefix(word, "-Djava.class.path="); isPath {
			p.classPath, p.classPathWhy = SplitPath(path), propertyWhy
		} else {
			p.options = append(p.options, word)
		}
	}
}

func (p *lineReader) prependEnvironment(words []string) {
	for _, word := range words {
		if word == "-jar" || word == "-m" || word == "--module" || endsLauncher(word) {
			p.findings = append(p.findings, refusal(word, "it is not allowed in JDK_JAVA_OPTIONS", "move it to the command line"))
		}
	}
	p.words = append(words, p.words...)
}

func (p *lineReader) read() error {
	for len(p.findings) == 0 && p.program == "" {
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
		if err := p.expand(word); err != nil || len(p.findings) > 0 {
			return "", false, err
		}
	}
	return "", false, nil
}

func (p *lineReader) expand(word string) error {
	if p.release < firstModular {
		p.findings = append(p.findings, refusal(word, "argument files came with Java 9", "write the file's words on the command line"))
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
	p.words, p.literal = append(words, p.words...), len(words)
	return nil
}

func (p *lineReader) refuseFile(err error) {
	p.findings = append(p.findings, refusal(p.file, err.Error(), "mend the argument file, or its path"))
}

func (p *lineReader) readOption(word string) error {
	name, value, joined := word, "", false
	if strings.HasPrefix(word, "--") || strings.HasPrefix(word, "-Djava.class.path=") {
		name, value, joined = strings.Cut(word, "=")
	}
	if p.takesValue(name) && !joined {
		var err error
		if value, joined, err = p.next(); err != nil || len(p.findings) > 0 {
			return err
		}
		if !joined {
			p.findings = append(p.findings, refusal(name, "it lacks its value", "give the value after it"))
			return nil
		}
		word = name + "=" + value
	}
	switch modular := p.release >= firstModular; {
	case word == "-jar":
		p.runsJar = true
	case setsClassPath(name) || name == "--class-path" && modular:
		// After -jar, this makes the launcher take the jar's name for that of a class.
		p.classPath, p.classPathWhy, p.runsJar = SplitPath(value), optionWhy, false
	case name == "-Djava.class.path":
		p.classPath, p.classPathWhy = SplitPath(value), propertyWhy
	case modular && (name == "-m" || name == "--module" || name == "--source"):
		p.findings = append(p.findings, notFollowed(name))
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
	modular := takesModuleValue(name) || slices.Contains([]string{"--class-path", "-p", "-m", "--module", "--source"}, name)
	return setsClassPath(name) || modular && p.release >= firstModular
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
		p.findings = append(p.findings, notFollowed(word))
		return
	}
	p.program, p.arguments = word, append([]string{}, p.words...)
	if !p.runsJar {
		p.program = strings.ReplaceAll(request.Redact(word), "/", ".")
	}
}

func notFollowed(subject string) engine.Draft {
	return engine.Draft{
		Rule: UncheckedOption, Certainty: engine.Possible, Subject: subject, Incomplete: true,
		Statement: "a launch with " + subject + " was not checked",
		Detail:    "jarscan follows compiled classes on the class path, not modules or source files",
		Fixes:     []finding.Fix{{Action: "check the compiled program as: java -cp JARS MAIN_CLASS"}},
	}
}
