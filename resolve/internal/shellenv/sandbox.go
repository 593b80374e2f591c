package shellenv

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/interp"
	"mvdan.cc/sh/v3/syntax"

	"jarscan/resolve/internal/smallfile"
)

var errUnsupported = errors.New("it uses a shell feature that jarscan cannot follow")

// notFound is the status of a command that does not exist.
const notFound = 127

// sandbox stands between the interpreter and the machine.
type sandbox struct {
	Options
	budget
	sources  map[string]string // the files that were read, by the variable that stands for their BASH_SOURCE
	sourcing bool              // the next file that is opened is code
	fatal    error             // the first reason to trust no variable
	misread  *Misreading       // the first file that was saved for Windows

	// What the current statement has done.
	skipped  string        // a program that it wanted to run
	loaded   []syntax.Node // what it sourced or evaluated
	returned bool
}

func (b *sandbox) runner(dir string) (*interp.Runner, error) {
	// The interpreter opens some names in TMPDIR itself, so it starts with one that cannot exist.
	b.sources["TMPDIR"] = filepath.Join(dir, "\x00")
	defer delete(b.sources, "TMPDIR")
	env := environment{expand.FuncEnviron(func(name string) string { return cmp.Or(b.sources[name], b.Getenv(name)) }), b.IsSet}
	runner, err := interp.New(interp.Env(env), interp.Dir(dir),
		interp.CallHandler(b.call), interp.OpenHandler(b.open), interp.ReadDirHandler2(b.readDir),
		interp.ExecHandlers(func(interp.ExecHandlerFunc) interp.ExecHandlerFunc { return b.exec }))
	if err == nil {
		runner.Reset()
	}
	return runner, err
}

// environment adds the empty variables, which [expand.FuncEnviron] takes for unset.
type environment struct {
	expand.Environ
	isSet func(string) bool
}

func (e environment) Get(name string) expand.Variable {
	variable := e.Environ.Get(name)
	if !variable.IsSet() && e.isSet != nil && e.isSet(name) {
		return expand.Variable{Set: true, Exported: true, Kind: expand.String}
	}
	return variable
}

func (b *sandbox) giveUp(why error) { b.fatal = cmp.Or(b.fatal, why) }

func (b *sandbox) readFile(path string) (string, error) {
	text, err := smallfile.Read(path)
	if errors.Is(err, smallfile.ErrTooLarge) {
		err = fmt.Errorf("%s has over 1 MiB, which is %w", filepath.Base(path), errPastLimit)
		b.stop(err)
	}
	return text, cmp.Or(err, b.spend(codeWeight*len(text)))
}

func (b *sandbox) load(path string) (*syntax.File, error) {
	text, err := b.readFile(path)
	if err != nil {
		return nil, err
	}
	if strings.Contains(text, "\x00") {
		return nil, errors.New("it has NUL bytes, as UTF-16 does, which bash cannot read")
	}
	if text == withoutWindowsMarks(text) {
		return b.parse(text, path)
	}
	return b.parseMisread(text, path)
}

// call sees every command before it is run, and may put another in its place.
func (b *sandbox) call(ctx context.Context, args []string) ([]string, error) {
	at := slices.IndexFunc(args, func(arg string) bool { return arg != "builtin" && arg != "command" && arg != "--" })
	at = max(at, 0)
	if err := b.charge(interp.HandlerCtx(ctx).Env, args[at:], len(args)); err != nil {
		return nil, err
	}
	adapted, err := b.adapt(ctx, args[at], args[at+1:])
	return slices.Concat(args[:at], adapted), err
}

// adapt makes up for the commands that the interpreter lacks, or that would run code unseen.
func (b *sandbox) adapt(ctx context.Context, name string, args []string) ([]string, error) {
	switch name {
	case meterCommand, iterationCommand, "alias", "trap", "ulimit", "umask":
		return []string{":"}, nil
	case returnCommand:
		b.returned = true
		return []string{"exit"}, nil
	case "eval":
		code, err := b.evaluated(strings.Join(args, " "))
		return []string{name, code}, err
	case "source", ".":
		b.sourcing = len(args) > 0
	case "printf":
		if len(args) > 0 && args[0] == "-v" {
			b.giveUp(errUnsupported)
		}
	case "cd":
		return append([]string{name}, folderOf(ctx, args)...), nil
	}
	return append([]string{name}, args...), nil
}

// folderOf carries out the options of cd.
func folderOf(ctx context.Context, args []string) []string {
	folders := slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "-P" || arg == "-L" || arg == "--" })
	if len(folders) == 1 && slices.Contains(args, "-P") {
		folders[0], _ = filepath.EvalSymlinks(absolute(ctx, folders[0]))
	}
	return folders
}

func (b *sandbox) evaluated(code string) (string, error) {
	if strings.HasPrefix(strings.TrimSpace(code), unknown) {
		b.giveUp(errors.New("it evaluates the output of a program, which jarscan does not run"))
	}
	if err := b.spend(codeWeight * len(code)); err != nil {
		return "", err
	}
	script, err := b.parse(code, "")
	if err != nil {
		b.giveUp(err)
		return "", err
	}
	return b.handBack(script)
}

// handBack spells rewritten code, which the interpreter takes only as text.
func (b *sandbox) handBack(script *syntax.File) (string, error) {
	b.loaded = append(b.loaded, script)
	var text strings.Builder
	err := syntax.NewPrinter().Print(&text, script)
	return text.String(), err
}

type file struct {
	io.Reader
	io.Writer
}

func (file) Close() error { return nil }

// open discards what is written.
func (b *sandbox) open(ctx context.Context, path string, flag int, _ os.FileMode) (io.ReadWriteCloser, error) {
	read := b.readFile
	if b.sourcing {
		read = b.readCode
		b.sourcing = false
	}
	if flag&(os.O_WRONLY|os.O_RDWR) != 0 || path == "/dev/null" {
		return file{strings.NewReader(""), io.Discard}, nil
	}
	if strings.Contains(path, unknown) {
		b.giveUp(errors.New("it reads a file that a program names, which jarscan does not run"))
	}
	text, err := read(absolute(ctx, path))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		b.giveUp(fmt.Errorf("%s: %w", path, err))
	}
	return file{strings.NewReader(text), io.Discard}, err
}

func (b *sandbox) readCode(path string) (string, error) {
	script, err := b.load(path)
	if err != nil {
		return "", err
	}
	return b.handBack(script)
}

func (b *sandbox) readDir(ctx context.Context, path string) ([]fs.DirEntry, error) {
	if err := b.spend(0); err != nil {
		return nil, err
	}
	entries, err := interp.DefaultReadDirHandler2()(ctx, path)
	return entries, cmp.Or(err, b.spend(len(entries)*(len(path)+entryWeight)))
}

func absolute(ctx context.Context, path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(interp.HandlerCtx(ctx).Dir, path)
}

// exec stands in for every program.
func (b *sandbox) exec(ctx context.Context, args []string) error {
	if hasWindowsMark(args[0]) {
		return interp.ExitStatus(notFound)
	}
	output, known := pathTool(ctx, args)
	if !known {
		output, known = b.textTool(ctx, args)
	}
	if !known && b.Program != nil {
		output, known = b.Program(args, func(name string) string { return interp.HandlerCtx(ctx).Env.Get(name).String() })
	}
	if !known {
		output = unknown
		b.skipped = cmp.Or(b.skipped, strings.ReplaceAll(filepath.Base(args[0]), unknown, "a program"))
	}
	fmt.Fprintln(interp.HandlerCtx(ctx).Stdout, output)
	return b.spend(len(output))
}

// pathTool does the work of the programs with which scripts find their own folder.
func pathTool(ctx context.Context, args []string) (string, bool) {
	path := args[len(args)-1]
	if strings.Contains(path, unknown) {
		return "", false
	}
	switch strings.TrimSuffix(strings.Join(args[:len(args)-1], " "), " --") {
	case "dirname":
		return filepath.Dir(filepath.Clean(path)), true
	case "basename":
		return filepath.Base(path), true
	case "realpath", "readlink -f", "readlink -e":
		target, _ := filepath.EvalSymlinks(absolute(ctx, path))
		return target, true
	}
	return "", false
}
