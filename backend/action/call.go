// Package action is the vocabulary that the rest of Sayso shares: a Call is
// what an agent asked for, and an Action is one thing that the call will do.
package action

import "strings"

// Call is one tool call, in terms that belong to no agent.
type Call struct {
	Agent   string `json:"agent"`
	Session string `json:"session,omitempty"`
	ID      string `json:"id,omitempty"`
	// Tool is the agent's own name for the tool.
	Tool string `json:"tool"`
	// Dir is where the call starts.
	Dir string `json:"dir"`
	// StartDir is where the agent was started. Its worktree is a root.
	StartDir string `json:"start_dir"`
	// AgentDirs are the agent's own plan and memory folders, which are roots too.
	AgentDirs []string `json:"agent_dirs,omitempty"`
	// Requests has one entry, or one for each file of a patch.
	Requests []Request `json:"requests"`
	// Variables holds those of the agent's environment that say where the call lands,
	// with their credentials masked. Judging fills it, so that the daemon finds the same destinations.
	Variables map[string]string `json:"variables,omitempty"`
	// LeavesSandbox is set when the agent asks to run outside its own sandbox.
	LeavesSandbox bool `json:"leaves_sandbox,omitempty"`
}

// Op is the kind of a request.
type Op string

// The kinds of request, each with what its Target holds.
const (
	OpShell       Op = "shell"       // bash text
	OpPowerShell  Op = "powershell"  // PowerShell text
	OpRead        Op = "read"        // a file
	OpList        Op = "list"        // a folder whose names are listed
	OpSearch      Op = "search"      // a file or folder whose contents are searched
	OpWrite       Op = "write"       // a file that is created or wholly replaced
	OpEdit        Op = "edit"        // a file that is changed in part
	OpDelete      Op = "delete"      // a file
	OpFetch       Op = "fetch"       // a URL, or empty for a web search
	OpMCP         Op = "mcp"         // mcp__SERVER__TOOL
	OpBookkeeping Op = "bookkeeping" // the tool's name: plans, questions, to-do lists, subagents
	OpOther       Op = "other"       // the tool's name
	OpOpaque      Op = "opaque"      // code that Sayso cannot read
)

// IsShell reports whether the request is a command, in whichever shell's language.
func (o Op) IsShell() bool { return o == OpShell || o == OpPowerShell }

// Request is one operation of a call. A relative path starts at the call's Dir.
type Request struct {
	Op     Op     `json:"op"`
	Target string `json:"target"`
	// Old and New are the text that an edit replaces and the text that an edit or write puts there.
	Old string `json:"old,omitempty"`
	New string `json:"new,omitempty"`
	// Pattern is a search's regular expression, and Include the globs that narrow it.
	Pattern string   `json:"pattern,omitempty"`
	Include []string `json:"include,omitempty"`
	// Detail is further text for the person, such as an MCP tool's arguments.
	Detail string `json:"detail,omitempty"`
}

// Text is the call as a person reads it. The spans of actions index into it.
func (c *Call) Text() string {
	if len(c.Requests) == 0 {
		return c.Tool
	}
	targets := make([]string, len(c.Requests))
	for i, request := range c.Requests {
		targets[i] = request.Target
	}
	return strings.Join(targets, "\n")
}
