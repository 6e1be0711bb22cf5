package tui

import (
	"cmp"
	"path"
	"slices"
	"time"

	"sayso/backend/inbox"
	"sayso/backend/policy"
	"sayso/backend/text/display"
)

// recent is a call that ended without the person: a deny, or an ask that the checker or a supervisor answered.
type recent struct {
	id, outcome, agent, text, reason string
	// aside is the deny's repository, or who answered.
	aside string
	count int
	time  time.Time
	deny  *inbox.Deny
}

func recents(snapshot *inbox.Snapshot) []recent {
	var all []recent
	for i := range snapshot.Denies {
		deny := &snapshot.Denies[i]
		all = append(all, recent{deny.ID, cmp.Or(deny.Changed, "Refused"), deny.Agent, deny.Text, deny.Reason, display.Line(path.Base(deny.Repository)), deny.Count, deny.Time, deny})
	}
	for _, ask := range snapshot.Answered {
		outcome := "Allowed"
		if ask.Decision == policy.Deny {
			outcome = "Denied"
		}
		all = append(all, recent{ask.ID, outcome, ask.Agent, ask.Text, ask.Reason, "by " + cmp.Or(ask.Supervisor, string(ask.By)), 1, ask.Time, nil})
	}
	return all
}

func (m *model) recentLines(r *recent) []string {
	who := m.spread(r.outcome+": "+bold.Render(r.agent), faint.Render(r.aside+" · "+r.time.Local().Format("15:04")))
	return slices.Concat([]string{who, ""}, m.wrap(r.reason), []string{""}, m.quote(r.text))
}
