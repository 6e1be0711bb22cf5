package reach

import (
	"slices"

	"sayso/backend/action"
	"sayso/backend/analysis/program"
	"sayso/backend/analysis/verb"
	"sayso/backend/text/display"
	"sayso/backend/text/words"
)

// At calls follow, and has all that it finds land at a destination: another machine, or a container in a cluster.
// What is local to that place is not local here, and any command that is not read-only is a change there.
func At(c *program.Call, to action.Destination, follow func()) {
	first := len(c.Actions())
	follow()
	if to.Local {
		return
	}
	found := slices.Clone(c.Actions()[first:])
	// A command that starts others or reaches a destination is judged by what it does there.
	explained := map[*action.Action]bool{}
	for _, a := range found {
		if a.Kind == action.Reach || a.Kind == action.Run && !a.Provenance.Has(action.Guessed) && a.Via == viaOf(a.Owner) {
			explained[a.Owner] = true
		}
	}
	gravest := action.Contact{To: to, Does: "reads"}
	for _, a := range found {
		if a.Kind == action.Reach && a.Contact.To.Local {
			a.Contact.To = within(to, a.Contact.To)
		}
		if effect := effectElsewhere(a); effect > gravest.Effect && !explained[a] {
			const longest = 80
			gravest.Effect, gravest.Does = effect, display.Cut(a.String(), longest)
		}
	}
	Add(c, gravest)
}

func viaOf(owner *action.Action) string {
	if owner == nil {
		return ""
	}
	return owner.Via
}

// within names a database by the machine on which it is local.
func within(machine, local action.Destination) action.Destination {
	if local.Kind == action.Database && machine.Kind == action.Host {
		return action.Destination{Kind: action.Database, Name: machine.Name, Part: local.Part}
	}
	return machine
}

// showingVerbs are the reads that leave a machine's files alone too, as "pull" and "generate" do not.
const showingVerbs words.Set = "get describe show read inspect list ls cat view search query count check status info log logs history " +
	"stats version top ps health diff tail"

func effectElsewhere(a *action.Action) action.Effect {
	switch {
	case !a.Provenance.Has(action.Remote), a.Provenance.Has(action.Guessed):
		return action.Looks
	case a.Kind == action.Write && a.Change == action.Delete:
		return action.Deletes
	case a.Kind == action.Write, a.Kind == action.Push, a.Kind == action.Unknown:
		return action.Changes
	case a.Kind != action.Run, a.Traits.Has(action.ReadOnly|action.Wrapper) && !a.Altered:
		return action.Looks
	}
	p, _ := verb.InCommand(a.Argv[1:])
	if a.Traits.Has(action.Plain) {
		p = verb.InName(a.Argv[0]) // as in a container, where the files that it touches are not followed
	}
	isHelp := len(a.Argv) == 2 && words.Set("--version --help -v -V -version").Has(a.Argv[1])
	if a.Harms == 0 && (isHelp || p.Reads() && showingVerbs.Has(p.Verb) && !slices.Contains(a.Argv, "--fix")) {
		return action.Looks
	}
	return max(p.Effect, action.Changes)
}
