package policy

import (
	"path"
	"slices"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/action"
	"sayso/backend/text/words"
)

// matchWords matches a command by its literal words, as an allow does.
func matchWords(how MatchType, text string, a *action.Action) bool {
	if a.Altered && text != "*" {
		return false
	}
	if how == Glob {
		return matchCommandGlob(text, a.Argv)
	}
	if !mayName(text, a.Argv[0]) {
		return false
	}
	rule, err := words.Split(text)
	return err == nil && startsWith(a.Argv, rule) && (how == Prefix || len(rule) == len(a.Argv))
}

func startsWith(argv, rule []string) bool {
	return len(rule) > 0 && len(argv) >= len(rule) &&
		action.SystemName(argv[0]) == action.SystemName(rule[0]) && slices.Equal(argv[1:len(rule)], rule[1:])
}

// mayName is the quick test that spares most rules their parsing.
func mayName(text, program string) bool {
	return strings.Contains(strings.ToLower(text), unversioned(program))
}

// unversioned is the same for pip, pip3 and PIP, which some file systems take for pip.
func unversioned(program string) string {
	return strings.ToLower(strings.TrimRight(action.ProgramName(program), "0123456789."))
}

// matchCommandGlob lets "git *" match a bare "git" too.
func matchCommandGlob(glob string, argv []string) bool {
	line := action.SystemName(argv[0])
	if len(argv) > 1 {
		line += " " + strings.Join(argv[1:], " ")
	}
	return wildcard.Match(line, glob) || strings.HasSuffix(glob, " *") && wildcard.Match(line+" ", glob)
}

// matchMeaning matches a command by what it does, as a deny or an ask does.
func matchMeaning(how MatchType, text string, a *action.Action) action.Answer {
	if how == Glob {
		if matchCommandGlob(text, append([]string{path.Base(a.Argv[0])}, a.Argv[1:]...)) || matchCommandGlob(text, a.Argv) {
			return action.Yes
		}
		// Where each star stands for whole words, the words between them have a meaning.
		text = strings.TrimSuffix(strings.ReplaceAll(text+" ", " * ", " "), "* ")
		if strings.ContainsAny(text, "*?") {
			return action.No
		}
	}
	if !mayName(text, a.Argv[0]) {
		return action.No
	}
	rule, err := words.Split(text)
	if err != nil || len(rule) == 0 || unversioned(rule[0]) != unversioned(a.Argv[0]) {
		return action.No
	}
	return a.Meaning.Matches(rule, how == Exact)
}

// isCheck reports whether the command is a part of one of the repository's checks.
func (m *matcher) isCheck(a *action.Action) bool {
	return a.Kind == action.Run && slices.ContainsFunc(m.checks, func(check string) bool {
		return mayName(check, a.Argv[0]) && slices.ContainsFunc(words.Commands(check), func(part []string) bool {
			return len(part) == len(a.Argv) && startsWith(a.Argv, part)
		})
	})
}
