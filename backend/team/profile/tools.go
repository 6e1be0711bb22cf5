package profile

import (
	"fmt"
	"slices"
	"strings"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported"
	claude "sayso/backend/agents/supported/claude/adapter"
	"sayso/backend/engine"
)

// commonTools are the engine's tools, each with what an agent calls it.
var commonTools = []struct {
	tool  string
	names func(*kit.ToolNames) []string
}{
	{engine.ToolBash, func(n *kit.ToolNames) []string { return n.Bash }},
	{engine.ToolRead, func(n *kit.ToolNames) []string { return n.Read }},
	{engine.ToolGlob, func(n *kit.ToolNames) []string { return n.Glob }},
	{engine.ToolGrep, func(n *kit.ToolNames) []string { return n.Grep }},
	{engine.ToolEdit, func(n *kit.ToolNames) []string { return n.Edit }},
	{engine.ToolWrite, func(n *kit.ToolNames) []string { return n.Write }},
	{engine.ToolWebFetch, func(n *kit.ToolNames) []string { return n.WebFetch }},
	{engine.ToolWebSearch, func(n *kit.ToolNames) []string { return n.WebSearch }},
}

// bookkeepingJobs each have a tool in most agents. A call does not tell its job, so each name brings in the others.
var bookkeepingJobs = []func(*kit.ToolNames) []string{
	func(n *kit.ToolNames) []string { return n.Subagent },
	func(n *kit.ToolNames) []string { return n.Todo },
	func(n *kit.ToolNames) []string { return n.Question },
}

// toolsCalled returns the tools that any agent means by a name.
func toolsCalled(name string) []string {
	for _, job := range bookkeepingJobs {
		if names := inEveryAgent(job); slices.Contains(names, name) {
			return names
		}
	}
	var tools []string
	for _, common := range commonTools {
		if slices.Contains(inEveryAgent(common.names), name) {
			tools = append(tools, common.tool)
		}
	}
	return tools
}

func inEveryAgent(namesOf func(*kit.ToolNames) []string) []string {
	var all []string
	for _, d := range supported.All {
		for _, name := range namesOf(&d.ToolNames) {
			if !slices.Contains(all, name) {
				all = append(all, name)
			}
		}
	}
	return all
}

// parseTool turns an entry of allowed_tools into the engine's terms.
func parseTool(entry string) ([]string, error) {
	name, argument, narrowed := strings.Cut(entry, "(")
	tools := toolsCalled(strings.ToLower(name))
	command, closed := strings.CutSuffix(argument, ")")
	switch {
	case narrowed && closed && slices.Contains(tools, engine.ToolBash):
		command = claude.CommandPattern(command)
		if prefix, found := strings.CutSuffix(command, " *"); found {
			return []string{engine.BashTool(prefix), engine.BashTool(command)}, nil
		}
		return []string{engine.BashTool(command)}, nil
	case narrowed:
		return nil, fmt.Errorf("%q: only Bash can be narrowed, as in Bash(git diff *). Use permission_denies for paths and hosts", entry)
	case strings.ContainsAny(entry, " \t"):
		return nil, fmt.Errorf("%q is no tool: put commas between the names", entry)
	case tools != nil:
		return tools, nil
	case strings.HasPrefix(entry, "mcp__") && strings.Count(entry, "__") == 1 && !strings.HasSuffix(entry, "*"):
		return []string{entry + "__*"}, nil
	default:
		return []string{entry}, nil
	}
}
