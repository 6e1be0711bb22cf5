package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/pattern"

	"sayso/backend/action"
	"sayso/backend/analysis/command"
	"sayso/backend/analysis/word"
)

// maxAlternatives bounds the globs that groups such as (a|b) multiply to.
const maxAlternatives = 64

// has reports whether a piece holds one of these characters in its special meaning.
func (p piece) has(special string) bool { return !p.quoted && !p.inert && p.text.ContainsAny(special) }

// group returns the text within parentheses, which the parser makes a part of its own.
func (p piece) group() (string, bool) {
	text := p.text.Text()
	if !p.has("(") || text[0] != '(' || text[len(text)-1] != ')' {
		return "", false
	}
	return text[1 : len(text)-1], true
}

// hasZshPattern reports whether pieces use a part of zsh's patterns that those of bash lack.
func (e *expander) hasZshPattern(pieces []piece) bool {
	special := "(<"
	if e.state.options&extendedGlob != 0 {
		special = "(<^#~"
	}
	return e.sh.dialect != Bash && slices.ContainsFunc(pieces, func(p piece) bool { return p.has(special) })
}

// qualifiers are what the parentheses at the end of a glob ask for.
type qualifiers struct {
	allowsNone, matchesHidden, onlyFiles, onlyFolders bool
	// picks is set where only some of the matches count, or their order changes.
	picks bool
	// rewrites is set where the words are no longer the names of the matches.
	rewrites bool
}

func (e *expander) readQualifiers(text string) (q qualifiers) {
	text, _, q.rewrites = strings.Cut(text, ":")
	for i, letter := range text {
		isSize := letter == '+' && strings.IndexAny(text[i+1:], "0123456789") == 0
		switch {
		case letter == 'N':
			q.allowsNone = true
		case letter == 'D':
			q.matchesHidden = true
		case letter == '.':
			q.onlyFiles = true
		case letter == '/':
			q.onlyFolders = true
		case isSize || strings.ContainsRune("@=p*%bcrwxAIERWXsStUGFMTn-^,oOLlamdhkKY0123456789[]", letter):
			q.picks = true
		default:
			e.unfollowed("the glob qualifier (" + action.Show(text) + "), which may run code")
			return qualifiers{rewrites: true}
		}
	}
	// Beside other letters these two may be negated, or be one of several choices.
	if q.picks {
		q.onlyFiles, q.onlyFolders = false, false
	}
	return q
}

// zshGlob is glob with zsh's groups, qualifiers and recursion.
func (e *expander) zshGlob(field []piece) []word.Word {
	text := e.join(field, piece.literal)
	if isLateRange(field) {
		return []word.Word{text.Taint().Or(word.Unknown)}
	}
	isSpecial := e.hasZshPattern(field)
	if e.skipsGlobs || e.state.options&noGlob != 0 || !isSpecial && !pattern.HasMeta(e.join(field, piece.pattern).Text(), 0) {
		return []word.Word{text}
	}
	var q qualifiers
	if inside, isGroup := field[len(field)-1].group(); isGroup && !strings.Contains(inside, "|") {
		q, field = e.readQualifiers(inside), field[:len(field)-1]
	}
	// A glob that matches nothing is an error.
	allowsNone := q.allowsNone || e.state.options&nullGlob != 0
	mayMatchNothing := func() { e.sh.mayAbort = e.sh.mayAbort || !allowsNone }
	alternatives := e.alternatives(field)
	if q.rewrites || alternatives == nil {
		mayMatchNothing()
		return unknownValue
	}
	options := command.GlobOptions{MatchesHidden: q.matchesHidden || e.state.options&dotGlob != 0, Recursive: true}
	var files []string
	var unlisted []word.Word
	for _, one := range alternatives {
		glob := e.join(one, piece.pattern).Text()
		if !e.canList(e.join(one, piece.literal)) {
			unlisted = append(unlisted, e.join(one, piece.unexpanded))
			continue
		}
		if strings.HasSuffix(glob, "**") {
			glob = strings.TrimSuffix(glob, "*") // only **/ spans folders
		}
		matches, complete := e.listFiles(glob, options)
		if !complete {
			return unknownValue
		}
		files = append(files, slices.DeleteFunc(matches, func(name string) bool { return !e.qualifies(name, q) })...)
	}
	slices.Sort(files)
	if files = slices.Compact(files); len(files) == 0 || q.picks {
		mayMatchNothing()
	}
	switch {
	case unlisted != nil:
		return append(unlisted, word.List(files...)...)
	case len(files) == 0 && allowsNone:
		return nil
	case len(files) == 0:
		// A program may make the files before the glob is expanded.
		return []word.Word{e.join(field, piece.literal)}
	case q.picks:
		return []word.Word{e.anyOf(files)}
	default:
		return word.List(files...)
	}
}

// isLateRange reports whether a field has a range such as {1..$n}, which zsh expands after the variable.
func isLateRange(field []piece) bool {
	opens := slices.IndexFunc(field, func(p piece) bool { return p.has("{") && !p.has("}") })
	return opens >= 0 && slices.ContainsFunc(field[opens:], func(p piece) bool { return p.text.Contains("..") })
}

// alternatives spells out the groups of a field. It returns nil for a pattern that is not followed.
func (e *expander) alternatives(field []piece) [][]piece {
	all := [][]piece{nil}
	for _, p := range field {
		choices := []piece{p}
		if inside, isGroup := p.group(); isGroup {
			choices = nil
			for choice := range strings.SplitSeq(inside, "|") {
				choices = append(choices, piece{text: word.Of(choice)})
			}
		}
		if slices.ContainsFunc(choices, func(p piece) bool { return p.has("(") }) {
			e.unfollowed("a pattern whose parentheses may run code")
		}
		followsLinks := p.has("*") && p.text.Contains("***/")
		if followsLinks || e.hasZshPattern(choices) || len(all)*len(choices) > maxAlternatives {
			return nil
		}
		var longer [][]piece
		for _, start := range all {
			for _, choice := range choices {
				longer = append(longer, append(slices.Clip(start), choice))
			}
		}
		all = longer
	}
	return all
}

func (e *expander) qualifies(name string, q qualifiers) bool {
	file := e.state.Resolve(name)
	folder, base := ".", strings.TrimSuffix(name, "/")
	if at := strings.LastIndexByte(base, '/'); at >= 0 {
		folder, base = base[:at+1], base[at+1:]
	}
	switch {
	case !q.onlyFiles && !q.onlyFolders:
		return e.state.Exists(file) != action.No || slices.Contains(e.state.Names(e.state.Resolve(folder)), base)
	case base != "." && base != ".." && !strings.HasSuffix(name, "/") && file != strings.TrimSuffix(e.state.Resolve(folder), "/")+"/"+base:
		return false // a symlink is neither
	default:
		return e.state.Exists(file) != action.No && (e.state.IsDir(file) == action.Yes) == q.onlyFolders
	}
}

// anyOf returns the word that stands for some of these files.
func (e *expander) anyOf(files []string) word.Word {
	listing := &word.Listing{}
	for _, name := range files {
		listing.Roots = append(listing.Roots, e.state.Abs(word.Of(name)))
	}
	return word.From(listing)
}

// zshStart expands the ~ or = that starts a word. It returns the rest of the text.
func (e *expander) zshStart(text word.Word, wholeWord bool) ([]piece, word.Word) {
	prefix, _, hasSlash := text.Cut("/")
	switch {
	case text.HasPrefix("=") && !text.HasPrefix("==") && (text.Len() > 1 || !wholeWord):
		// =ls is the path of the program ls.
		return []piece{{text: word.Unknown.Append("/"), quoted: true}}, text.From(1)
	case !text.HasPrefix("~"):
		return nil, text
	case prefix.Fits("~|~+|~-|~root|~"+e.sh.User) && (hasSlash || wholeWord):
		return e.tilde(text, wholeWord)
	default:
		// Any variable that holds a path is a named folder.
		return []piece{{text: word.Unknown, quoted: true}}, text.From(prefix.Len())
	}
}
