package cmdline

import (
	"strings"

	"sayso/backend/analysis/word"
)

// Parse reads the arguments of a program. The grammar is nil for one of which nothing is known.
func Parse(grammar Grammar, args []word.Word) *Line {
	l := &Line{Dashes: -1, args: args}
	if grammar != nil {
		l.Chain = []Grammar{grammar}
	}
	afterUndeclared := false
	for len(args) > 0 {
		arg, style := args[0], l.Style()
		switch {
		case style.Has(Raw):
			l.Operands = args
			return l
		case arg.Is("--"):
			l.Dashes = len(l.Operands)
			l.Operands = append(l.Operands, args[1:]...)
			return l
		case isFlag(arg.Text()):
			args = l.readFlags(arg, args[1:])
			afterUndeclared = !l.Flags[len(l.Flags)-1].IsDeclared && !arg.Contains("=")
			continue
		case l.enter(arg.Text()):
		case style.Has(FlagsFirst):
			if afterUndeclared {
				l.doubt(len(l.args) - len(args))
			}
			l.Operands = append(l.Operands, args...)
			return l
		case afterUndeclared:
			l.loose = append(l.loose, len(l.Operands))
			l.doubt(len(l.args) - len(args))
			fallthrough
		default:
			l.Operands = append(l.Operands, arg)
		}
		args, afterUndeclared = args[1:], false
	}
	return l
}

// doubt notes an argument whose undeclared flag may well take it: a long flag, or one that
// follows an operand. The short switches that people use every day come first.
func (l *Line) doubt(arg int) {
	flag := l.Flags[len(l.Flags)-1].Name
	if len(l.Chain) > 0 && !strings.HasPrefix(flag, "no-") && (len(flag) > 1 || len(l.Operands) > 0) {
		l.doubtful = append(l.doubtful, arg)
	}
}

func isFlag(text string) bool { return len(text) > 1 && text[0] == '-' && text != "--" }

func (l *Line) isLong(flag string) bool {
	return strings.HasPrefix(flag, "--") || l.Style().Has(OneDash)
}

// enter goes into a subcommand, past operands that may have been the values of flags.
func (l *Line) enter(name string) bool {
	if len(l.Chain) == 0 || len(l.loose) < len(l.Operands) {
		return false
	}
	sub := l.Chain[len(l.Chain)-1].Subcommand(name)
	if sub == nil {
		return false
	}
	l.Chain, l.Operands, l.loose, l.doubtful = append(l.Chain, sub), nil, nil, nil
	return true
}

// readFlags reads one word of flags, and returns the words after it and its value.
func (l *Line) readFlags(arg word.Word, rest []word.Word) []word.Word {
	if l.isLong(arg.Text()) {
		name, value, attached := arg.TrimLeft("-").Cut("=")
		return l.addFlag(l.flag(name.Text()), value, attached, rest)
	}
	for cluster := arg.From(1); !cluster.IsEmpty(); {
		found := l.flag(cluster.Text()[:1])
		cluster = cluster.From(1)
		if found.Takes != 0 || cluster.HasPrefix("=") {
			// An equals sign leads the value in -o=file, and is the value in "cut -d=".
			return l.addFlag(found, cluster.TrimPrefix("=").Or(cluster), !cluster.IsEmpty(), rest)
		}
		l.addFlag(found, word.Word{}, false, nil)
	}
	return rest
}

func (l *Line) addFlag(found Flag, value word.Word, attached bool, rest []word.Word) []word.Word {
	if !attached && found.Takes != 0 && found.Takes != AttachedValue && len(rest) > 0 {
		value, rest = rest[0], rest[1:]
	}
	if found.Takes == TwoValues && len(rest) > 0 {
		value, rest = rest[0], rest[1:]
	}
	found.Value, found.Level = value, len(l.Chain)-1
	l.Flags = append(l.Flags, found)
	return rest
}
