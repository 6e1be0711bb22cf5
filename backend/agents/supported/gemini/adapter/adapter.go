// Package adapter speaks Gemini CLI's hook protocol. The hook links it.
package adapter

import (
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/policy"
)

// ID names the agent in the hook's command and in a Call.
const ID = "gemini"

// Adapter implements agent.Adapter.
type Adapter struct{}

// Traits has no prompt: an ask ends a headless run without a word, and the payload does not tell such a run.
func (Adapter) Traits() agent.Traits {
	return agent.Traits{HoldLimit: 24 * time.Hour, Rewrites: true, FreshShell: true, HidesInterrupts: true}
}

func (a Adapter) Parse(payload []byte, _ agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	event := wire.OpenEnvelope(ID, members, payload)
	switch name := members.Text("hook_event_name"); name {
	case "BeforeTool":
		event.Type = agent.ToolCall
	case "AfterTool":
		response := members.Get("tool_response")
		event.Type, event.Output, event.Failed = agent.ToolRan, response.Get("llmContent").Str, response.Get("error").IsObject()
	case "BeforeAgent":
		event.Type = agent.Prompt
		if _, typed, found := strings.Cut(event.Prompt, "</hook_context>"); found && strings.HasPrefix(event.Prompt, "<hook_context>") {
			event.Prompt = strings.TrimSpace(typed)
		}
	case "AfterAgent":
		event.Type = agent.TurnEnd
	case "SessionStart":
		event.Type = agent.SessionStart
	case "SessionEnd":
		event.Type = agent.SessionEnd
	case "Notification", "PreCompress":
	default:
		return nil, wire.UnknownEvent(name)
	}
	event.Call.StartDir = event.Call.Dir
	// The project's plans and memory lie beside its chats.
	if project, _, found := strings.Cut(filepath.ToSlash(event.Transcript), "/chats/"); found && strings.Contains(project, "/.gemini/tmp/") {
		event.Call.AgentDirs = []string{project}
	}
	input, server := members.Get("tool_input").Raw, members.Get("mcp_context")
	event, err = wire.Complete(a, event, input)
	if server.IsObject() {
		wire.CallMCP(&event.Call, server.Get("server_name").Str, server.Get("tool_name").Str, input)
	}
	return event, err
}

func (Adapter) Reply(event *agent.Event, answer agent.Answer) agent.Reply {
	switch {
	case !wire.Decides(event):
		return wire.Remark(event, answer)
	case answer.Decision >= policy.Ask:
		return wire.Printed(wire.Object("decision", `"deny"`, "reason", wire.Refusal(answer)))
	case answer.Command != "":
		return wire.EventReply("BeforeTool", "tool_input", wire.Rewritten(event, "tool_input", answer))
	case answer.Decision == policy.Allow:
		return wire.Printed(wire.Object("decision", `"allow"`))
	default:
		return agent.Reply{}
	}
}
