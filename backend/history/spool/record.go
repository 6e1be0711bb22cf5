// Package spool is the hook's side of the history: the record of a decision,
// and the file to which it is appended until it is folded into the database.
package spool

import (
	"hash/fnv"
	"slices"
	"strconv"
	"time"

	"sayso/backend/action"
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
	// Seq is the record's place in the database, and only grows. It is zero in the spool.
	Seq uint64 `json:"seq,omitempty"`

	Agent      string `json:"agent"`
	Session    string `json:"session,omitempty"`
	Repository string `json:"repository,omitempty"`
	Dir        string `json:"dir,omitempty"`
	Tool       string `json:"tool"`
	// Kind is the kind of rule that is about the call.
	Kind policy.Kind `json:"kind"`
	Text string      `json:"text"`
	// Shell is set for a command that is not in bash's language, so that it can be judged again.
	Shell action.Op `json:"shell,omitempty"`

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
	Blocks []policy.Block `json:"blocks,omitempty"`
}

// Ask is what the history keeps of an ask.
type Ask struct {
	Needs []policy.Need `json:"needs"`
	// Reason says why the call asked. It is stored as the record's.
	Reason string `json:"-"`
	// Words are what the one who answered told the agent.
	Words        string `json:"words,omitempty"`
	WaitedMillis int64  `json:"waited_ms"`
	Check        *Check `json:"check,omitempty"`
	// Supervisor names the supervisor that answered.
	Supervisor string `json:"supervisor,omitempty"`
	// Lifetime is how long the answer was meant to hold.
	Lifetime policy.Lifetime `json:"lifetime,omitempty"`
	// AtPrompt is set where the person answered in the agent's own prompt.
	AtPrompt bool `json:"at_prompt,omitempty"`
	// Call is the CallKey by which the news that the tool ran, or was rejected, finds this record.
	Call string `json:"call,omitempty"`
}

// AnswerAtPrompt makes the record that of an ask which the person answered in the agent's own prompt.
func (r *Record) AnswerAtPrompt(decision policy.Decision, words string) {
	r.Decision, r.By, r.Ask.AtPrompt, r.Ask.Words = decision, policy.ByPerson, true, words
	if decision == policy.Deny {
		r.Undo = ""
	}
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

// Verdict is what the checker said.
func (c *Check) Verdict() string {
	if c.Allowed {
		return policy.Allow.String()
	}
	return policy.Ask.String()
}

// NewRecord starts the record of a call. Ask is nil for one that never asked.
func NewRecord(call *action.Call, ask *Ask) Record {
	record := Record{Agent: call.Agent, Session: call.Session, Dir: call.Dir, Tool: call.Tool, Kind: kindOf(call), Text: call.Text(), Ask: ask}
	if len(call.Requests) > 0 && call.Requests[0].Op == action.OpPowerShell {
		record.Shell = action.OpPowerShell
	}
	if ask != nil {
		record.Reason = ask.Reason
		for i := range ask.Needs {
			record.Rules = append(record.Rules, ask.Needs[i].Rules...)
		}
		slices.Sort(record.Rules)
		record.Rules = slices.Compact(record.Rules)
	}
	return record
}

func kindOf(call *action.Call) policy.Kind {
	if len(call.Requests) == 0 {
		return policy.KindOther
	}
	switch call.Requests[0].Op {
	case action.OpShell, action.OpPowerShell, action.OpOpaque:
		return policy.KindBash
	case action.OpRead, action.OpList, action.OpSearch:
		return policy.KindRead
	case action.OpWrite, action.OpDelete:
		return policy.KindWrite
	case action.OpEdit:
		return policy.KindEdit
	case action.OpFetch:
		return policy.KindFetch
	case action.OpMCP:
		return policy.KindMCP
	default:
		return policy.KindOther
	}
}

// CallKey is the same before and after a tool runs. Not every agent gives its calls an id.
func CallKey(call *action.Call) string {
	if call.ID == "" {
		return TextKey(&Record{Agent: call.Agent, Session: cut(call.Session), Text: keepCall(call.Text())})
	}
	return digest(call.Agent, call.Session, call.ID)
}

// TextKey is the CallKey that the call of a stored record has if it has no id.
func TextKey(r *Record) string { return digest(r.Agent, r.Session, r.Text) }

func digest(agent, session, call string) string {
	hash := fnv.New64a()
	_, _ = hash.Write([]byte(agent + "\x00" + session + "\x00" + call))
	return strconv.FormatUint(hash.Sum64(), 16)
}
