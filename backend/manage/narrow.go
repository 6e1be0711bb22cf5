package manage

import (
	"fmt"
	"reflect"
	"slices"

	"sayso/backend/policy"
	"sayso/backend/policy/describe"
)

// keepReach keeps an edit from switching a deny or an ask off in other repositories, or later on, as a
// side effect. A repository or a time that comes with new exceptions is theirs, and not the rule's.
func keepReach(old, edited *policy.Rule) error {
	confined := edited.Repository != "" && edited.Repository != old.Repository
	timed := !edited.Expires.IsZero() && !edited.Expires.Equal(old.Expires)
	if !confined && !timed || old.Decision == policy.Allow && !policy.IsGuard(old.ID) {
		return nil
	}
	added := slices.DeleteFunc(slices.Clone(edited.Exclusions), func(match string) bool { return slices.Contains(old.Exclusions, match) })
	switch {
	case len(added) > 0 && edited.Decision == old.Decision && old.Decision != policy.Allow:
		bounds := policy.Exception{}
		if confined {
			bounds.Repository, edited.Repository = edited.Repository, old.Repository
		}
		if timed {
			bounds.Expires, edited.Expires = edited.Expires, old.Expires
		}
		edited.Exclusions = slices.DeleteFunc(edited.Exclusions, func(match string) bool { return slices.Contains(added, match) })
		for _, bounds.Match = range added {
			edited.Except(bounds)
		}
		return nil
	case !policy.IsGuard(old.ID) && edited.Decision >= old.Decision:
		return nil // The person's own rule, with no other loosening: the new bounds are what the edit is about.
	case confined:
		return offError(old, "in every other repository")
	default:
		return offError(old, "once that time is over")
	}
}

func offError(rule *policy.Rule, where string) error {
	return fmt.Errorf("that would switch the rule about %s off %s. An exception can have a repository and a time: "+
		"give them together with one, and leave the decision as it is. To do without the rule, remove it and add one of your own", describe.Subject(rule), where)
}

// isAsShipped reports whether a rule is the same as the preset's, so that it can follow upgrades again.
func isAsShipped(preset string, rule policy.Rule) bool {
	if len(rule.Exclusions) == 0 {
		rule.Exclusions = nil
	}
	if len(rule.Exceptions) == 0 {
		rule.Exceptions = nil
	}
	return reflect.DeepEqual(policy.FindRule(policy.FindPreset(preset).Rules(), rule.ID), &rule)
}
