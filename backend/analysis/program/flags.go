package program

import (
	"slices"
	"strings"
)

// arguments is a command line as its program reads it.
type arguments struct {
	// chain holds the program and each subcommand. It is empty for a program with no entry.
	chain    []*program
	flags    []flag
	operands []string
	// loose holds the indexes of the operands that may be the value of an undeclared flag.
	loose []int
	// dashes is how many operands stand before "--", or -1.
	dashes int
}

type flag struct {
	// name is the first that the table declares.
	name, value string
	// takes is the last character of the declaration, or 0.
	takes    byte
	declared bool
	// level is the index in the chain of the command that the flag follows.
	level int
}

func parse(entry *program, words []string) *arguments {
	args := &arguments{dashes: -1}
	if entry != nil {
		args.chain = []*program{entry}
	}
	afterUndeclared := false
	for len(words) > 0 {
		word, style := words[0], args.style()
		switch {
		case style&raw != 0:
			args.operands = words
			return args
		case word == "--":
			args.dashes = len(args.operands)
			args.operands = append(args.operands, words[1:]...)
			return args
		case len(word) > 1 && word[0] == '-':
			words = args.readFlag(word, words[1:])
			last := args.flags[len(args.flags)-1]
			afterUndeclared = !last.declared && !strings.Contains(word, "=")
			continue
		case args.enter(word):
		case style&stops != 0:
			args.operands = append(args.operands, words...)
			return args
		case afterUndeclared:
			args.loose = append(args.loose, len(args.operands))
			fallthrough
		default:
			args.operands = append(args.operands, word)
		}
		words, afterUndeclared = words[1:], false
	}
	return args
}

func (a *arguments) leaf() *program {
	if len(a.chain) == 0 {
		return &program{}
	}
	return a.chain[len(a.chain)-1]
}

func (a *arguments) style() style {
	if len(a.chain) == 0 {
		return 0
	}
	return a.leaf().style | a.chain[0].style&(oneDash|abbreviates)
}

// enter goes into a subcommand, past operands that may have been the values of flags.
func (a *arguments) enter(word string) bool {
	sub := find(a.leaf().subs, word)
	if sub == nil || len(a.loose) < len(a.operands) {
		return false
	}
	a.chain, a.operands, a.loose = append(a.chain, sub), nil, nil
	return true
}

// readFlag reads one word of flags, and returns the words after it and its value.
func (a *arguments) readFlag(word string, rest []string) []string {
	if strings.HasPrefix(word, "--") || a.style()&oneDash != 0 {
		name, value, attached := strings.Cut(strings.TrimLeft(word, "-"), "=")
		return a.addFlag(a.declaration(name), value, attached, rest)
	}
	for i := 1; i < len(word); i++ {
		found := a.declaration(word[i : i+1])
		if found.takes != 0 {
			return a.addFlag(found, strings.TrimPrefix(word[i+1:], "="), i+1 < len(word), rest)
		}
		if value, attached := strings.CutPrefix(word[i+1:], "="); attached {
			return a.addFlag(found, value, true, rest)
		}
		a.addFlag(found, "", false, nil)
	}
	return rest
}

func (a *arguments) addFlag(found flag, value string, attached bool, rest []string) []string {
	if !attached && found.takes != 0 && found.takes != '?' && len(rest) > 0 {
		value, rest = rest[0], rest[1:]
	}
	if found.takes == '+' && len(rest) > 0 {
		value, rest = rest[0], rest[1:]
	}
	found.value, found.level = value, len(a.chain)-1
	a.flags = append(a.flags, found)
	return rest
}

// declaration looks a flag up by any of its names, in the subcommand first.
func (a *arguments) declaration(name string) flag {
	var abbreviated []flag
	for _, entry := range slices.Backward(a.chain) {
		if entry.style&ownFlags != 0 && entry != a.leaf() || !strings.Contains(entry.flags, name) {
			continue
		}
		for names := range strings.SplitSeq(entry.flags, " ") {
			if !strings.Contains(names, name) || names == "" {
				continue
			}
			found := flag{declared: true}
			if last := names[len(names)-1]; strings.IndexByte("=?<>+", last) >= 0 {
				found.takes, names = last, names[:len(names)-1]
			}
			if found.name, _, _ = strings.Cut(names, ","); isAmongBy(name, names, ',') {
				return found
			}
			if len(name) > 1 && a.style()&abbreviates != 0 && strings.Contains(","+names, ","+name) {
				abbreviated = append(abbreviated, found)
			}
		}
	}
	// An ambiguous abbreviation is an error, so any reading of it will do.
	if len(abbreviated) > 0 {
		return abbreviated[0]
	}
	return flag{name: name}
}

// values returns the value of each use of the flags, by any of their names.
func (a *arguments) values(names ...string) []string {
	var values []string
	for _, name := range names {
		if len(a.flags) == 0 {
			break
		}
		name = a.declaration(name).name
		for _, f := range a.flags {
			if f.name == name && (f.level > 0 || len(a.chain) < 2 || a.chain[0].style&ownFlags == 0) {
				values = append(values, f.value)
			}
		}
	}
	return values
}

// has reports whether one of the flags is given, and not switched off again as in --force=false.
func (a *arguments) has(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		values := a.values(name)
		if len(values) == 0 {
			return false
		}
		last := values[len(values)-1]
		return last != "false" && (!isAmong(last, "False FALSE f F 0") || a.declaration(name).takes != 0)
	})
}

// value returns the last value of the flags, or "".
func (a *arguments) value(names ...string) string {
	if values := a.values(names...); len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// operand returns an operand, or "".
func (a *arguments) operand(i int) string {
	if i >= 0 && i < len(a.operands) {
		return a.operands[i]
	}
	return ""
}

// from returns the operands from an index on.
func (a *arguments) from(i int) []string { return a.operands[min(i, len(a.operands)):] }
