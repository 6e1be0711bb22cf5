package agent

import (
	"path/filepath"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"

	"sayso/backend/action"
	"sayso/backend/policy"
)

type gemini struct{}

var geminiTools = tools{
	{names: []string{"run_shell_command"}, op: action.OpShell, target: "command", dir: "dir_path directory", native: true},
	{names: []string{"read_file"}, op: action.OpRead, target: "file_path absolute_path"},
	{names: []string{"replace"}, op: action.OpEdit, target: "file_path", old: "old_string", new: "new_string"},
	{names: []string{"write_file"}, op: action.OpWrite, target: "file_path", new: "content"},
	{names: []string{"glob", "list_directory"}, op: action.OpList, target: "dir_path path", pattern: "pattern"},
	{
		names: []string{"grep_search", "search_file_content"}, op: action.OpSearch,
		target: "dir_path path", pattern: "pattern", include: "include_pattern include",
	},
	{names: []string{"google_web_search"}, op: action.OpFetch, pattern: "query"},
	{op: action.OpBookkeeping, names: []string{
		"invoke_agent", "complete_task", "activate_skill", "ask_user", "enter_plan_mode", "exit_plan_mode", "write_todos", "update_topic",
		"get_internal_docs", "list_mcp_resources", "list_background_processes", "read_background_output",
		"tracker_add_dependency", "tracker_create_task", "tracker_get_task", "tracker_list_tasks", "tracker_update_task", "tracker_visualize",
	}},
}

// Traits has no prompt: an ask ends a headless run without a word, and the payload does not tell such a run.
func (gemini) Traits() Traits {
	return Traits{HoldLimit: 24 * time.Hour, Rewrites: true, FreshShell: true, HidesInterrupts: true}
}

func (g gemini) Parse(payload []byte, _ Origin) (*Event, error) {
	members, err := parsePayload(payload)
	if err != nil {
		return nil, err
	}
	event := openEnvelope(Gemini, members, payload)
	switch name := members.text("hook_event_name"); name {
	case "BeforeTool":
		event.Type = ToolCall
	case "AfterTool":
		response := members.get("tool_response")
		event.Type, event.Output, event.Failed = ToolRan, response.Get("llmContent").Str, response.Get("error").IsObject()
	case "BeforeAgent":
		event.Type = Prompt
		if _, typed, found := strings.Cut(event.Prompt, "</hook_context>"); found && strings.HasPrefix(event.Prompt, "<hook_context>") {
			event.Prompt = strings.TrimSpace(typed)
		}
	case "AfterAgent":
		event.Type = TurnEnd
	case "SessionStart":
		event.Type = SessionStart
	case "SessionEnd":
		event.Type = SessionEnd
	case "Notification", "PreCompress":
	default:
		return nil, unknownEvent(name)
	}
	event.Call.StartDir = event.Call.Dir
	// The project's plans and memory lie beside its chats.
	if project, _, found := strings.Cut(filepath.ToSlash(event.Transcript), "/chats/"); found && strings.Contains(project, "/.gemini/tmp/") {
		event.Call.AgentDirs = []string{project}
	}
	input, server := members.get("tool_input").Raw, members.get("mcp_context")
	event, err = complete(g, event, input)
	if server.IsObject() {
		callMCP(&event.Call, server.Get("server_name").Str, server.Get("tool_name").Str, input)
	}
	return event, err
}

func (gemini) Describe(call *action.Call, raw string) error {
	input := split(raw)
	joined, isMCP := strings.CutPrefix(call.Tool, "mcp_")
	switch {
	case isMCP && describeJoinedMCP(call, joined, "_", nil, raw):
	case call.Tool == "web_fetch":
		call.Requests = fetchesIn(input.text("url") + " " + input.text("prompt"))
	case call.Tool == "read_many_files":
		for _, glob := range texts(input.get("include paths")) {
			request := action.Request{Op: action.OpSearch, Target: under(".", glob)}
			if strings.ContainsAny(glob, "*?[{") {
				start, rest := doublestar.SplitPattern(glob)
				request.Target, request.Include = start, []string{rest}
			}
			call.Requests = append(call.Requests, request)
		}
	default:
		return geminiTools.describe(call, input, raw)
	}
	return nil
}

// fetchesIn finds the URLs in a prompt as Gemini CLI does. With none, the prompt is a search.
func fetchesIn(prompt string) []action.Request {
	var requests []action.Request
	for word := range strings.FieldsSeq(prompt) {
		if strings.Contains(word, "://") {
			requests = append(requests, action.Request{Op: action.OpFetch, Target: word})
		}
	}
	if requests == nil {
		return []action.Request{{Op: action.OpFetch, Detail: strings.TrimSpace(prompt)}}
	}
	return requests
}

func (gemini) Reply(event *Event, answer Answer) Reply {
	switch {
	case !decides(event):
		return remark(event, answer)
	case answer.Decision >= policy.Ask:
		return printed(object("decision", `"deny"`, "reason", refusal(answer)))
	case answer.Command != "":
		return specific("BeforeTool", "tool_input", rewritten(event, "tool_input", answer))
	case answer.Decision == policy.Allow:
		return printed(object("decision", `"allow"`))
	default:
		return Reply{}
	}
}
