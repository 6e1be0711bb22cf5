// Package agent holds the terms in which the hook talks to any coding agent: an
// Event comes in, an Answer goes out, and the agent's Adapter translates both.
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
	SessionStart
	SessionEnd
	// Notice comes beside a follow-up, in the background. Its answer's Context has the terminal say that the call waits.
	Notice
)

// Event is one start of the hook.
type Event struct {
	Type EventType
	// Call is whole for ToolCall, ToolRan and Notice. Other events fill in the agent, session and folders.
	Call action.Call
	// FollowUp is set for a ToolCall that the agent brings a second time, just before its own prompt or with it.
	FollowUp bool
	// Output is what a shell command that ran printed, or the error of any tool that failed.
	Output string
	// Failed is set where the agent says that the tool failed.
	Failed bool
	// Resumed is set for a TurnEnd that follows one at which a hook sent the agent back.
	Resumed bool
	// Background is set for a TurnEnd after which some of the session's work goes on.
	Background bool
	// SubagentName tells the person which subagent makes the call, or is "".
	SubagentName string
	// Prompt is the person's text.
	Prompt string
	// Transcript is the agent's own record of the session.
	Transcript string
	// Payload is the agent's input as it came.
	Payload []byte
	// Subagent is the agent's ID for the subagent that makes the call, or "".
	Subagent string
	// KeepsPrompt is set where an allow would overrule the person's choice of a mode, as for an edit while planning.
	KeepsPrompt bool
	// SharesPrompt is set where an ask brings up the agent's prompt together with a follow-up. See PromptSharer.
	SharesPrompt bool
	// CallLog is the file in which a PromptSharer notes how the call ended.
	CallLog string
}

// Answer is what Sayso says to an event.
type Answer struct {
	// Decision is Deny for a TurnEnd that sends the agent back to work, and for a Prompt that was meant for Sayso.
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
	// FreshShell is set where each command gets a bash or zsh of its own, started with -c.
	FreshShell bool
	// HidesInterrupts is set where Esc neither ends the hook nor is an event, so that only the next prompt shows it.
	HidesInterrupts bool
	// RunByOthers is set where other agents run this one's hooks too, at times without their arguments.
	RunByOthers bool
	FollowUps   FollowUps
}

// FollowUps says how an agent brings a call a second time, before its own prompt.
type FollowUps uint8

// The kinds of follow-up.
const (
	NoFollowUps FollowUps = iota
	// WholeFollowUps repeat the call, and can be judged.
	WholeFollowUps
	// PartialFollowUps name each file of a change, but not what happens to it.
	PartialFollowUps
	// PromptFollowUps come with each prompt of a PromptSharer.
	PromptFollowUps
)

// Origin is what the hook knows beside the payload.
type Origin struct {
	// Args follow the agent's name on the hook's command line.
	Args []string
	Home string
	// Getenv and Getwd are those of the hook's process.
	Getenv func(name string) string
	Getwd  func() (string, error)
	// Adapters are those of all agents, one of which may be running another's hook.
	Adapters []Adapter
}

// Adapter speaks one agent's protocol.
type Adapter interface {
	Traits() Traits
	// Parse reads a payload. With an error it returns as much of the event as it could tell, or nil.
	Parse(payload []byte, origin Origin) (*Event, error)
	// Describe fills in what call.Tool will do with its input, which is JSON.
	// It moves call.Dir to a folder that the input names.
	Describe(call *action.Call, input string) error
	// Reply spells an answer. The event is nil where the payload did not parse.
	Reply(event *Event, answer Answer) Reply
}

// RuleKeeper is an Adapter whose agent has rules of its own that a rewritten command would slip past.
type RuleKeeper interface {
	// OwnRuleFor returns a deny or ask rule of the agent's that matches the command as a whole, or "".
	OwnRuleFor(call *action.Call, command, home string) string
}

// Program is the name of the hook's file.
const Program = "sayso-hook"

// The events of an agent whose payloads do not name theirs, as setup puts them in the hook's command.
const (
	ArgCall   = "pre"
	ArgRan    = "post"
	ArgPrompt = "prompt"
	ArgStop   = "stop"
	ArgStart  = "start"
	ArgEnd    = "end"
)

// The hook's flags, which setup pins in its command because a repository can set an agent's environment.
const (
	HomeFlag = "--home"
	// KeepsRulesFlag marks an agent whose own prompts setup turned off.
	KeepsRulesFlag = "--keeps-rules"
	// AccountHomeFlag takes the home from the user database, for a hook that all users share.
	AccountHomeFlag = "--account-home"
)

// ProbeSession is the session of a call that only checks the hook. The hook
// refuses it with ProbeReply, and keeps no record of it.
const (
	ProbeSession = "sayso-probe"
	ProbeReply   = "Sayso is listening."
)
