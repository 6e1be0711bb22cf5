package policy

import (
	"cmp"
	"slices"
	"time"
)

// Expired reports whether the saved action's own time is over.
func (s *Saved) Expired(now time.Time) bool { return !s.Expires.IsZero() && !now.Before(s.Expires) }

// Settle lets saved actions answer the findings that ask. Needs are those of the verdict.
func (p *Policy) Settle(verdict *Verdict, needs []Need, saved []Saved, asker Asker) {
	for i := range verdict.Findings {
		finding := &verdict.Findings[i]
		if finding.Decision != Ask {
			continue
		}
		switch answer := p.Settling(&needs[0], saved, asker); {
		case answer == nil:
		case answer.Decision == Ask:
			finding.PersonOnly, finding.Reason = true, "the person wants to be asked about "+answer.Scope.Label
		case answer.Decision == Deny:
			finding.Decision, finding.Saved = Deny, answer
			finding.Reason, finding.Instead = "the person always denies "+answer.Scope.Label, answer.Reason
		default:
			finding.Decision, finding.Saved, finding.Reason = Allow, answer, "the person allowed "+answer.Scope.Label
		}
		needs = needs[1:]
	}
	verdict.combine()
}

// Settling returns the saved action that answers a need, or nil. A deny wins. Between an
// ask and an allow the later one does, so that each can take the place of the other.
func (p *Policy) Settling(need *Need, saved []Saved, asker Asker) *Saved {
	var latest *Saved
	for i := range saved {
		switch s := &saved[i]; {
		case !s.covers(need, asker, p.Now):
		case s.Decision == Deny:
			return s
		case latest != nil && s.Created.Before(latest.Created):
		case s.Decision == Ask, s.Decision == Allow && p.permits(s, need):
			latest = s
		}
	}
	return latest
}

// holdsWhere reports whether the need lands in the saved action's repository. A deny
// of files also binds the agents of that repository wherever those files lie.
func (s *Saved) holdsWhere(need *Need, asker Asker) bool {
	deniesFiles := s.Decision == Deny && slices.Contains(ofFiles, s.Kind)
	return s.Repository == "" || s.Repository == cmp.Or(need.Repository, asker.Repository) || deniesFiles && s.Repository == asker.Repository
}

func (s *Saved) covers(need *Need, asker Asker, now time.Time) bool {
	return s.Kind.family() == need.Kind.family() && !s.Expired(now) && s.holdsWhere(need, asker) &&
		(s.Lifetime != Session || s.Session != "" && s.Session == asker.Session) &&
		(slices.ContainsFunc(need.Scopes, s.Scope.is) || s.answeredFormerGuard(need))
}

// permits checks a saved allow against the limits as they are now.
func (p *Policy) permits(s *Saved, need *Need) bool {
	// An approval given where no guard asked says nothing about what a guard protects.
	mustHaveAsked := need.PersonOnly || slices.Contains(need.Rules, leaveSandbox.ID)
	if mustHaveAsked && slices.ContainsFunc(need.Rules, func(id string) bool { return !s.answeredRule(id, need) }) {
		return false
	}
	if p.refuseScope(need, s.Scope.Name) != "" || p.refuseLifetime(need, s.Lifetime) != "" {
		return false
	}
	minutes := p.maxMinutes(need, s.Lifetime)
	// An approval from the future means that the clock was set back, and its age is unknown.
	age := p.Now.Sub(s.Created)
	return minutes == 0 && s.Lifetime != Timed || age > -time.Minute && (minutes == 0 || age < time.Duration(minutes)*time.Minute)
}

func (p *Policy) maxMinutes(need *Need, lifetime Lifetime) int {
	if p.Grants != nil && lifetime == Timed {
		return need.Limits.tighten(Limits{Minutes: p.Grants.MaxMinutes}).Minutes
	}
	return need.Limits.Minutes
}

// refuseScope says why an allow of the need cannot be saved at a scope, or "".
func (p *Policy) refuseScope(need *Need, name ScopeName) string {
	sameWidth := func(granted ScopeName) bool { return granted.Width() == name.Width() }
	sameFamily := func(granted Kind) bool { return granted.family() == need.Kind.family() }
	switch {
	case need.Limits.Never:
		return "An approval of this is never saved: " + need.Reason + ". Allow it once instead."
	case p.Grants != nil && (!p.Grants.Allow || !slices.ContainsFunc(p.Grants.Kinds, sameFamily)):
		return "Your organization permits no saved approval of this kind."
	case need.Limits.Scope != "" && name.Width() > need.Limits.Scope.Width():
		return "The rule permits no scope wider than one " + string(need.Limits.Scope) + "."
	case p.Grants != nil && !slices.ContainsFunc(p.Grants.Scopes, sameWidth):
		return "Your organization permits only some scopes."
	default:
		return ""
	}
}

// refuseLifetime says why an allow of the need cannot be saved for a lifetime, or "".
func (p *Policy) refuseLifetime(need *Need, lifetime Lifetime) string {
	switch {
	case lifetime == Forever && need.Limits.Minutes > 0:
		return "An approval of this lasts at most " + minutesText(need.Limits.Minutes) + "."
	case p.Grants != nil && (!slices.Contains(p.Grants.Lifetimes, lifetime) || lifetime == Forever && !p.Grants.AllowPersistent):
		return "Your organization permits no approval " + cmp.Or(lifetime.Phrase(), "of that lifetime") + "."
	case lifetime == Once || lifetime.Phrase() == "":
		return "That is no lifetime of a saved approval."
	default:
		return ""
	}
}

// Phrase is the lifetime as it follows "allow".
func (l Lifetime) Phrase() string {
	switch l {
	case Once:
		return "once"
	case Session:
		return "for the session"
	case Timed:
		return "for a time"
	case Forever:
		return "until revoked"
	default:
		return ""
	}
}
