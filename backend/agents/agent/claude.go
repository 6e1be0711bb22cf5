package agent

import (
	"cmp"
	"path"
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/policy"
)

type claude struct{}

var claudeTools = tools{
	{names: []string{"Bash", "Monitor"}, op: action.OpShell, target: "command"},
	{names: []string{"Read"}, op: action.OpRead, target: "file_path"},
	{names: []string{"Edit", "MultiEdit"}, op: action.OpEdit, target: "file_path", old: "old_string", new: "new_string", edits: "edits"},
	{names: []string{"Write"}, op: action.OpWrite, target: "file_path", new: "content"},
	{names: []string{"Grep"}, op: action.OpSearch, target: "path", pattern: "pattern", include: "glob"},
	{names: []string{"Glob", "LS"}, op: action.OpList, target: "path", pattern: "pattern"},
	{names: []string{"NotebookEdit"}, op: action.OpEdit, target: "notebook_path", new: "new_source"},
	{names: []string{"NotebookRead"}, op: action.OpRead, target: "notebook_path"},
	{names: []string{"LSP"}, op: action.OpRead, target: "filePath"},
	{names: []string{"WebFetch"}, op: action.OpFetch, target: "url"},
	{names: []string{"WebSearch"}, op: action.OpFetch, pattern: "query"},
	{names: []string{"PowerShell"}, op: action.OpOpaque, target: "command"},
	{op: action.OpBookkeeping, names: []string{
		"Agent", "Task", "Workflow", "Skill", "SlashCommand", "ToolSearch", "AskUserQuestion", "EnterPlanMode", "ExitPlanMode",
		"TodoWrite", "TodoRead", "TaskCreate", "TaskGet", "TaskList", "TaskUpdate", "TaskOutput", "TaskStop", "BashOutput", "KillShell", "KillBash",
		"SendMessage", "ListAgents", "TeamCreate", "TeamDelete", "EnterWorktree", "ExitWorktree", "CronList", "CronDelete", "ScheduleWakeup",
		"StructuredOutput", "ListMcpResourcesTool", "WaitForMcpServers",
	}},
}

func (claude) Traits() Traits {
	return Traits{HasPrompt: true, HoldLimit: 24 * time.Hour, Rewrites: true, FreshShell: true}
}

func (c claude) Parse(payload []byte, origin Origin) (*Event, error) {
	members, err := parsePayload(payload)
	if err != nil {
		return nil, err
	}
	if guest := guestOf(members, origin.Home); guest != nil {
		return nil, guest
	}
	event := openEnvelope(Claude, members, payload)
	switch name := members.text("hook_event_name"); name {
	case "PreToolUse":
		event.Type = ToolCall
	case "PostToolUse":
		response := members.get("tool_response")
		event.Type, event.Output = ToolRan, response.Get("stdout").Str+response.Get("stderr").Str
	case "PostToolUseFailure":
		event.Type, event.Output, event.Failed = ToolRan, members.text("error"), true
	case "UserPromptSubmit":
		if !strings.HasPrefix(event.Prompt, "<task-notification>") {
			event.Type = Prompt
		}
	case "Stop":
		event.Type, event.Background = TurnEnd, members.get("background_tasks").Get("0").Exists()
	case "SessionStart":
		event.Type = SessionStart
	case "SessionEnd":
		event.Type = SessionEnd
	case "PermissionRequest", "PermissionDenied", "SubagentStart", "SubagentStop", "Notification", "ConfigChange", "CwdChanged", "PreCompact":
	default:
		return nil, unknownEvent(name)
	}
	// Claude Code sets this variable last, over a project's env block, and a cd does not move it.
	event.Call.StartDir = cmp.Or(origin.Getenv("CLAUDE_PROJECT_DIR"), event.Call.Dir)
	event.planning = members.text("permission_mode") == "plan"
	event, err = complete(c, event, members.get("tool_input").Raw)
	event.Call.AgentDirs = claudeDirs(event, origin.Home)
	return event, err
}

// claudeDirs lists where Claude Code keeps plans, memories and long tool results.
func claudeDirs(event *Event, home string) []string {
	config := filepath.ToSlash(home) + "/.claude"
	project := path.Dir(filepath.ToSlash(event.Transcript))
	if moved, found := strings.CutSuffix(path.Dir(project), "/projects"); found {
		config = moved
	}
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

func (claude) Describe(call *action.Call, raw string) error {
	if describeMCP(call, raw) {
		return nil
	}
	input := split(raw)
	if url := input.get("ws").Get("url").Str; call.Tool == "Monitor" && url != "" && !input.has("command") {
		call.Requests = []action.Request{{Op: action.OpFetch, Target: url}}
		return nil
	}
	call.LeavesSandbox = input.get("dangerouslyDisableSandbox").Bool()
	return claudeTools.describe(call, input, raw)
}

func (claude) Reply(event *Event, answer Answer) Reply {
	if !decides(event) {
		return remark(event, answer)
	}
	decision := answer.Decision.String()
	if answer.Decision == policy.NoOpinion || answer.Decision == policy.Allow && event.changesFilesWhilePlanning() {
		if answer.Command == "" && answer.Context == "" {
			return Reply{}
		}
		decision = ""
	}
	return specific("PreToolUse",
		"permissionDecision", quote(decision),
		"permissionDecisionReason", quote(answer.Reason),
		"updatedInput", rewritten(event, "tool_input", answer),
		"additionalContext", quote(answer.Context))
}

// changesFilesWhilePlanning reports whether an allow would overrule the person's choice of plan mode.
func (e *Event) changesFilesWhilePlanning() bool {
	return e.planning && (e.Call.Requests[0].Op == action.OpWrite || e.Call.Requests[0].Op == action.OpEdit)
}
