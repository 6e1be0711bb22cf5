package daemon

import (
	"context"
	"slices"
	"strings"
	"time"

	"sayso/backend/history/audit"
	"sayso/backend/team/org"
	"sayso/backend/team/org/member"
)

// runOrganization refreshes the organization's policy and exports the audit trail, until ctx ends.
// A file that was edited by hand is noticed with the next decision, so nothing has to poll.
func (d *Daemon) runOrganization(ctx context.Context) {
	refresh, export := make(nudge, 1), make(nudge, 1)
	d.jobs.Go(func() { repeat(ctx, refresh, d.refreshStep(export)) })
	d.jobs.Go(func() { repeat(ctx, export, d.exportStep()) })
	for {
		select {
		case <-ctx.Done():
			return
		case <-d.folded:
		case <-d.reloaded:
		}
		refresh.send()
		export.send()
	}
}

// step does a job's work, and says how soon it is due again. With zero it waits for a nudge.
type step func(context.Context) time.Duration

func repeat(ctx context.Context, wake nudge, work step) {
	for ctx.Err() == nil {
		var due <-chan time.Time
		if wait := work(ctx); wait != 0 {
			due = time.After(wait)
		}
		select {
		case <-ctx.Done():
		case <-wake:
		case <-due:
		}
	}
}

func (d *Daemon) refreshStep(refreshed nudge) step {
	var last time.Time
	var known []org.Term
	return func(ctx context.Context) time.Duration {
		binding := org.Load(d.home)
		if interval := member.Interval(binding); interval > 0 && time.Since(last) >= interval {
			// The membership keeps a failure, as the problem of its source.
			_ = member.Refresh(ctx, d.home)
			last, binding = time.Now(), org.Load(d.home)
			d.inbox.Refresh()
			refreshed.send()
		}
		if terms := binding.Terms(); !slices.Equal(terms, known) {
			_ = org.RetireForbiddenMode(d.home) // The limit holds whether or not the file can be written.
			known = terms
			if d.mirror != nil {
				_ = d.mirror(d.home) // Doctor names the agent whose own settings lag behind.
			}
		}
		var notices []string
		for _, source := range binding {
			if source.Problem != nil {
				notices = append(notices, "The last good policy of "+source.Name()+" holds, and no saved allow applies: "+source.Problem.Error())
			}
		}
		d.inbox.Notify("organization", strings.Join(notices, "\n"))
		if interval := member.Interval(binding); interval > 0 {
			return max(interval-time.Since(last), time.Millisecond)
		}
		return 0
	}
}

func (d *Daemon) exportStep() step {
	exporter := audit.NewExporter(d.home, d.history)
	return func(ctx context.Context) time.Duration {
		again, err := exporter.Flush(ctx, org.Load(d.home))
		notice := ""
		if err != nil {
			notice = "Audit: " + err.Error()
		}
		d.inbox.Notify("audit", notice)
		return again
	}
}
