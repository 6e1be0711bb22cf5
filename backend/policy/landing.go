package policy

import (
	"cmp"

	"sayso/backend/action"
)

// Landing names the repository in which an action takes effect, which need not be the agent's.
// Approvals and exceptions belong to it. It is "" where that is not known beforehand.
func Landing(a *action.Action, facts Facts) string {
	switch {
	case a.Provenance.Has(action.Remote):
		return facts.Repository()
	case a.Kind == action.Read || a.Kind == action.Write:
		return fileLanding(a.Path, facts)
	case a.Kind == action.Run:
		return commandLanding(workDir(a), facts)
	case a.Kind == action.Push && a.Dir != "":
		return pushLanding(a, facts)
	case a.Owner != nil:
		return Landing(a.Owner, facts)
	default:
		return facts.Repository()
	}
}

func workDir(run *action.Action) string { return cmp.Or(run.WorkDir, run.Dir) }

// fileLanding leaves a file that lies in no repository to the agent's, since its path says where it is.
func fileLanding(file string, facts Facts) string {
	switch {
	case !action.Known(file):
		return ""
	case facts.Place(file).Has(action.InRepository):
		return facts.Repository()
	default:
		return cmp.Or(facts.RepositoryAt(file), facts.Repository())
	}
}

// commandLanding takes a folder outside git for a project of its own, unless it is temp or another of the agent's places.
func commandLanding(dir string, facts Facts) string {
	if !action.Known(dir) {
		return ""
	}
	dir = facts.Resolve(dir)
	if repository := facts.RepositoryAt(dir); repository != "" {
		return repository
	}
	if facts.Place(dir) != 0 {
		return facts.Repository()
	}
	return dir
}

func pushLanding(push *action.Action, facts Facts) string {
	dir := push.Dir
	if push.Owner != nil && push.Owner.Kind == action.Run {
		dir = workDir(push.Owner)
	}
	if !action.Known(dir) || !action.Known(push.Dir) {
		return ""
	}
	// A folder that the call has yet to make may be a clone of anything.
	if dir = facts.Resolve(dir); !facts.Exists(dir) {
		return dir
	}
	return cmp.Or(facts.RepositoryAt(facts.Resolve(push.Dir)), push.Dir)
}

// holdsFor reports whether a rule has a say about an action, given the repository to which it may be confined.
// A rule about commands follows them to where they land, and one that stops them also binds the agents that were started there.
func (m *matcher) holdsFor(rule *Rule, a *action.Action) bool {
	if rule.Repository == "" {
		return true
	}
	startedThere := rule.Repository == m.facts.Repository()
	if rule.Kind != KindBash {
		return startedThere
	}
	return startedThere && rule.Decision > Allow || Landing(a, m.facts) == rule.Repository
}
