// Package spool is the hook's side of the history: the record of a decision,
// and the file to which it is appended until it is folded into the database.
package spool

import (
	"time"

	"sayso/backend/policy"
)

// Version is the format of a record.
const Version = 1

// The deciders of an ask that nobody answered.
const (
	ByTimeout   policy.Decider = "timeout"
	ByWithdrawn policy.Decider = "withdrawn"
	ByNoDaemon  policy.Decider = "no-daemon"
)

// Record is how one call ended. Its texts are masked, but not yet safe to display.
type Record struct {
	ID   string    `json:"id"`
	Time time.Time `json:"time"`
	// Seq is the record's place in the database, from 1. It is zero in the spool.
	Seq uint64 `json:"seq,omitempty"`

	Agent      string `json:"agent"`
	Session    string `json:"session,omitempty"`
	Repository string `json:"repository,omitempty"`
	Dir        string `json:"dir,omitempty"`
	Tool       string `json:"tool"`
	// Kind is the kind of rule that is about the call.
	Kind policy.Kind `json:"kind"`
	Text string      `json:"text"`

	// Decision is Ask for a call that was left to the agent's own prompt, and has not run.
	Decision policy.Decision `json:"decision"`
	By       policy.Decider  `json:"by"`
	Reason   string          `json:"reason,omitempty"`
	Mode     policy.Mode     `json:"mode,omitempty"`
	// Rules are the ids of the rules that decided or asked.
	Rules []string `json:"rules,omitempty"`
	// Undo is the id of the entry that keeps what the call destroyed.
	Undo string `json:"undo,omitempty"`

	// Ask is set for a call that asked.
	Ask *Ask `json:"ask,omitempty"`
	// Blocks are what refused a call that never asked.
	Blocks []Block `json:"blocks,omitempty"`
}

// Ask is what the history keeps of an ask.
type Ask struct {
	Needs        []policy.Need `json:"needs"`
	WaitedMillis int64         `json:"waited_ms"`
	Check        *Check        `json:"check,omitempty"`
	// Supervisor names the supervisor that answered.
	Supervisor string `json:"supervisor,omitempty"`
	// Lifetime is how long the answer was meant to hold.
	Lifetime policy.Lifetime `json:"lifetime,omitempty"`
	// AtPrompt is set where the person approved in the agent's own prompt.
	AtPrompt bool `json:"at_prompt,omitempty"`
	// Call is the CallKey by which the news that the tool ran finds this record.
	Call string `json:"call,omitempty"`
}

// Check is the checker's review of an ask.
type Check struct {
	Allowed      bool   `json:"allowed"`
	Reason       string `json:"reason"`
	Model        string `json:"model,omitempty"`
	Millis       int64  `json:"ms"`
	InputTokens  int64  `json:"input_tokens"`
	OutputTokens int64  `json:"output_tokens"`
	Cached       bool   `json:"cached,omitempty"`
}

// Block is one thing that refused a call: a rule, a saved deny, or with neither the preset's unmatched setting.
type Block struct {
	Rule   string        `json:"rule,omitempty"`
	Source policy.Source `json:"source,omitempty"`
	Saved  string        `json:"saved,omitempty"`
	// Kind and Match spell the refused action as an exception or an exact rule would. Match is empty where none can.
	Kind  policy.Kind `json:"kind"`
	Match string      `json:"match,omitempty"`
}
