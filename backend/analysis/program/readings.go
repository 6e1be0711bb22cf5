package program

import (
	"slices"

	"sayso/backend/action"
)

// applyOtherReadings follows a command again for each way in which a flag that its table does not know
// may take a value. Only what a guard could stop is kept of those, so the stricter reading holds.
func (c *Call) applyOtherReadings() {
	if c.Is(action.ReadOnly) || c.result != nil || c.isOtherReading {
		return
	}
	a := c.analyzer
	for _, line := range c.DoubtfulReadings() {
		other, known := a.newCall(c.start), len(a.actions)
		other.Line, other.chain, other.run = line, line.Chain, &action.Action{Kind: action.Run, Argv: c.run.Argv}
		other.isOtherReading, other.first = true, known
		a.Add(other.run)
		other.applyEntry()
		found := slices.Clone(a.actions[known:])
		a.actions = a.actions[:known]
		if harms := other.run.Harms &^ c.run.Harms; harms != 0 {
			c.MayHarm(harms)
		}
		for _, change := range found {
			isNew := !slices.ContainsFunc(c.Actions(), func(earlier *action.Action) bool { return isSameChange(earlier, change) })
			if change.Owner == other.run && isNew && isGuardable(change) {
				change.Owner = c.run
				change.Provenance |= action.Uncertain | action.Incidental
				a.Add(change)
			}
		}
	}
}

func isGuardable(a *action.Action) bool {
	return a.Kind == action.Write || a.Kind == action.Push || a.Kind == action.Reach && a.Contact.Effect == action.Deletes
}

func isSameChange(a, b *action.Action) bool {
	sameRef := a.Ref == b.Ref || a.Ref != nil && b.Ref != nil && a.Ref.Branch == b.Ref.Branch
	if a.Kind == action.Reach && b.Kind == action.Reach {
		return a.Contact.Effect == b.Contact.Effect
	}
	return a.Kind == b.Kind && a.Path == b.Path && a.Change == b.Change && sameRef
}
