package policy

import (
	"path"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
)

// The tests of the classes that depend on where a file lies and what git knows of it.

func isInRoots(m *matcher, _ *Rule, a *action.Action) action.Answer {
	return m.liesIn(a, action.InRoots)
}

func isInRepository(m *matcher, _ *Rule, a *action.Action) action.Answer {
	return m.liesIn(a, action.InRepository)
}

func isEverydayOutput(m *matcher, _ *Rule, a *action.Action) action.Answer {
	return min(action.Is(a.Traits.Has(action.Everyday)), m.liesIn(a, action.InTemp))
}

func (m *matcher) liesIn(a *action.Action, place action.Place) action.Answer {
	if !action.Known(a.Path) {
		return action.Maybe
	}
	return action.Is(m.facts.Place(a.Path).Has(place))
}

func isTracked(m *matcher, _ *Rule, a *action.Action) action.Answer {
	if inside := m.liesIn(a, action.InRepository); inside != action.Yes {
		return inside
	}
	return m.facts.Tracked(a)
}

func isExisting(m *matcher, rule *Rule, a *action.Action) action.Answer {
	p := parsePattern(Glob, rule.Match)
	if a.NamesOnly {
		return action.No
	}
	if !action.Known(a.Path) {
		return min(action.Maybe, p.mayCover(a.Path))
	}
	if a.Tree != nil && len(a.Tree.Include) > 0 || cleansByForce(a) {
		return m.search(a, a.Path, func(file string) bool { return m.covers(p, file) && !m.excluded(rule, file) }).answer
	}
	return action.Is(a.Tree == nil && a.Change != action.Chmod && (m.covers(p, a.Path) || m.covers(p, a.Named)) && m.facts.Exists(a.Path))
}

func isRecursiveDelete(m *matcher, rule *Rule, a *action.Action) action.Answer {
	// Without its link, a folder in /private is as good as gone.
	isWhole := a.Tree != nil && a.Tree.Whole() || a.Tree == nil && isPrivateOnMacOS(a.Path)
	if a.Change != action.Delete || !isWhole {
		return action.No
	}
	if !action.Known(a.Path) {
		return action.No // destroysOutside asks about it
	}
	p := parsePattern(Glob, rule.Match)
	p = p.absolute(m.base(p, a.Path))
	names := func(folder string) bool {
		if path.IsAbs(p.folder) {
			folder = withoutDrive(folder)
		}
		below, within := action.Below(p.folder, folder)
		return within && (p.glob == "") == (below == "") && doublestar.MatchUnvalidated(p.glob, below)
	}
	shown := strings.TrimPrefix(a.Path, "/private")
	return min(certainty(a), action.Is(names(a.Path) || names(a.Named) || isPrivateOnMacOS(shown) && names(shown)))
}

// isPrivateOnMacOS reports whether macOS keeps a top-level folder in /private, behind a symlink.
func isPrivateOnMacOS(folder string) bool {
	return folder == "/etc" || folder == "/var" || folder == "/tmp"
}

func losesChanges(m *matcher, _ *Rule, a *action.Action) action.Answer {
	replaces := a.Change == action.Overwrite && a.Tree == nil
	discards := a.Change == action.Delete || a.Change == action.Discard || a.Change == action.Overwrite && a.Content == ""
	cleans := cleansByForce(a)
	if !replaces && !discards && !cleans || a.Provenance.Has(action.Remote) {
		return action.No
	}
	if !action.Known(a.Path) {
		return min(action.Maybe, action.Is(discards))
	}
	if m.facts.Place(a.Path).Has(action.InTemp | action.InCache) {
		return action.No
	}
	lost := m.facts.HasWorkElsewhere(a)
	if discards && lost != action.Yes {
		lost = max(lost, m.facts.HasChanges(a))
	}
	return min(certainty(a), lost)
}

func cleansByForce(a *action.Action) bool {
	return a.Cleans() && a.Owner != nil && a.Owner.Harms.Has(action.ForceClean|action.ForceWorktreeRemove)
}

// removes reports whether the action takes away the content at its path.
func removes(a *action.Action) bool {
	return a.Change == action.Delete || a.Change == action.Move || a.Change == action.Overwrite && a.Tree == nil
}

var (
	gitHistory  = []string{"objects", "refs", "packed-refs", "HEAD", "index", "logs", "modules", "worktrees"}
	gitPrograms = []string{"hooks", "config"}
)

func losesGitData(m *matcher, _ *Rule, a *action.Action) action.Answer {
	if !removes(a) || strings.HasSuffix(a.Path, ".lock") {
		return action.No
	}
	if path.Base(a.Path) == ".git" && m.facts.Place(a.Path).Has(action.InRepository) {
		return action.Yes
	}
	return m.touchesGitDir(a, gitHistory)
}

func changesGitHooks(m *matcher, _ *Rule, a *action.Action) action.Answer {
	if a.Change == action.Discard || a.Tree != nil && !m.facts.Place(a.Path).Has(action.InGitDir) {
		return action.No
	}
	if !m.facts.Place(a.Path).Has(action.InTemp) && strings.Contains(a.Path+"/", "/.git/hooks/") {
		return action.Yes
	}
	return m.touchesGitDir(a, gitPrograms)
}

func (m *matcher) touchesGitDir(a *action.Action, names []string) action.Answer {
	gitDir := m.facts.GitDir()
	answer := action.No
	for _, name := range names {
		switch part := path.Join(gitDir, name); {
		case gitDir == "" || answer == action.Yes:
		case action.Within(part, a.Path):
			answer = action.Yes
		case a.Tree != nil && action.Within(a.Path, part):
			answer = max(answer, m.search(a, part, func(string) bool { return true }).answer)
		}
	}
	return answer
}

func losesWorktree(m *matcher, _ *Rule, a *action.Action) action.Answer {
	if !removes(a) || a.Tree == nil || !a.Tree.Whole() {
		return action.No
	}
	return min(certainty(a), action.Is(action.Within(a.Path, m.facts.Worktree())))
}

func destroysOutside(m *matcher, _ *Rule, a *action.Action) action.Answer {
	recursiveChmod := a.Change == action.Chmod && a.Tree != nil
	if !removes(a) && !recursiveChmod {
		return action.No
	}
	if !action.Known(a.Path) {
		return action.Maybe
	}
	if m.facts.Place(a.Path) != 0 {
		if a.Tree == nil || !a.Tree.FollowsLinks {
			return action.No
		}
		return m.search(a, a.Path, func(file string) bool { return m.facts.Place(file) == 0 }).answer
	}
	isDevice := action.Within("/dev", a.Path)
	return action.Is(a.Change != action.Overwrite || isDevice || m.facts.Exists(a.Path))
}
