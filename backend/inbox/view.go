// Package inbox holds the asks that wait for an answer, and presents them to the
// person. Every text in a Snapshot has passed through package display.
package inbox

import (
	"time"

	"sayso/backend/internal/tmux"
	"sayso/backend/policy"
)

// Snapshot is all that the inbox shows at one moment. Its lists are never nil.
type Snapshot struct {
	// Connected is false while no daemon can be reached or hosted. Notices says why.
	Connected bool `json:"connected"`
	// Failed is set where no other process hosts the daemon, and this one cannot.
	Failed bool `json:"failed"`
	// Hosting is set where the daemon runs in this process.
	Hosting bool `json:"hosting"`
	// Window is set while the desktop app is watching, and so sends the notifications.
	Window bool `json:"window"`
	// Groups are in the order in which they began to wait.
	Groups []Group `json:"groups"`
	// Denies are the recent ones, the newest first.
	Denies []Deny `json:"denies"`
	// Answered are the latest asks that the checker or a supervisor answered, the newest first.
	Answered []Answered `json:"answered"`
	Notices  []string   `json:"notices"`
}

// Waiting counts the asks.
func (s *Snapshot) Waiting() int {
	count := 0
	for i := range s.Groups {
		count += len(s.Groups[i].Asks)
	}
	return count
}

// Group is the asks that one decision can answer.
type Group struct {
	// ID stands for the asks that the group has now. An answer to it leaves later ones open.
	ID string `json:"id"`
	// Key stays the same while asks join and leave.
	Key string `json:"key"`
	// Title is the general form, as in "pushes to main on origin". It is one line, with tokens masked.
	Title      string `json:"title"`
	Repository string `json:"repository"`
	// Place says in a few words where the asks come from, as in "app/fix-login on fix/login".
	Place string `json:"place"`
	// Supervised is set while every ask waits for a supervisor, so that the person need not be called.
	Supervised bool `json:"supervised"`
	// Offer is what an approval of the whole group may save.
	Offer policy.Offer `json:"offer"`
	// Asks has at least one card, the oldest first.
	Asks []Card `json:"asks"`
}

// Card is one ask.
type Card struct {
	ID         string `json:"id"`
	Agent      string `json:"agent"`
	Session    string `json:"session"`
	Profile    string `json:"profile,omitempty"`
	Repository string `json:"repository"`
	Branch     string `json:"branch"`
	Dir        string `json:"dir"`
	Tool       string `json:"tool"`
	// Worktree is empty for the repository's main one. Place names it in a few words, with the repository and the branch.
	Worktree string `json:"worktree,omitempty"`
	Place    string `json:"place"`
	Subagent string `json:"subagent,omitempty"`
	// Pane is set for an agent that runs in tmux.
	Pane tmux.Pane `json:"pane,omitzero"`
	Details
	// Text is the whole call, with no token masked. Segments is the same text in parts.
	Text     string    `json:"text"`
	Segments []Segment `json:"segments"`
	// Detail is further text, such as an MCP tool's arguments.
	Detail string `json:"detail,omitempty"`
	// Diff is a unified diff, for edits and writes.
	Diff string `json:"diff,omitempty"`
	// Cut is set where Text, Detail or Diff was too long to show whole. Its last line says so.
	Cut          bool     `json:"cut,omitempty"`
	Needs        []Need   `json:"needs"`
	Reason       string   `json:"reason"`
	Consequences []string `json:"consequences"`
	// Notes say how the ask got here, such as why the checker passed it on.
	Notes []string  `json:"notes"`
	Since time.Time `json:"since"`
	// SupervisedUntil is set while the ask waits for a supervisor. The person can answer sooner.
	SupervisedUntil time.Time `json:"supervised_until,omitzero"`
}

// Who names the agent, with its profile and its subagent.
func (c *Card) Who() string {
	who := c.Agent
	if c.Profile != "" {
		who += " as " + c.Profile
	}
	if c.Subagent != "" {
		who += ", subagent " + c.Subagent
	}
	return who
}

// Segment is a piece of a call's text.
type Segment struct {
	Text string `json:"text"`
	// Asks is set for a piece that needs the answer.
	Asks bool `json:"asks"`
}

// Need is one part of a call that waits for the answer.
type Need struct {
	Kind       policy.Kind `json:"kind"`
	What       string      `json:"what"`
	Reason     string      `json:"reason"`
	Rules      []string    `json:"rules"`
	PersonOnly bool        `json:"person_only"`
}

// Deny is a call that a rule or a saved action refused.
type Deny struct {
	// ID is that of the latest such call in the history.
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Count is how often the call was refused lately.
	Count int    `json:"count"`
	Agent string `json:"agent"`
	// Repository and Blocks are as the history has them, for changing a rule.
	Repository string         `json:"repository"`
	Blocks     []policy.Block `json:"blocks"`
	Text       string         `json:"text"`
	Reason     string         `json:"reason"`
	// ForcedGit is set where only the denies of forced git refused the call, so that their switch is a way forward.
	ForcedGit bool `json:"forced_git,omitempty"`
	// Changed says what the person has done about it since, as in "Asks you from now on". It is empty while the call is still refused.
	Changed string `json:"changed,omitempty"`
}

// Answered is an ask that never needed the person. Its texts are single lines, with tokens masked.
type Answered struct {
	ID         string          `json:"id"`
	Time       time.Time       `json:"time"`
	Agent      string          `json:"agent"`
	Text       string          `json:"text"`
	Decision   policy.Decision `json:"decision"`
	By         policy.Decider  `json:"by"`
	Supervisor string          `json:"supervisor,omitempty"`
	Reason     string          `json:"reason"`
}

// Answer is the person's decision.
type Answer struct {
	// IDs name groups or single asks, as a Snapshot gave them.
	IDs []string `json:"ids"`
	// Shown is the ask whose card the person had in view. An answer for the session is saved for
	// its session alone, and the other asks get the answer once. It is empty for the oldest ask.
	Shown string `json:"shown,omitempty"`
	// Decision is Allow or Deny.
	Decision policy.Decision `json:"decision"`
	// Lifetime is empty for once. A Deny that holds Forever is "always deny".
	Lifetime policy.Lifetime `json:"lifetime,omitempty"`
	// Seconds is the length of a Timed answer.
	Seconds int64 `json:"seconds,omitempty"`
	// Scope is empty for the one at which the offer starts.
	Scope policy.ScopeName `json:"scope,omitempty"`
	// Everywhere saves the answer for all repositories.
	Everywhere bool `json:"everywhere,omitempty"`
	// Reason holds a deny's words for the agent.
	Reason string `json:"reason,omitempty"`
}

// Result is what an answer did.
type Result struct {
	// Answered lists the asks that got the answer.
	Answered []string `json:"answered"`
	// Overruled lists the asks that were allowed in vain: the rules now deny them, or ask about more.
	Overruled []string       `json:"overruled"`
	Saved     []policy.Saved `json:"saved"`
}
