package policy

import (
	"slices"
	"strings"

	wildcard "github.com/tidwall/match"

	"sayso/backend/text/words"
)

// Rules are compared with each other where they move to or from a tool that ranks them differently.

// Command returns the words that a bash rule spells, and whether more may follow
// them. It is "" for a class, and for a glob that is no prefix in other spelling.
func (r *Rule) Command() (text string, open bool) {
	switch prefix, open := strings.CutSuffix(r.Match, " *"); {
	case r.MatchType == Exact || r.MatchType == Prefix:
		return r.Match, r.MatchType == Prefix
	case r.MatchType == Glob && !strings.ContainsAny(prefix, `*?\`):
		return words.Join(strings.Fields(prefix)), open
	default:
		return "", false
	}
}

// IsClass reports whether the rule names a class.
func (r *Rule) IsClass() bool { return findClass(r.MatchType) != nil }

// MatchesAll reports whether the rule is about every action of its kind.
func (r *Rule) MatchesAll() bool {
	return r.MatchType == Glob && (strings.Trim(r.Match, "*") == "" || r.Kind == KindMCP && r.Match == "mcp__*")
}

// Covers reports whether the rule's match certainly holds all of another's.
func (r *Rule) Covers(other *Rule) bool {
	switch {
	case r.Kind != other.Kind && (r.Kind != KindWrite || other.Kind != KindEdit), r.HasExceptions():
		return false
	case r.MatchesAll() || r.Subject() == other.Subject():
		return true
	case r.IsClass() || other.IsClass() || r.MatchType == Exact || r.Kind == KindFetch:
		return false
	case slices.Contains(ofFiles, r.Kind):
		folder, whole := strings.CutSuffix(r.Match, "/**")
		return (whole || r.MatchType == Prefix) && strings.HasPrefix(other.Match, folder+"/")
	default:
		return wildcard.Match(other.AsGlob(), r.AsGlob()) || wildcard.Match(other.AsGlob()+" ", r.AsGlob())
	}
}

// AsGlob spells the match of a rule about commands or tools as a glob.
func (r *Rule) AsGlob() string {
	if r.MatchType == Glob {
		return r.Match
	}
	text, rest := r.Match, "*"
	if argv, err := words.Split(text); r.Kind == KindBash && err == nil {
		text, rest = strings.Join(argv, " "), " *"
	}
	if text = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`).Replace(text); r.MatchType == Prefix {
		return text + rest
	}
	return text
}

// MayOverlap reports false only where no action can match both rules.
func (r *Rule) MayOverlap(other *Rule) bool {
	if r.Kind.family() != other.Kind.family() {
		return false
	}
	a, b := r.literalStart(), other.literalStart()
	if slices.Contains(ofFiles, r.Kind) && (pathRoot(a) != pathRoot(b)) {
		return true
	}
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

func pathRoot(path string) byte {
	if path != "" && (path[0] == '/' || path[0] == '~') {
		return path[0]
	}
	return 0
}

// literalStart is what all that the rule matches starts with.
func (r *Rule) literalStart() string {
	text := strings.ToLower(r.Match)
	switch {
	case r.IsClass():
		return ""
	case r.Kind == KindBash:
		// A deny finds its flags in any place.
		text, _, _ = strings.Cut(strings.ToLower(r.AsGlob())+" ", " -")
		text = strings.TrimSuffix(text, " ") + " "
	case r.Kind == KindFetch:
		parsed, _ := parseAddress(text)
		text = parsed.host
	case slices.Contains(ofFiles, r.Kind):
		if r.MatchType == Glob && !strings.Contains(text, "/") {
			return ""
		}
		text = strings.TrimPrefix(text, "./") + "/"
	}
	return text[:strings.IndexAny(text+"*", `*?[{\`)]
}
