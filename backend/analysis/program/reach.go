package program

import (
	"cmp"
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/destination"
	"sayso/backend/text/words"
)

// Outward is what a row says that its commands do at their program's destination.
type Outward uint8

// The things that a row can say. All but the first two stand for the action.Effect of the same name.
const (
	// ByVerb leaves it to the verb in the subcommand.
	ByVerb Outward = iota
	StaysHere
	Looks
	Routine
	Changes
	Sends
	Deletes
)

func (o Outward) effect() action.Effect { return action.Effect(o - Looks) }

// Reach adds what the command does at a destination.
func (c *Call) Reach(contact action.Contact) {
	c.Add(c.reaching(contact))
}

func (c *Call) reaching(contact action.Contact) action.Action {
	if c.Line != nil && c.IsDryRun() && contact.Effect != action.Leaks {
		contact.Effect, contact.Wholesale = action.Looks, false
	}
	if destination.IsDisposable(contact.To) {
		contact.Wholesale = false
	}
	return action.Action{Kind: action.Reach, Contact: &contact}
}

// mayReach adds where the harm would land that a command may do.
func (c *Call) mayReach(harm *action.Action) {
	if harms := harm.Harms & action.AtDestination; harms != 0 {
		found := c.reaching(c.contactFor(harms))
		found.Owner, found.Provenance = harm, action.Uncertain
		c.analyzer.emit(c.scope, found)
	}
}

// reachByRow adds what a command does at its destination, unless a handler has said so since the action at index first.
func (c *Call) reachByRow(row *Row, first int) {
	harms := c.run.Harms & action.AtDestination
	if c.locator == nil && harms == 0 || c.hasReached(first) {
		return
	}
	isLocalWork := row.Outward == ByVerb && (c.Is(action.Everyday|action.Wrapper) || c.result != nil || c.isHousekeeping())
	if harms == 0 && (isLocalWork || row.Outward == StaysHere) {
		return
	}
	contact := c.contactFor(harms)
	switch {
	case harms != 0:
	case row.Outward > StaysHere:
		if contact.Effect != row.Outward.effect() {
			contact.Effect, contact.Does = row.Outward.effect(), "runs "+c.Summary()
		}
	case c.Is(action.ReadOnly), row.Harms.Has(action.PrintsCredentials) && !c.Verb().Known():
		contact.Effect = action.Looks
	}
	c.Reach(contact)
	if contact.Effect == action.Sends {
		c.Leaks(contact.To, append(c.Values("message", "text", "body"), c.Stdin.Text)...)
	}
}

func (c *Call) hasReached(first int) bool {
	return slices.ContainsFunc(c.analyzer.actions[first:], func(a *action.Action) bool { return a.Kind == action.Reach && a.Owner == c.run })
}

// contactFor says what the command's verb does, given the harms that a table has found in it.
func (c *Call) contactFor(harms action.Harms) action.Contact {
	p := c.Verb()
	contact := action.Contact{Effect: p.Effect, Does: p.String(), Wholesale: harms.Has(action.DestroysData)}
	if contact.Wholesale {
		contact.To = c.Database()
	} else {
		contact.To = c.Destination()
	}
	if !p.Known() || p.Runs() || harms != 0 && p.Effect < action.Sends || len(p.Object) == 0 && !p.Outward ||
		len(c.chain) > 1 || c.Operand(0).Is("rollout") {
		contact.Does = "runs " + c.Summary()
	}
	contact.Does = cmp.Or(c.run.Effect, contact.Does)
	switch {
	case harms.Has(action.ChangesRegistry):
		contact.Effect = max(p.Effect, action.Sends)
	case harms == action.DestroysInfrastructure && words.Set("apply up update deploy").Has(p.Verb) && !c.Has("destroy", "prune", "replace"):
		contact.Effect = action.Changes
	case harms != 0:
		contact.Effect = action.Deletes
	case !p.Known() && !c.listsThings():
		contact.Effect = action.Changes
	}
	return contact
}
