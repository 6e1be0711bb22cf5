package agent

import (
	"cmp"
	"path/filepath"
	"strings"
	"time"

	"sayso/backend/action"
	"sayso/backend/policy"
)

type antigravity struct{}

// Some models have other names for the file tools and their members.
const antigravityFile = "TargetFile AbsolutePath FilePath file_path path"

var antigravityTools = tools{
	{names: []string{"run_command"}, op: action.OpShell, target: "CommandLine", dir: "Cwd", native: true},
	{names: []string{"view_file", "view_file_outline", "read_file"}, op: action.OpRead, target: antigravityFile},
	{names: []string{"write_to_file", "write_file"}, op: action.OpWrite, target: antigravityFile, new: "CodeContent"},
	{
		names: []string{"replace_file_content", "multi_replace_file_content", "edit_file"}, op: action.OpEdit,
		target: antigravityFile, old: "TargetContent", new: "ReplacementContent", edits: "ReplacementChunks",
	},
	{names: []string{"list_dir", "find_by_name"}, op: action.OpList, target: "DirectoryPath SearchDirectory", pattern: "Pattern"},
	// Its Query may be literal text, so every line counts as printed.
	{names: []string{"grep_search"}, op: action.OpSearch, target: "SearchPath", include: "Includes"},
	{names: []string{"read_url_content"}, op: action.OpFetch, target: "Url"},
	{names: []string{"search_web"}, op: action.OpFetch, pattern: "query"},
	{op: action.OpBookkeeping, names: []string{
		"manage_task", "command_status", "ask_question", "notify_user", "task_boundary", "list_permissions", "list_resources",
		"invoke_subagent", "define_subagent", "manage_subagents", "send_message",
	}},
}

func (antigravity) Traits() Traits {
	return Traits{HasPrompt: true, HoldLimit: time.Hour, HidesInterrupts: true}
}

func (a antigravity) Parse(payload []byte, origin Origin) (*Event, error) {
	members, err := parsePayload(payload)
	if err != nil {
		return nil, err
	}
	toolCall, folders := split(members.get("toolCall").Raw), texts(members.get("workspacePaths"))
	event := &Event{
		Type: eventInArgs(origin.Args),
		Call: action.Call{
			Agent:   Antigravity,
			Session: members.text("conversationId"),
			ID:      toolCall.text("id"),
			Tool:    toolCall.text("name"),
			// With no open folder there is no worktree, which is what starting in home means.
			StartDir:  cmp.Or(folders[0], origin.Home),
			AgentDirs: []string{filepath.Join(origin.Home, ".gemini", "antigravity-cli", "mcp")},
		},
		Background: members.has("fullyIdle") && !members.get("fullyIdle").Bool(),
		Prompt:     members.text("lastUserInput"),
		Transcript: members.text("transcriptPath"),
		Payload:    payload,
	}
	event.Call.Dir = cmp.Or(members.text("cwd"), event.Call.StartDir)
	if artifacts := members.text("artifactDirectoryPath"); artifacts != "" {
		event.Call.AgentDirs = append(event.Call.AgentDirs, artifacts)
	}
	// The event comes before each call of the model, and the first of those starts a turn.
	if event.Type == Prompt && members.get("invocationNum").Int() > 0 {
		event.Type = Ignored
	}
	event, err = complete(a, event, toolCall.get("args").Raw)
	enterWorkspace(&event.Call, folders)
	return event, err
}

func (antigravity) Describe(call *action.Call, raw string) error {
	input := split(raw)
	joined, isMCP := strings.CutPrefix(call.Tool, "mcp_")
	switch {
	case isMCP && describeJoinedMCP(call, joined, "_", nil, raw):
	case call.Tool == "call_mcp_tool":
		callMCP(call, input.text("ServerName"), input.text("ToolName"), embedded(input.get("Arguments")))
	case call.Tool == "send_command_input" || call.Tool == "manage_task" && input.has("Input"):
		describeTyping(call, input.text("Input"))
	default:
		return antigravityTools.describe(call, input, raw)
	}
	return nil
}

// Reply always prints, since some versions take silence for a deny.
func (antigravity) Reply(event *Event, answer Answer) Reply {
	switch {
	case decides(event):
		// Its "allow" means no opinion, and its "ask" gives way to an earlier approval.
		decision := [...]string{policy.NoOpinion: "allow", policy.Allow: "auto_approve", policy.Ask: "force_ask", policy.Deny: "deny"}[answer.Decision]
		return printed(object("decision", quote(decision), "reason", quote(answer.Reason)))
	case event.Type == TurnEnd && answer.Decision == policy.Deny:
		return printed(object("decision", `"continue"`, "reason", quote(answer.Reason)))
	case event.Type == SessionStart && answer.Context != "":
		return printed(object("injectSteps", "["+object("ephemeralMessage", quote(answer.Context))+"]"))
	default:
		return printed(object())
	}
}
