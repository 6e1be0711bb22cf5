package policy

import (
	"slices"

	"sayso/backend/action"
)

// formerGuards are no longer in any preset, since the guards about destinations cover them.
// People's files still name them: in edits, in removals and in saved actions.
var formerGuards = []Rule{
	{ID: "infrastructure", Kind: KindBash, MatchType: "infrastructure", Decision: Ask, Source: FromPreset, PersonOnly: true},
	{ID: "database", Kind: KindBash, MatchType: "database", Decision: Ask, Source: FromPreset, PersonOnly: true},
	{ID: "registry", Kind: KindBash, MatchType: "registry", Decision: Ask, Source: FromPreset, PersonOnly: true},
	{ID: "hosted", Kind: KindBash, MatchType: "hosted", Decision: Ask, Source: FromPreset, PersonOnly: true},
}

// Restorable returns the rules whose edit or removal can be taken back under the preset.
func (p *Preset) Restorable() []Rule { return append(p.Rules(), formerGuards...) }

// isDestinationGuard reports whether id names one of the guards that took the former ones' place.
func isDestinationGuard(id string) bool {
	return id == "remote-change" || id == "remote-delete" || id == "send" || id == "local-data"
}

// keepFormerChanges has the new guards leave alone what the person has decided by editing or removing a former one.
func (p *Permissions) keepFormerChanges(rules []Rule) {
	var decided action.Harms
	for _, former := range formerGuards {
		if slices.Contains(p.Removed, former.ID) || FindRule(p.Changed, former.ID) != nil {
			decided |= findClass(former.MatchType).harms
		}
	}
	for i := range rules {
		if decided != 0 && isDestinationGuard(rules[i].ID) {
			rules[i].leaves = decided
		}
	}
}

// leavesAlone reports whether an action belongs to a command that a former guard decides about.
func (r *Rule) leavesAlone(a *action.Action) bool {
	return r.leaves != 0 && a.Owner != nil && a.Owner.Harms.Has(r.leaves)
}

// formerNeed is a need as a former guard would have put it.
type formerNeed struct {
	rules  []string
	scopes []Scope
}

func formerNeedOf(contact *action.Action, exact Scope) formerNeed {
	run := contact.Owner
	if run == nil || run.Kind != action.Run {
		return formerNeed{}
	}
	scopes, _, _ := commandScopes(run)
	former := formerNeed{scopes: append(scopes, exact)}
	for _, guard := range formerGuards {
		if run.Harms.Has(findClass(guard.MatchType).harms) {
			former.rules = append(former.rules, guard.ID)
		}
	}
	return former
}

// answeredFormerGuard reports whether the saved action answered the same question when a former guard asked it.
func (s *Saved) answeredFormerGuard(need *Need) bool {
	return slices.ContainsFunc(need.former.rules, func(id string) bool { return slices.Contains(s.Rules, id) }) &&
		slices.ContainsFunc(need.former.scopes, s.Scope.is)
}

// answeredRule reports whether a rule had asked when the action was saved.
func (s *Saved) answeredRule(id string, need *Need) bool {
	return slices.Contains(s.Rules, id) || isDestinationGuard(id) && s.answeredFormerGuard(need)
}
