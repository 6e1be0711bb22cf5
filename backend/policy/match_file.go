package policy

import (
	"slices"
	"strings"

	"sayso/backend/action"
)

func (m *matcher) matchFile(rule activeRule, a *action.Action) match {
	if rule.Decision == Allow {
		return match{answer: action.Is(m.allowsFile(rule, a))}
	}
	if a.Kind == action.Read && a.NamesOnly && rule.guardsContentOnly() {
		return match{}
	}
	if rule.class != nil && rule.class.paths == nil {
		answer := rule.class.holds(m, rule.Rule, a)
		if answer == action.No || m.excluded(rule.Rule, a.Path) {
			return match{}
		}
		return match{answer: answer}
	}
	if rule.class == nil {
		return m.restrictsFile(rule.Rule, parsePattern(rule.MatchType, rule.Match), a)
	}
	var best match
	for _, p := range rule.class.paths.patterns() {
		if found := m.restrictsFile(rule.Rule, p, a); found.answer > best.answer {
			best = found
		}
	}
	return best
}

// guardsContentOnly holds for the preset's guards of secrets, which let names and counts be seen.
// Anyone else's rule may be meant to hide the names too.
func (r *Rule) guardsContentOnly() bool {
	return r.Source == FromPreset && !strings.HasPrefix(r.ID, saysoGuardPrefix)
}

func (m *matcher) allowsFile(rule activeRule, a *action.Action) bool {
	switch {
	case rule.MatchType == Glob && rule.Match == "**" && len(rule.Exclusions) == 0:
		return true
	case !action.Known(a.Path):
		return false
	case rule.class == nil && !m.covers(parsePattern(rule.MatchType, rule.Match), a.Path):
		return false
	case rule.class != nil && rule.class.holds(m, rule.Rule, a) != action.Yes:
		return false
	}
	return !slices.ContainsFunc(rule.Exclusions, func(exclusion string) bool {
		return m.restrictsFile(&Rule{}, parsePattern(Glob, exclusion), a).answer != action.No
	})
}

func (m *matcher) excluded(rule *Rule, file string) bool {
	return m.exceptsFile(rule, file) ||
		slices.ContainsFunc(rule.Exclusions, func(exclusion string) bool { return m.covers(parsePattern(Glob, exclusion), file) })
}

// restrictsFile matches a deny or ask pattern against all that an action touches.
func (m *matcher) restrictsFile(rule *Rule, p pattern, a *action.Action) match {
	if !action.Known(a.Path) {
		if a.NamesOnly || m.excluded(rule, a.Path) {
			return match{}
		}
		return match{answer: p.mayCover(a.Path)}
	}
	links := m.linksToFollow(rule, p, a)
	hits := func(file string) bool {
		return (m.covers(p, file) || m.coversThroughLink(rule, p, links, file)) && !m.excluded(rule, file)
	}
	if hits(a.Path) || a.Named != a.Path && hits(a.Named) {
		staysDenied := a.CopiedTo != "" && hits(a.CopiedTo) &&
			m.facts.Place(a.CopiedTo).Has(action.InRepository) && !m.facts.Exists(a.CopiedTo)
		return match{answer: action.Is(!staysDenied)}
	}
	if a.Tree == nil {
		return match{}
	}
	found := m.search(a, m.searchFolder(p, a), hits)
	for _, link := range links {
		if found.answer == action.Yes {
			break
		}
		if reached := m.search(a, commonFolder(link.target, a.Path), hits); reached.answer > found.answer {
			found = reached
		}
	}
	return found
}

// searchFolder returns the part of an action's tree in which the pattern could match, or "".
func (m *matcher) searchFolder(p pattern, a *action.Action) string {
	base := m.base(p, a.Path)
	switch {
	case p.anchor == anywhere && a.Tree.SkipsHidden && !a.Tree.TakesFoldersWhole && strings.HasPrefix(p.glob, "."):
		return ""
	case p.anchor == anywhere:
		return a.Path
	case p.anchor == atWorktree && base == "":
		base = m.facts.Worktree()
	}
	if base != "" && !action.Within(a.Path, base) && !m.mayLieIn(p, a.Path) {
		return ""
	}
	return commonFolder(p.absolute(base).folder, a.Path)
}

// commonFolder returns the one of two paths that lies in the other, or "".
func commonFolder(a, b string) string {
	switch {
	case action.Within(b, a):
		return a
	case action.Within(a, b):
		return b
	default:
		return ""
	}
}

// search looks in folder for a file that the action exposes and that hits.
func (m *matcher) search(a *action.Action, folder string, hits func(string) bool) match {
	if folder == "" {
		return match{}
	}
	list := m.facts.Files
	if m.glances {
		list = m.facts.Glance
	}
	files, complete := list(a, folder)
	for _, file := range files {
		if hits(file) && m.facts.Exposes(a, file) {
			return match{certainty(a), file}
		}
	}
	if !complete {
		m.cutShort = m.cutShort || m.glances
		return match{answer: action.Maybe}
	}
	return match{}
}

// certainty is the most that can be said of a file in the action's tree.
func certainty(a *action.Action) action.Answer {
	if a.Tree != nil && a.Tree.Partial {
		return action.Maybe
	}
	return action.Yes
}
