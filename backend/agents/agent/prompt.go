package agent

import (
	"time"

	"sayso/backend/policy"
)

// PromptSharer is an Adapter whose agent shows its own prompt while a follow-up
// of the call waits, and takes whichever answer comes first. The hook is not
// told of an answer at the prompt, so it reads that from the agent's own files.
// What it finds there ends a card and corrects the history, and never allows a call.
type PromptSharer interface {
	// PromptState says what became of the prompt that the event's follow-up, begun at since, belongs to.
	PromptState(event *Event, origin Origin, since time.Time) PromptState
	// CallResult looks for the end of a call in a part of the event's CallLog.
	CallResult(log []byte, callID string) (result CallResult, found bool)
}

// PromptState is what an agent's terminal shows for a call.
type PromptState uint8

// The states of a prompt.
const (
	PromptUnknown PromptState = iota
	PromptShown
	PromptClosed
	// PromptHidden means that the agent shows the prompt only after the follow-up has ended without an answer.
	PromptHidden
)

// CallResult is how a call ended, as its agent noted it.
type CallResult struct {
	// AtPrompt is Allow or Deny where the person answered the agent's prompt, and otherwise NoOpinion.
	AtPrompt policy.Decision
	// Words are what the person told the agent there.
	Words string
}

// Announcer is an Adapter whose agent can show a line while the hook still runs.
type Announcer interface {
	// Announce spells the line. It is written ahead of the reply.
	Announce(event *Event, origin Origin, text string) Reply
}

// WhereToAnswer ends each line that tells the person of a waiting call.
const WhereToAnswer = "answer in its window, or run: sayso inbox"

// AnswerHere is what the person types into the agent to get a hidden prompt shown.
const AnswerHere = "sayso"

// The arguments with which setup marks the hooks of a PromptSharer.
const (
	// ArgFollowed says that the hook is installed for the follow-up too.
	ArgFollowed = "followed"
	// ArgNotice marks a second hook of the follow-up, which runs in the background.
	ArgNotice = "notice"
)
