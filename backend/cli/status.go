package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"sayso/backend/agents/doctor"
	"sayso/backend/inbox/client"
	"sayso/backend/inbox/ipc"
	"sayso/backend/manage"
	"sayso/backend/policy"
	"sayso/backend/protect/undo"
	"sayso/backend/text/display"
)

// status is what sayso status says.
type status struct {
	Protected bool `json:"protected"`
	// Unprotected says why agents run without rules.
	Unprotected string      `json:"unprotected"`
	Mode        policy.Mode `json:"mode"`
	Preset      string      `json:"preset"`
	// Agents are those whose hook is in place, and NotSetUp those on this machine that never had one.
	Agents   []statusAgent   `json:"agents"`
	NotSetUp []statusAgent   `json:"not_set_up"`
	Outages  []doctor.Outage `json:"outages"`
	// Problems keep the policy from loading, or the inbox from answering.
	Problems  []string           `json:"problems"`
	InboxOpen bool               `json:"inbox_open"`
	Waiting   []statusGroup      `json:"waiting"`
	TooLarge  []undo.Unprotected `json:"too_large_for_undo"`
}

type statusAgent struct {
	ID   string `json:"id"`
	Name string `json:"name"`
}

// statusGroup is a group of waiting asks.
type statusGroup struct {
	ID         string    `json:"id"`
	Title      string    `json:"title"`
	Repository string    `json:"repository"`
	Asks       int       `json:"asks"`
	Since      time.Time `json:"since"`
}

func (s *session) statusCommand() *cobra.Command {
	return &cobra.Command{
		Use: "status", Short: "Say whether your agents are protected, and what waits", Args: cobra.NoArgs,
		Long: "Say whether your agents are protected, and what waits. It only reads their settings: sayso doctor also runs each hook.",
		RunE: func(cmd *cobra.Command, _ []string) error {
			now := s.status(cmd.Context())
			return s.print(cmd, now, func(w io.Writer) { s.printStatus(w, now) })
		},
	}
}

func (s *session) status(ctx context.Context) *status {
	overview, d := s.manager().Overview(nil), s.doctor()
	agents := d.Machine.Agents()
	now := &status{
		Mode: overview.Mode, Preset: overview.Preset, Problems: overview.Problems, Outages: append([]doctor.Outage{}, d.Outages(agents)...),
		Agents: []statusAgent{}, NotSetUp: []statusAgent{}, Waiting: []statusGroup{}, TooLarge: append([]undo.Unprotected{}, undo.TooLarge(s.home)...),
	}
	now.Unprotected = doctor.Unprotected(agents, now.Outages, now.Mode)
	now.Protected = now.Unprotected == ""
	for _, a := range agents {
		switch {
		case slices.ContainsFunc(now.Outages, func(outage doctor.Outage) bool { return outage.Agent == a.ID }):
		case a.Covered():
			now.Agents = append(now.Agents, statusAgent{a.ID, a.Name})
		case a.Detected:
			now.NotSetUp = append(now.NotSetUp, statusAgent{a.ID, a.Name})
		}
	}
	const patience = 3 * time.Second
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()
	inbox, err := client.New(s.home).Snapshot(ctx)
	if now.InboxOpen = err == nil; err != nil && !errors.Is(err, ipc.ErrNoDaemon) {
		now.Problems = append(now.Problems, "the inbox does not answer: "+err.Error())
	}
	for _, group := range inbox.Groups {
		now.Waiting = append(now.Waiting, statusGroup{group.ID, group.Title, group.Repository, len(group.Asks), group.Asks[0].Since})
	}
	return now
}

func (s *session) printStatus(w io.Writer, now *status) {
	say := func(format string, args ...any) { fmt.Fprintln(w, display.Line(fmt.Sprintf(format, args...))) }
	if now.Protected {
		say("Protected: %s. The preset is %s, and the mode %s.", agentNames(now.Agents), now.Preset, now.Mode)
	} else {
		say("Not protected: %s.", now.Unprotected)
	}
	for _, outage := range now.Outages {
		say("%s: %s. Run: sayso doctor", outage.Name, strings.TrimSuffix(outage.Why, "."))
	}
	if len(now.NotSetUp) > 0 {
		say("Not set up: %s. Run: sayso setup", agentNames(now.NotSetUp))
	} else if len(now.Agents)+len(now.Outages) == 0 {
		say("Run: sayso setup")
	}
	for _, problem := range now.Problems {
		say("Problem: %s", problem)
	}
	printWaiting(say, now)
	for _, worktree := range now.TooLarge {
		say("Too large for undo's snapshots, in %s", worktree.Line(s.home))
	}
}

func printWaiting(say func(string, ...any), now *status) {
	const listed = 5
	asks := 0
	for _, group := range now.Waiting {
		asks += group.Asks
	}
	switch {
	case !now.InboxOpen:
		say("The inbox is closed, so an ask goes to the agent's own prompt, or is refused where it has none.")
	case asks == 0:
		say("Nothing is waiting.")
	default:
		say("Waiting in the app, or in sayso inbox: %s", display.Count(asks, "ask"))
	}
	for _, group := range now.Waiting[:min(len(now.Waiting), listed)] {
		say("  %s  %s, in %s, for %s", group.ID, group.Title, path.Base(group.Repository), manage.FormatDuration(time.Since(group.Since)))
	}
}

func agentNames(agents []statusAgent) string {
	names := make([]string, len(agents))
	for i, a := range agents {
		names[i] = a.Name
	}
	return strings.Join(names, ", ")
}
