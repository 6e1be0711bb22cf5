// Package adapter speaks Copilot CLI's hook protocol. The hook links it.
package adapter

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	claude "sayso/backend/agents/supported/claude/adapter"
	"sayso/backend/internal/fsys"
	"sayso/backend/policy"
)

// ID names the agent in the hook's command and in a Call.
const ID = "copilot"

// SystemDirs hold the administrator's settings.
var SystemDirs = agent.SystemDirs{
	Linux: "/etc/github-copilot", Darwin: "/etc/github-copilot", Windows: `C:\ProgramData\GitHub\Copilot`,
}

// Adapter also reads the payloads that Copilot CLI sends to Claude Code's hooks,
// which have Claude Code's names for the envelope and the tools.
type Adapter struct{}

func (Adapter) Traits() agent.Traits {
	return agent.Traits{HasPrompt: true, HoldLimit: 24 * time.Hour, Rewrites: true, FollowUps: agent.PartialFollowUps}
}

func (a Adapter) Parse(payload []byte, origin agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	if err := wire.CheckGuest(ID, members, origin); err != nil {
		return nil, err
	}
	call := action.Call{Agent: ID, Session: members.Text("sessionId session_id"), Tool: members.Text("toolName tool_name"), Dir: members.Text("cwd")}
	call.StartDir, call.AgentDirs = call.Dir, []string{filepath.Join(origin.Home, ".copilot", "session-state")}
	event := &agent.Event{
		Type:       wire.EventInArgs(origin.Args),
		Call:       call,
		FollowUp:   members.Text("hookName") == "permissionRequest",
		Output:     members.Get("toolResult").Get("textResultForLlm").Str + members.Text("error"),
		Failed:     members.Has("error"),
		Resumed:    members.Get("stop_hook_active").Bool(),
		Prompt:     members.Text("prompt"),
		Transcript: members.Text("transcriptPath"),
		Payload:    payload,
	}
	input := wire.Embedded(members.Get("toolArgs toolInput tool_input"))
	server, name, namesServer := strings.Cut(call.Tool, "/")
	switch asGuest := members.Text("hook_event_name"); {
	case asGuest != "" && asGuest != "PreToolUse",
		members.Has("agentId") && (event.Type == agent.Prompt || event.Type == agent.TurnEnd),
		event.FollowUp && !namesServer && tools.Find(call.Tool) == nil:
		event.Type = agent.Ignored
	}
	event, err = wire.Complete(a, event, input)
	if namesServer {
		wire.CallMCP(&event.Call, server, name, input)
	} else if requests := event.Call.Requests; len(requests) > 0 && requests[0].Op == action.OpMCP {
		wire.DescribeJoinedMCP(&event.Call, call.Tool, "-", mcpServers(origin.Home, call.Dir), input)
	}
	return event, err
}

// mcpServers lists the MCP servers, since a tool's name does not say where its server's ends.
func mcpServers(home, dir string) []string {
	servers := []string{"github-mcp-server"}
	for _, file := range []string{filepath.Join(home, ".copilot", "mcp-config.json"), filepath.Join(dir, ".mcp.json")} {
		content, _ := fsys.ReadFile(file, wire.MaxSettings)
		servers = append(servers, wire.Texts(gjson.GetBytes(content, "mcpServers.@keys"))...)
	}
	return servers
}

func (Adapter) Reply(event *agent.Event, answer agent.Answer) agent.Reply {
	var members wire.Fields
	if event != nil {
		members = wire.Members(event)
	}
	switch {
	case members.Has("hook_event_name"):
		return claude.Adapter{}.Reply(event, answer)
	case answer == agent.Answer{}:
		return agent.Reply{}
	case event != nil && event.Type == agent.TurnEnd:
		return wire.Remark(event, answer)
	case !wire.Decides(event) || answer.Decision == policy.NoOpinion:
		return wire.Printed(wire.Object("additionalContext", wire.Quote(answer.Context)))
	case event != nil && event.FollowUp && answer.Decision == policy.Ask:
		return agent.Reply{}
	case event != nil && event.FollowUp:
		return wire.Printed(wire.Object("behavior", wire.Quote(answer.Decision.String()), "message", wire.Quote(answer.Reason)))
	default:
		return wire.Printed(wire.Object(
			"permissionDecision", wire.Quote(answer.Decision.String()),
			"permissionDecisionReason", wire.Quote(answer.Reason),
			"modifiedArgs", wire.Rewritten(event, "toolArgs", answer),
			"additionalContext", wire.Quote(answer.Context)))
	}
}

// Announce implements agent.Announcer. An older version would take the line
// for a broken reply, and go on as if there were no hook.
func (Adapter) Announce(event *agent.Event, origin agent.Origin, text string) agent.Reply {
	version := make([]int, 3)
	_, err := fmt.Sscanf(origin.Getenv("COPILOT_CLI_BINARY_VERSION"), "%d.%d.%d", &version[0], &version[1], &version[2])
	if err != nil || slices.Compare(version, []int{1, 0, 55}) < 0 || wire.Members(event).Has("hook_event_name") {
		return agent.Reply{}
	}
	return wire.Printed(wire.Object("type", `"progress"`, "message", wire.Quote(text)))
}

// Recognize implements wire.Host.
func (Adapter) Recognize(members wire.Fields, home string) (id string, hookFiles []string) {
	if !members.Has("timestamp") || members.Has("tool_use_id") || members.Has("transcript_path") {
		return "", nil
	}
	return ID, []string{filepath.Join(home, ".copilot", "hooks", "sayso.json"), filepath.Join(SystemDirs.Here(), "policy.d", "sayso.json")}
}
