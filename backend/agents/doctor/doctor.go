// Package doctor finds out whether Sayso is really in each agent's way, and
// names whatever switches it off.
package doctor

import (
	"context"
	"slices"
	"sync"
	"time"

	"sayso/backend/agents/setup"
	"sayso/backend/history"
)

// Status is how a check came out.
type Status string

// The statuses. A problem means that calls go unchecked, or are all refused.
const (
	OK      Status = "ok"
	Warning Status = "warning"
	Problem Status = "problem"
)

// Check is one finding.
type Check struct {
	ID     string `json:"id"`
	Status Status `json:"status"`
	Text   string `json:"text"`
	// Fix says what to do about it.
	Fix string `json:"fix,omitempty"`
}

// AgentReport is what was found about one agent.
type AgentReport struct {
	setup.Agent
	Version string `json:"version,omitempty"`
	// LastFired is the time of its latest call in the history.
	LastFired time.Time `json:"last_fired,omitzero"`
	// Status is the worst of its checks.
	Status Status  `json:"status"`
	Checks []Check `json:"checks"`
}

// Report covers the agents that are on the machine, and Sayso itself.
type Report struct {
	Agents []AgentReport `json:"agents"`
	Checks []Check       `json:"checks"`
	Status Status        `json:"status"`
}

// Doctor examines one machine.
type Doctor struct {
	Machine setup.Machine
	// Dir is the project whose settings count, or "" for none.
	Dir string
}

// Examine runs every check. It starts each installed hook with a call that
// leaves no trace, and each agent for its version.
func (d Doctor) Examine(ctx context.Context) Report {
	agents := slices.DeleteFunc(d.Machine.Agents(), func(a setup.Agent) bool { return !a.Detected })
	report := Report{Agents: make([]AgentReport, len(agents)), Checks: []Check{}}
	var group sync.WaitGroup
	for i, a := range agents {
		group.Go(func() { report.Agents[i] = d.examineAgent(ctx, a) })
	}
	for _, check := range machineChecks {
		report.Checks = append(report.Checks, check(ctx, d)...)
	}
	fired, err := history.New(d.Machine.Home).LastFired()
	if err != nil {
		report.Checks = append(report.Checks, Check{ID: "history", Status: Warning, Text: err.Error()})
	}
	group.Wait()
	all := slices.Clone(report.Checks)
	for i := range report.Agents {
		report.Agents[i].LastFired = fired[report.Agents[i].ID]
		all = append(all, report.Agents[i].Checks...)
	}
	report.Status = worst(all)
	return report
}

// Verify examines the agents that were just set up, for which a missing hook is a problem too.
func (d Doctor) Verify(ctx context.Context, ids []string) []AgentReport {
	agents := slices.DeleteFunc(d.Machine.Agents(), func(a setup.Agent) bool { return !slices.Contains(ids, a.ID) })
	reports := make([]AgentReport, len(agents))
	var group sync.WaitGroup
	for i, a := range agents {
		group.Go(func() {
			if reports[i] = d.examineAgent(ctx, a); !a.Covered() {
				reports[i].Status, reports[i].Checks[0].Status = Problem, Problem
			}
		})
	}
	group.Wait()
	return reports
}

func worst(checks []Check) Status {
	for _, status := range []Status{Problem, Warning} {
		if slices.ContainsFunc(checks, func(c Check) bool { return c.Status == status }) {
			return status
		}
	}
	return OK
}
