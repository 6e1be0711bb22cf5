package codec

import (
	"errors"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis"
	"sayso/backend/analysis/cmdline"
	"sayso/backend/policy"
	"sayso/backend/team"
	"sayso/backend/text/words"
)

// Spelling is a way to write a command. Sayso stops a command by its meaning, and the agents compare its text.
type Spelling struct {
	// Lead are the words before the first flag.
	Lead []string
	// Tail has the choices for each further word.
	Tail [][]string
	// Exact is set where no other word may come.
	Exact bool
}

// Tails lists every choice of the tail's words.
func (s Spelling) Tails() [][]string {
	all := [][]string{nil}
	for _, choices := range s.Tail {
		var longer [][]string
		for _, tail := range all {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clone(tail), choice))
			}
		}
		all = longer
	}
	return all
}

// classSpellings has the usual forms of the classes that are a few commands. A bar parts the choices for one word.
var classSpellings = map[policy.MatchType][]string{
	"force-push":            {"git push --force|-f|-uf|-fu"},
	"force-with-lease":      {"git push --force-with-lease"},
	"mirror-push":           {"git push --mirror"},
	"push-delete":           {"git push --delete|-d"},
	"reset-hard":            {"git reset --hard"},
	"force-clean":           {"git clean --force|-f|-fd|-df|-fx|-xf|-fdx|-fxd|-dfx|-dxf|-xdf|-xfd|-ffd|-ffdx"},
	"force-checkout":        {"git checkout --force|-f", "git switch --force|-f|--discard-changes"},
	"force-branch-delete":   {"git branch -D|-df|-fd", "git branch --delete|-d --force|-f", "git branch --force|-f --delete|-d"},
	"force-worktree-remove": {"git worktree remove --force|-f"},
	"loses-stash":           {"git stash drop", "git stash clear"},
}

// Speller spells commands as they would be read in a worktree.
type Speller struct{ Tree *team.Worktree }

var (
	errClass = errors.New("it names a class, whose members Sayso tells by what they do")
	ErrGlob  = errors.New("its pattern has a wildcard before its end")
)

// Spell lists the ways to write what a bash rule matches. An allow has one.
func (s Speller) Spell(rule *policy.Rule) ([]Spelling, error) {
	text, open := rule.Command()
	argv, _ := words.Split(text)
	switch {
	case rule.IsClass():
		return spellClass(rule)
	case len(argv) == 0:
		return nil, ErrGlob
	case rule.Decision == policy.Allow:
		return []Spelling{{Lead: argv, Exact: !open}}, nil
	}
	base := split(argv)
	base.Exact = !open
	line := analysis.CommandLine(argv)
	if flags := flagsOf(line, argv[len(base.Lead):]); flags != nil {
		return arrange(base, flags), nil
	}
	for i := range base.Tail {
		base.Tail[i] = line.Spellings(argv[len(base.Lead)+i])
	}
	return []Spelling{base}, nil
}

func isFlag(word string) bool { return len(word) > 1 && word[0] == '-' && word != "--" }

func isShortFlag(word string) bool { return len(word) == 2 && isFlag(word) }

func split(argv []string) Spelling {
	first := slices.IndexFunc(argv, isFlag)
	if first < 1 {
		first = len(argv)
	}
	s := Spelling{Lead: argv[:first]}
	for _, word := range argv[first:] {
		s.Tail = append(s.Tail, []string{word})
	}
	return s
}

func spellClass(rule *policy.Rule) ([]Spelling, error) {
	switch branch := rule.Match; {
	case rule.Decision == policy.Allow:
		return nil, errClass
	case rule.MatchType == "push" && (branch == "" || branch == "*"):
		return []Spelling{{Lead: []string{"git", "push"}}}, nil
	case rule.MatchType == "push" && !strings.ContainsAny(branch, `*?\`):
		return []Spelling{{Lead: []string{"git", "push"}, Tail: [][]string{{"origin"}, {branch, "HEAD:" + branch}}}}, nil
	case classSpellings[rule.MatchType] == nil:
		return nil, errClass
	}
	var all []Spelling
	for _, text := range classSpellings[rule.MatchType] {
		s := split(strings.Fields(text))
		for i, choices := range s.Tail {
			s.Tail[i] = strings.Split(choices[0], "|")
		}
		all = append(all, s)
	}
	return all, nil
}

// maxArranged is the most flags whose every order is spelled out.
const maxArranged = 3

// flagsOf returns the names of each flag among some words, with clusters taken
// apart. It is nil unless those words are all flags, and few.
func flagsOf(line *cmdline.Line, tail []string) [][]string {
	var flags [][]string
	for _, word := range tail {
		if !isFlag(word) {
			return nil
		}
		for _, flag := range line.Uncluster(word) {
			flags = append(flags, line.Spellings(flag))
		}
	}
	if len(flags) > maxArranged {
		return nil
	}
	return flags
}

// arrange spells flags in every order, apart and as one cluster.
func arrange(base Spelling, flags [][]string) []Spelling {
	var all []Spelling
	var clusters []string
	for _, base.Tail = range orders(flags) {
		all = append(all, base)
		for _, tail := range base.Tails() {
			if len(tail) > 1 && !slices.ContainsFunc(tail, func(flag string) bool { return !isShortFlag(flag) }) {
				clusters = append(clusters, "-"+strings.ReplaceAll(strings.Join(tail, ""), "-", ""))
			}
		}
	}
	if base.Tail = [][]string{clusters}; clusters != nil {
		all = slices.Insert(all, 0, base)
	}
	return all
}

func orders(flags [][]string) [][][]string {
	if len(flags) == 1 {
		return [][][]string{flags}
	}
	var all [][][]string
	for i, flag := range flags {
		for _, rest := range orders(slices.Concat(flags[:i], flags[i+1:])) {
			all = append(all, append([][]string{flag}, rest...))
		}
	}
	return all
}

func (s Speller) actions(command string) []*action.Action {
	call := &action.Call{Dir: s.Tree.Root, StartDir: s.Tree.Root, Requests: []action.Request{{Op: action.OpShell, Target: command}}}
	return analysis.Actions(call, s.Tree.Workspace, "")
}

// run returns the action that starts a plain command, or nil.
func (s Speller) run(command string) *action.Action {
	for _, a := range s.actions(command) {
		if a.Kind == action.Run {
			return a
		}
	}
	return nil
}

// Narrows reports whether an ask or deny may stop something that an allow matches.
func (s Speller) Narrows(restriction, allow *policy.Rule) bool {
	command, open := allow.Command()
	if overlaps := restriction.MayOverlap(allow); !overlaps || !restriction.IsClass() || allow.Kind != policy.KindBash || command == "" {
		return overlaps
	}
	if !open {
		alone := &policy.Policy{Mode: policy.ModeRules, Rules: []*policy.Rule{restriction}}
		return slices.ContainsFunc(policy.Decide(alone, s.actions(command), s.Tree.Workspace).Findings, func(f policy.Finding) bool { return len(f.Rules) > 0 })
	}
	commands := classSpellings[restriction.MatchType]
	if restriction.MatchType == "push" || restriction.MatchType == "push-default" {
		commands = []string{"git push", "gh pr merge"}
	}
	if commands != nil {
		return slices.ContainsFunc(commands, func(text string) bool {
			return allow.MayOverlap(&policy.Rule{Kind: policy.KindBash, MatchType: policy.Glob, Match: text})
		})
	}
	run := s.run(command)
	return run == nil || !run.Traits.Has(action.Everyday|action.ReadOnly|action.LocalGit)
}
