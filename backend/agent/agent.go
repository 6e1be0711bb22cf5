// Package agent translates between each coding agent's hook protocol and
// Sayso's own terms. The hook links it, so it holds payloads and replies only.
package agent

import (
	"time"

	"sayso/backend/action"
	"sayso/backend/policy"
)

// EventType is why an agent started the hook.
type EventType uint8

// The events that Sayso acts on.
const (
	Ignored EventType = iota
	// ToolCall comes before a tool runs.
	ToolCall
	// ToolRan comes after it did.
	ToolRan
	// Prompt carries what the person asked the agent to do.
	Prompt
	// TurnEnd comes when the agent tries to finish.
	TurnEnd
	Interrupt
	SessionEnd
)

// Event is one start of the hook.
type Event struct {
	Type EventType
	// Call is whole for ToolCall and ToolRan. Other events fill in the agent, session and folders.
	Call action.Call
	// Prompt is the person's text.
	Prompt string
	// Transcript is the agent's own record of the session.
	Transcript string
	// Payload is the agent's input as it came.
	Payload []byte
}

// Answer is what Sayso says to an event.
type Answer struct {
	// Decision is Deny for a TurnEnd that sends the agent back to work.
	Decision policy.Decision
	// Reason is what the model, or the person at the agent's own prompt, is told.
	Reason string
	// Command, where it is set, runs in place of the call's shell command.
	Command string
	// Context is further text for the model.
	Context string
}

// Reply is an answer in an agent's protocol.
type Reply struct {
	Stdout, Stderr []byte
	ExitCode       int
}

// Traits are the ways in which agents differ.
type Traits struct {
	// HasPrompt is set where the hook can hand an ask to the agent's own prompt.
	HasPrompt bool
	// HoldLimit is how long the agent waits for the hook.
	HoldLimit time.Duration
	// Rewrites is set where an Answer's Command takes effect.
	Rewrites bool
	// OwnSandbox is set where the agent confines its commands itself.
	OwnSandbox bool
}

// Adapter speaks one agent's protocol.
type Adapter interface {
	Traits() Traits
	// Parse reads a payload. Args follow the agent's name on the hook's command line.
	Parse(payload []byte, args []string) (*Event, error)
	// Reply spells an answer. The event is nil where the payload did not parse.
	Reply(event *Event, answer Answer) Reply
}
