package agent

import (
	"path/filepath"
	"slices"
	"time"

	"sayso/backend/action"
)

// opencode speaks to Sayso's own plugin. That sends the two objects that
// OpenCode gave it, with the names of the MCP servers, from the session's folder.
type opencode struct{}

var opencodeTools = tools{
	{names: []string{"bash"}, op: action.OpShell, target: "command", dir: "workdir", native: true},
	{names: []string{"read", "lsp"}, op: action.OpRead, target: "filePath"},
	{names: []string{"edit", "multiedit"}, op: action.OpEdit, target: "filePath", old: "oldString", new: "newString", edits: "edits"},
	{names: []string{"write"}, op: action.OpWrite, target: "filePath", new: "content"},
	{names: []string{"glob", "list"}, op: action.OpList, target: "path", pattern: "pattern"},
	{names: []string{"grep"}, op: action.OpSearch, target: "path", pattern: "pattern", include: "include"},
	{names: []string{"webfetch"}, op: action.OpFetch, target: "url"},
	{names: []string{"websearch", "codesearch"}, op: action.OpFetch, pattern: "query"},
	{names: []string{"task", "skill", "question", "todowrite", "todoread", "plan_enter", "plan_exit", "invalid"}, op: action.OpBookkeeping},
}

func (opencode) Traits() Traits { return Traits{HoldLimit: 24 * time.Hour, Rewrites: true} }

func (o opencode) Parse(payload []byte, origin Origin) (*Event, error) {
	members, err := parsePayload(payload)
	if err != nil {
		return nil, err
	}
	input, output := split(members.get("input").Raw), split(members.get("output").Raw)
	event := &Event{
		Type:    eventInArgs(origin.Args),
		Call:    action.Call{Agent: OpenCode, Session: input.text("sessionID"), ID: input.text("callID"), Tool: input.text("tool")},
		Output:  output.text("output"),
		Prompt:  members.text("prompt"),
		Payload: payload,
	}
	if event.Call.Dir, err = origin.Getwd(); err != nil {
		return event, err
	}
	data := filepath.Join(origin.Home, ".local", "share", "opencode")
	event.Call.StartDir, event.Call.AgentDirs = event.Call.Dir, []string{filepath.Join(data, "plans"), filepath.Join(data, "tool-output")}
	args := slices.Concat(input, output).get("args").Raw
	event, err = complete(o, event, args)
	if requests := event.Call.Requests; len(requests) > 0 && requests[0].Op == action.OpMCP {
		describeJoinedMCP(&event.Call, event.Call.Tool, "_", texts(members.get("servers")), args)
	}
	return event, err
}

func (opencode) Describe(call *action.Call, raw string) error {
	input := split(raw)
	switch {
	case call.Tool == "apply_patch" || call.Tool == "patch":
		return describePatch(call, input.text("patchText"))
	case opencodeTools.find(call.Tool) == nil && describeJoinedMCP(call, call.Tool, "_", nil, raw):
		return nil
	default:
		return opencodeTools.describe(call, input, raw)
	}
}

func (opencode) Reply(_ *Event, answer Answer) Reply {
	return printed(object(
		"decision", quote(answer.Decision.String()),
		"reason", quote(answer.Reason),
		"command", quote(answer.Command),
		"context", quote(answer.Context)))
}
