// Package reach says what a command does at its destination: it finds where the command lands,
// reads its verb, and follows the secrets that it hands over.
package reach

import (
	"cmp"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/analysis/program"
	"sayso/backend/text/words"
)

// Add adds what the command does at a destination.
func Add(c *program.Call, contact action.Contact) *action.Action {
	if c.Line != nil && c.IsDryRun() && contact.Effect != action.Leaks {
		contact.Effect, contact.Wholesale = action.Looks, false
	}
	if destination.IsDisposable(contact.To) {
		contact.Wholesale = false
	}
	return c.Add(action.Action{Kind: action.Reach, Contact: &contact})
}

// Finish adds what a command does at its destination, as far as its handler has not.
func Finish(c *program.Call) {
	byRow(c)
	leaksInURLs(c)
}

// MayHarm adds where a harm would land that a command may do.
func MayHarm(c *program.Call, harm *action.Action) {
	if harms := harm.Harms & action.AtDestination; harms != 0 {
		found := Add(c, contactFor(c, harms))
		found.Owner = harm
		found.Provenance |= action.Uncertain
	}
}

func byRow(c *program.Call) {
	run, row := c.Actions()[0], c.Row()
	harms := run.Harms & action.AtDestination
	if locator(c) == nil && harms == 0 || hasReached(c, run) {
		return
	}
	isLocalWork := row.Outward == program.ByVerb && (c.Is(action.Everyday|action.Wrapper) || startsOthers(c) || isHousekeeping(c))
	if harms == 0 && (isLocalWork || row.Outward == program.StaysHere) {
		return
	}
	contact := contactFor(c, harms)
	switch {
	case harms != 0:
	case row.Outward > program.StaysHere:
		if contact.Effect != row.Outward.Effect() {
			contact.Effect, contact.Does = row.Outward.Effect(), "runs "+Summary(c)
		}
	case c.Is(action.ReadOnly), row.Harms.Has(action.PrintsCredentials) && !Verb(c).Known():
		contact.Effect = action.Looks
	}
	Add(c, contact)
	if contact.Effect == action.Sends {
		Leaks(c, contact.To, append(c.Values("message", "text", "body"), c.Stdin.Text)...)
	}
}

func hasReached(c *program.Call, run *action.Action) bool {
	return slices.ContainsFunc(c.Actions(), func(a *action.Action) bool { return a.Kind == action.Reach && a.Owner == run })
}

// startsOthers reports whether the command is known to start another, which is then judged in its place.
func startsOthers(c *program.Call) bool {
	return slices.ContainsFunc(c.Actions()[1:], func(a *action.Action) bool {
		return a.Kind == action.Run && a.Via == c.Actions()[0].Via && !a.Provenance.Has(action.Guessed|action.Uncertain)
	})
}

// contactFor says what the command's verb does, given the harms that a table has found in it.
func contactFor(c *program.Call, harms action.Harms) action.Contact {
	p := Verb(c)
	contact := action.Contact{Effect: p.Effect, Does: p.String(), Wholesale: harms.Has(action.DestroysData)}
	if contact.Wholesale {
		contact.To = Database(c)
	} else {
		contact.To = Destination(c)
	}
	if !p.Known() || p.Runs() || harms != 0 && p.Effect < action.Sends || len(p.Object) == 0 && !p.Outward ||
		len(c.Chain) > 1 || c.Operand(0).Is("rollout") {
		contact.Does = "runs " + Summary(c)
	}
	contact.Does = cmp.Or(c.Actions()[0].Effect, contact.Does)
	switch {
	case harms.Has(action.ChangesRegistry):
		contact.Effect = max(p.Effect, action.Sends)
	case harms == action.DestroysInfrastructure && words.Set("apply up update deploy").Has(p.Verb) && !c.Has("destroy", "prune", "replace"):
		contact.Effect = action.Changes
	case harms != 0:
		contact.Effect = action.Deletes
	case !p.Known() && !listsThings(c):
		contact.Effect = action.Changes
	}
	return contact
}
