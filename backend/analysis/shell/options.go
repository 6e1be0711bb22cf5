package shell

import (
	"slices"
	"strings"

	"sayso/backend/analysis/word"
)

// options are those that set and shopt switch.
type options uint16

const (
	exitOnError options = 1 << iota
	exportAll
	trace
	noGlob
	dotGlob
	nullGlob
	globStar
	extendedGlob
	// zshRules is set throughout a zsh, and splitWords where it splits variables as bash does.
	zshRules
	splitWords
	// unknownGlobbing is set where states with different options for globs were merged.
	unknownGlobbing

	globbing = noGlob | dotGlob | nullGlob | globStar | extendedGlob | unknownGlobbing
)

func (o options) switched(option options, on bool) options {
	if on {
		return o | option
	}
	return o &^ option
}

func (o options) merge(other options) options {
	merged := o&other | (o|other)&(trace|extendedGlob|splitWords)
	if (o^other)&globbing != 0 {
		return merged | unknownGlobbing
	}
	return merged
}

func (s *State) setOptions(builtin string, args []word.Word) {
	on, wantsName := true, builtin == "shopt"
	for i, arg := range word.Texts(args) {
		names := []string{arg}
		switch isOption := len(arg) > 1 && (arg[0] == '-' || arg[0] == '+'); {
		case builtin == "shopt" && isOption:
			on = strings.Contains(arg, "s")
			continue
		case arg == "--":
			s.args = slices.Concat(s.args[:1], args[i+1:])
			return
		case isOption:
			on, wantsName, names = arg[0] == '-', strings.Contains(arg, "o"), strings.Split(arg[1:], "")
		case !wantsName:
			s.args = slices.Concat(s.args[:1], args[i:])
			return
		default:
			wantsName = builtin == "shopt"
		}
		for _, name := range names {
			s.options = s.options.switched(optionNamed(name), on)
		}
	}
}

func optionNamed(name string) options {
	switch name {
	case "e", "errexit":
		return exitOnError
	case "a", "allexport":
		return exportAll
	case "x", "xtrace":
		return trace
	case "f", "noglob":
		return noGlob
	case "dotglob":
		return dotGlob
	case "nullglob":
		return nullGlob
	case "globstar":
		return globStar
	default:
		return 0
	}
}
