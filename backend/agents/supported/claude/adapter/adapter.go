// Package adapter speaks Claude Code's hook protocol. The hook links it.
package adapter

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/policy"
)

// ID names the agent in the hook's command and in a Call.
const ID = "claude"

// SystemDirs hold the administrator's settings.
var SystemDirs = agent.SystemDirs{
	Linux: "/etc/claude-code", Darwin: "/Library/Application Support/ClaudeCode", Windows: `C:\Program Files\ClaudeCode`,
}

// Adapter implements agent.Adapter.
type Adapter struct{}

func (Adapter) Traits() agent.Traits {
	return agent.Traits{
		HasPrompt: true, HoldLimit: 24 * time.Hour, Rewrites: true, FreshShell: true, RunByOthers: true,
		FollowUps: agent.PromptFollowUps,
	}
}

func (a Adapter) Parse(payload []byte, origin agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	if err := wire.CheckGuest(ID, members, origin); err != nil {
		return nil, err
	}
	event := wire.OpenEnvelope(ID, members, payload)
	switch name := members.Text("hook_event_name"); name {
	case "PreToolUse":
		event.Type = agent.ToolCall
	case "PermissionRequest":
		event.Type, event.FollowUp = agent.ToolCall, true
		if slices.Contains(origin.Args, agent.ArgNotice) {
			event.Type = agent.Notice
		}
	case "PostToolUse":
		response := members.Get("tool_response")
		event.Type, event.Output = agent.ToolRan, response.Get("stdout").Str+response.Get("stderr").Str
	case "PostToolUseFailure":
		event.Type, event.Output, event.Failed = agent.ToolRan, members.Text("error"), true
	case "UserPromptSubmit":
		if !strings.HasPrefix(event.Prompt, "<task-notification>") {
			event.Type = agent.Prompt
		}
	case "Stop":
		event.Type, event.Background = agent.TurnEnd, members.Get("background_tasks").Get("0").Exists()
	case "SessionStart":
		event.Type = agent.SessionStart
	case "SessionEnd":
		event.Type = agent.SessionEnd
	case "PermissionDenied", "SubagentStart", "SubagentStop", "Notification", "ConfigChange", "CwdChanged", "PreCompact":
	default:
		return nil, wire.UnknownEvent(name)
	}
	// Claude Code sets this variable last, over a project's env block, and a cd does not move it.
	event.Call.StartDir = cmp.Or(origin.Getenv("CLAUDE_PROJECT_DIR"), event.Call.Dir)
	mode := members.Text("permission_mode")
	event.Subagent, event.SharesPrompt = members.Text("agent_id"), sharesPrompt(mode, origin)
	event.CallLog = callLog(event)
	event, err = wire.Complete(a, event, members.Get("tool_input").Raw)
	event.Call.AgentDirs, event.KeepsPrompt = ownDirs(event, origin.Home), mode == "plan" && changesFile(&event.Call)
	return event, err
}

// configDir is Claude Code's own folder, which the transcript's path gives away if it was moved.
func configDir(event *agent.Event, home string) string {
	project := path.Dir(filepath.ToSlash(event.Transcript))
	if moved, found := strings.CutSuffix(path.Dir(project), "/projects"); found {
		return moved
	}
	return filepath.ToSlash(home) + "/.claude"
}

// ownDirs lists where Claude Code keeps plans, memories and long tool results.
func ownDirs(event *agent.Event, home string) []string {
	config, project := configDir(event, home), path.Dir(filepath.ToSlash(event.Transcript))
	dirs := []string{config + "/plans", config + "/agent-memory"}
	if action.Within(config, project) {
		dirs = append(dirs, project+"/memory", path.Join(project, event.Call.Session, "tool-results"))
	}
	// All worktrees of a repository share one memory, which lies in the main one's project folder.
	for _, request := range event.Call.Requests {
		if rest, within := action.Below(config+"/projects", filepath.ToSlash(request.Target)); within {
			if name, file, _ := strings.Cut(rest, "/"); name != ".." && strings.HasPrefix(file, "memory/") {
				dirs = append(dirs, config+"/projects/"+name+"/memory")
			}
		}
	}
	return dirs
}

func (Adapter) Reply(event *agent.Event, answer agent.Answer) agent.Reply {
	switch {
	case event != nil && event.Type == agent.Notice:
		return noticeReply(answer)
	case !wire.Decides(event):
		return wire.Remark(event, answer)
	case event != nil && event.FollowUp:
		return followUpReply(event, answer)
	}
	decision := answer.Decision.String()
	if answer.Decision == policy.NoOpinion {
		if answer.Command == "" && answer.Context == "" {
			return agent.Reply{}
		}
		decision = ""
	}
	return wire.EventReply("PreToolUse",
		"permissionDecision", wire.Quote(decision),
		"permissionDecisionReason", wire.Quote(answer.Reason),
		"updatedInput", wire.Rewritten(event, "tool_input", answer),
		"additionalContext", wire.Quote(answer.Context))
}

func changesFile(call *action.Call) bool {
	return len(call.Requests) > 0 && (call.Requests[0].Op == action.OpWrite || call.Requests[0].Op == action.OpEdit)
}
