// Code generated from the descriptors by go generate ./backend/agents/supported. DO NOT EDIT.

package adapters

import (
	"sayso/backend/agents/agent"
	antigravity "sayso/backend/agents/supported/antigravity/adapter"
	claude "sayso/backend/agents/supported/claude/adapter"
	codex "sayso/backend/agents/supported/codex/adapter"
	copilot "sayso/backend/agents/supported/copilot/adapter"
	cursor "sayso/backend/agents/supported/cursor/adapter"
	gemini "sayso/backend/agents/supported/gemini/adapter"
	opencode "sayso/backend/agents/supported/opencode/adapter"
	vscode "sayso/backend/agents/supported/vscode/adapter"
)

// All lists every agent's adapter.
var All = []agent.Adapter{
	claude.Adapter{},
	codex.Adapter{},
	gemini.Adapter{},
	opencode.Adapter{},
	copilot.Adapter{},
	antigravity.Adapter{},
	cursor.Adapter{},
	vscode.Adapter{},
}

// Find returns the adapter of the agent with that ID or program, or nil.
func Find(name string) agent.Adapter {
	switch name {
	case "claude":
		return claude.Adapter{}
	case "codex":
		return codex.Adapter{}
	case "gemini":
		return gemini.Adapter{}
	case "opencode":
		return opencode.Adapter{}
	case "copilot":
		return copilot.Adapter{}
	case "antigravity", "agy":
		return antigravity.Adapter{}
	case "cursor", "cursor-agent":
		return cursor.Adapter{}
	case "vscode", "code":
		return vscode.Adapter{}
	default:
		return nil
	}
}
