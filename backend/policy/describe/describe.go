// Package describe puts rules into plain words, for the window and the command line alike.
// The hook does not link it. What it returns is not yet safe to display.
package describe

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// Phrase says what a rule is about, as in "running commands that start with the words" and "npm test".
type Phrase struct {
	Words string `json:"words"`
	// Code follows the words, and is shown as it was typed. It may be empty.
	Code string `json:"code,omitempty"`
}

func (p Phrase) String() string {
	if p.Code == "" {
		return p.Words
	}
	return p.Words + " “" + p.Code + "”"
}

// Title is the phrase as a heading.
func (p Phrase) Title() string { return capital(p.String()) }

// capital suits the phrases of this package, which all start with an ASCII letter.
func capital(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// shipped holds the rules of the loosest preset, which has those of all the others.
var shipped = sync.OnceValue(policy.FindPreset(policy.DefaultPreset).Restorable)

// Subject says what a rule matches.
func Subject(rule *policy.Rule) Phrase {
	// A rule that matches the same as one of the preset's has the same title, whoever wrote it.
	if i := slices.IndexFunc(shipped(), func(other policy.Rule) bool {
		return other.Match == rule.Match && other.MatchType == rule.MatchType && other.Kind == rule.Kind
	}); i >= 0 && titles[shipped()[i].ID].text != "" {
		return Phrase{Words: titles[shipped()[i].ID].text}
	}
	if rule.IsClass() {
		return classSubject(rule)
	}
	if rule.MatchesAll() {
		return Phrase{Words: everything[rule.Kind]}
	}
	return Phrase{formWords(rule), rule.Match}
}

var everything = map[policy.Kind]string{
	policy.KindBash: "running any command", policy.KindRead: "reading any file", policy.KindWrite: "writing any file",
	policy.KindEdit: "editing any file", policy.KindFetch: "fetching any page and searching the web",
	policy.KindMCP: "calling any MCP tool", policy.KindOther: "using any other tool", policy.KindDestination: "reaching any destination",
}

var fileVerbs = map[policy.Kind]string{policy.KindRead: "reading", policy.KindWrite: "writing", policy.KindEdit: "editing"}

func formWords(rule *policy.Rule) string {
	byForm := func(exact, prefix, glob string) string {
		return map[policy.MatchType]string{policy.Exact: exact, policy.Prefix: prefix, policy.Glob: glob}[rule.MatchType]
	}
	switch rule.Kind {
	case policy.KindBash:
		return "running " + byForm("the command", "commands that start with the words", "commands that fit")
	case policy.KindFetch:
		return "fetching " + byForm("from", "pages at or below", "pages that fit")
	case policy.KindMCP:
		return "calling " + byForm("the MCP tool", "MCP tools whose name begins with", "MCP tools that fit")
	case policy.KindOther:
		return "using " + byForm("the tool", "tools whose name begins with", "tools that fit")
	case policy.KindDestination:
		return "reaching"
	default:
		return fileVerbs[rule.Kind] + " " + byForm("the file or folder", "the file or folder", "files that fit")
	}
}

func classSubject(rule *policy.Rule) Phrase {
	if words, narrows := narrowedClasses[rule.MatchType]; narrows {
		if rule.Match == "" {
			return Phrase{Words: words.whole}
		}
		return Phrase{words.before, rule.Match}
	}
	classes := policy.Classes()
	class := classes[slices.IndexFunc(classes, func(class policy.Class) bool { return class.Name == rule.MatchType })]
	return Phrase{Words: cmp.Or(fileVerbs[rule.Kind], "calls for") + " " + class.About}
}

// Group is the heading under which a rule is listed: what it protects, or whose it is.
func Group(rule *policy.Rule) string {
	switch rule.Source {
	case policy.FromPreset:
		return cmp.Or(titles[rule.ID].group, Routine)
	case policy.FromRepository:
		return Team
	case policy.FromProfile:
		return Profile
	case policy.FromOrganization:
		return Organization
	default:
		return Yours
	}
}

// Shipped returns the title of the presets' rule with an id, or "".
func Shipped(id string) string {
	if known, found := titles[id]; found {
		return capital(known.text)
	}
	return ""
}

var verbs = [...]string{policy.NoOpinion: "Says nothing about", policy.Allow: "Allows", policy.Ask: "Asks before", policy.Deny: "Denies"}

// Sentence says all that a rule does.
func Sentence(rule *policy.Rule) string {
	text := verbs[rule.Decision] + " " + Subject(rule).String()
	var excepted []string
	for _, exclusion := range rule.Exclusions {
		excepted = append(excepted, "“"+exclusion+"”")
	}
	for _, exception := range rule.Exceptions {
		excepted = append(excepted, "“"+exception.Match+"”"+within(exception.Repository))
	}
	if len(excepted) > 0 {
		text += ", except " + display.And(excepted)
	}
	switch {
	case rule.Source == policy.FromRepository:
		text += ", for everyone who works" + cmp.Or(within(rule.Repository), " in this repository")
	case rule.Repository != "":
		text += "," + within(rule.Repository)
	default:
		text += ", in every repository"
	}
	if !rule.Expires.IsZero() {
		text += ", until " + rule.Expires.Local().Format("Jan 2, 15:04")
	}
	return text + "."
}

// Reworded replaces a rule's stock reason, which spells the rule as a file does, wherever it stands in a text.
func Reworded(text string, rule *policy.Rule) string {
	return strings.ReplaceAll(text, rule.StockReason(), "a rule "+strings.ToLower(verbs[rule.Decision])+" "+Subject(rule).String())
}

func within(repository string) string {
	if repository == "" {
		return ""
	}
	return " in " + filepath.Base(repository)
}
