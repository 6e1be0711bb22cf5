package adapter

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
)

// sharesPrompt reports whether an ask would bring up a prompt in a terminal, and a PermissionRequest for Sayso.
// Under -p it would be a denial. In dontAsk the person wants no prompts, and a subagent gets none.
// Editors and the SDK have other entry points, and show prompts in ways of their own.
func sharesPrompt(mode string, origin agent.Origin) bool {
	entryPoint := origin.Getenv("CLAUDE_CODE_ENTRYPOINT")
	return slices.Contains(origin.Args, agent.ArgFollowed) && origin.Getenv("CLAUDE_CODE_SESSION_ATTENDED") == "1" &&
		mode != "dontAsk" && (entryPoint == "" || entryPoint == "cli")
}

// callLog is the transcript that gets the result of the event's call. Each subagent has its own.
func callLog(event *agent.Event) string {
	if event.Subagent == "" {
		return event.Transcript
	}
	return filepath.Join(strings.TrimSuffix(event.Transcript, ".jsonl"), "subagents", "agent-"+event.Subagent+".jsonl")
}

// PromptState implements agent.PromptSharer. Claude Code keeps one status for each of its processes, which is
// "waiting" while any prompt is open.
func (Adapter) PromptState(event *agent.Event, origin agent.Origin, since time.Time) agent.PromptState {
	if event.Subagent != "" && readJSON(strings.TrimSuffix(event.CallLog, ".jsonl")+".meta.json").Get("requestShape").Str != "foreground" {
		return agent.PromptHidden
	}
	status := readJSON(filepath.Join(configDir(event, origin.Home), "sessions", origin.Getenv("CLAUDE_PID")+".json"))
	switch {
	case status.Get("status").Str == "waiting":
		return agent.PromptShown
	// A subagent may have moved to the background since it started, and the status would then be about another prompt.
	case event.Subagent == "" && status.Get("statusUpdatedAt").Int() > since.UnixMilli():
		return agent.PromptClosed
	default:
		return agent.PromptUnknown
	}
}

// readJSON gives nothing for a file that is missing or is just being written.
func readJSON(path string) gjson.Result {
	content, _ := fsys.ReadFile(path, wire.MaxSettings)
	if !gjson.ValidBytes(content) {
		return gjson.Result{}
	}
	return gjson.ParseBytes(content)
}

// CallResult implements agent.PromptSharer.
func (Adapter) CallResult(log []byte, callID string) (result agent.CallResult, found bool) {
	id := wire.Quote(callID)
	for line := range bytes.Lines(log) {
		if !bytes.Contains(line, []byte(id)) || !gjson.ValidBytes(line) ||
			!gjson.GetBytes(line, "message.content.#(tool_use_id=="+id+")").Exists() {
			continue
		}
		entry := gjson.ParseBytes(line)
		decision := entry.Get("permissionDecision")
		byPerson := strings.HasPrefix(decision.Get("source").Str, "user")
		// A No without words also ends the turn, and is logged with no decision.
		endsTurn := !decision.Exists() && entry.Get("toolDenialKind").Str == "user-rejected" && entry.Get("toolDenialBeforeRun").Bool()
		if byPerson && decision.Get("decision").Str == "accept" {
			result.AtPrompt = policy.Allow
		} else if byPerson || endsTurn {
			result.AtPrompt, result.Words = policy.Deny, entry.Get("userFeedback").Str
		}
		return result, true
	}
	return result, false
}

// followUpReply answers a PermissionRequest. Silence leaves the prompt to the person.
func followUpReply(event *agent.Event, answer agent.Answer) agent.Reply {
	switch answer.Decision {
	case policy.Allow:
		return wire.EventReply("PermissionRequest", "decision",
			wire.Object("behavior", `"allow"`, "updatedInput", wire.Rewritten(event, "tool_input", answer)))
	case policy.Deny:
		return wire.EventReply("PermissionRequest", "decision", wire.Object("behavior", `"deny"`, "message", wire.Refusal(answer)))
	default:
		return agent.Reply{}
	}
}

// noticeReply has the hook's rewakeSummary shown, which is the only text that a subagent's hook can put on the screen.
// That also wakes the model, which reads the context.
func noticeReply(answer agent.Answer) agent.Reply {
	const wakes = 2
	if answer.Context == "" {
		return agent.Reply{}
	}
	return agent.Reply{Stderr: []byte(answer.Context + "\n"), ExitCode: wakes}
}
