package hook

import (
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/ipc"
	"sayso/backend/policy"
	"sayso/backend/store"
)

// handover is an ask that the hook has left to the agent's own prompt, for the call's follow-up to bring to the inbox.
// It lies in a file, which carries no approval: whoever changes it can take a card away, and cannot allow a call.
type handover struct {
	// Match finds the file for the follow-up, which has no call ID.
	Match string `json:"match"`
	// Ask is as the prompt describes it. Of the call it has only the ID.
	Ask ipc.Ask `json:"ask"`
	// Record is what the history gets, once it is known how the call ended.
	Record json.RawMessage `json:"record"`
	// CallLog gets the call's result, somewhere after LogStart.
	CallLog  string `json:"call_log"`
	LogStart int64  `json:"log_start"`

	// path lacks the file's extension, which is its stage.
	path  string
	stage stage
}

// stage is how far a handover has come. Several hooks can meet at one, and the one that renames its file goes on.
type stage string

const (
	// offered waits for its follow-up.
	offered stage = ".offered"
	// held has a follow-up that waits for the card's answer.
	held stage = ".held"
	// released was held, and is now for the prompt alone.
	released stage = ".released"
	// recorded is in the history, which the call's result may yet correct.
	recorded stage = ".recorded"
)

func (in *invocation) handoverFolder() string {
	return in.env.Home.Path("prompts", digest(in.event.Call.Agent, in.event.Call.Session))
}

// handoverMatch is the same for a call and its follow-up.
func (in *invocation) handoverMatch() string {
	call := &in.event.Call
	requests, _ := json.Marshal(call.Requests) // They hold only strings.
	return digest(in.event.Subagent, call.Tool, call.Dir, string(requests))
}

// handOver leaves an ask for the call's follow-up, and reports whether it could. If not, the prompt comes without a card.
func (in *invocation) handOver(result outcome) bool {
	h := handover{Match: in.handoverMatch(), Ask: *result.forPrompt, CallLog: in.event.CallLog}
	record := in.newRecord(result)
	h.Ask.Call, h.Record = action.Call{ID: in.event.Call.ID}, record.Line()
	if log, err := os.Stat(h.CallLog); err == nil {
		h.LogStart = log.Size()
	}
	content, err := json.Marshal(h)
	path := filepath.Join(in.handoverFolder(), spool.CallKey(&in.event.Call)+string(offered))
	return err == nil && store.WriteFile(path, content, 0o600) == nil
}

// handovers lists those of the session, the newest first.
func (in *invocation) handovers() []*handover {
	if in.traits.FollowUps != agent.PromptFollowUps {
		return nil
	}
	var found []*handover
	folder := in.handoverFolder()
	entries, _ := os.ReadDir(folder) // Most sessions have none.
	for _, entry := range entries {
		if h := readHandover(filepath.Join(folder, entry.Name())); h != nil {
			found = append(found, h)
		}
	}
	slices.SortFunc(found, func(a, b *handover) int { return b.Ask.Since.Compare(a.Ask.Since) })
	return found
}

// readHandover follows a file that is renamed meanwhile, since stages only go forward.
func readHandover(file string) *handover {
	h := &handover{path: strings.TrimSuffix(file, filepath.Ext(file))}
	for _, h.stage = range []stage{offered, held, released, recorded} {
		if content, err := store.ReadText(h.file()); err == nil && json.Unmarshal(content, h) == nil {
			return h
		}
	}
	return nil
}

func (h *handover) file() string { return h.path + string(h.stage) }

// key is the CallKey of the call.
func (h *handover) key() string { return filepath.Base(h.path) }

// advance reports whether this process was the one to take the handover from its stage to the next.
func (h *handover) advance(next stage) bool {
	if os.Rename(h.file(), h.path+string(next)) != nil {
		return false
	}
	h.stage = next
	return true
}

// takeRecord reports whether it falls to this process to record the call.
func (h *handover) takeRecord() bool {
	for _, h.stage = range []stage{offered, held, released} {
		if h.advance(recorded) {
			return true
		}
	}
	h.stage = recorded
	return false
}

func (h *handover) record() (record spool.Record) {
	_ = json.Unmarshal(h.Record, &record) // It was read as JSON already.
	return record
}

// setUndo names newer copies in the record. It writes in place, since a file that was renamed meanwhile must not come back.
func (h *handover) setUndo(id string) {
	record := h.record()
	record.Undo = id
	h.Record = record.Line()
	content, _ := json.Marshal(h) // It was encoded before.
	if file, err := os.OpenFile(h.file(), os.O_WRONLY|os.O_TRUNC, 0); err == nil {
		_, _ = file.Write(content)
		file.Close()
	}
}

// callResult reads from the agent's log how a handed-over call ended.
func (in *invocation) callResult(h *handover) (result agent.CallResult, found bool) {
	const maxRead = 64 << 20
	file, err := os.Open(h.CallLog)
	if err != nil {
		return result, false
	}
	defer file.Close()
	log, _ := io.ReadAll(io.NewSectionReader(file, h.LogStart, maxRead))
	return in.sharer().CallResult(log, h.Ask.Call.ID)
}

// closeHandover puts into the history how a handed-over call ended, or corrects what is there.
func (in *invocation) closeHandover(h *handover, result agent.CallResult) {
	// A failure here changes no verdict.
	if record := h.record(); h.takeRecord() && record.Ask != nil {
		record.Decision, record.By, record.Ask.WaitedMillis = policy.Deny, spool.ByWithdrawn, h.Ask.Summary(ipc.Resolution{}).WaitedMillis
		if result.AtPrompt != policy.NoOpinion {
			record.AnswerAtPrompt(result.AtPrompt, result.Words)
		}
		_ = spool.Append(in.env.Home, &record)
	} else if result.AtPrompt == policy.Deny {
		_ = spool.AppendRejected(in.env.Home, h.key())
	} else if result.AtPrompt == policy.Allow {
		_ = spool.AppendRan(in.env.Home, h.key())
	}
}

// closeRanHandover ends the handover of the call that has just run, if it has one.
func (in *invocation) closeRanHandover() {
	for _, h := range in.handovers() {
		if h.Ask.Call.ID == in.event.Call.ID {
			in.closeHandover(h, agent.CallResult{AtPrompt: policy.Allow})
			h.remove()
		}
	}
}

// closeEndedHandovers ends the handovers of the calls that the agent is done with. At the session's end that is all.
func (in *invocation) closeEndedHandovers() {
	for _, h := range in.handovers() {
		if result, found := in.callResult(h); found || in.event.Type == agent.SessionEnd {
			in.closeHandover(h, result)
			h.remove()
		}
	}
}

// remove also takes away the folder, if it is then empty.
func (h *handover) remove() {
	_ = os.Remove(h.file())
	_ = os.Remove(filepath.Dir(h.path))
}
