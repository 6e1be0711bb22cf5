package manage

import (
	"cmp"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/agents/adapters"
	"sayso/backend/history"
	"sayso/backend/policy"
)

// Call spells a trial as an agent in the manager's folder would.
func (m Manager) Call(trial Trial) *action.Call {
	return m.call(cmp.Or(trial.Kind, policy.KindBash), trial.Text, m.Dir)
}

var requestOfKind = map[policy.Kind]struct {
	op   action.Op
	tool string
}{
	policy.KindBash:  {action.OpShell, "Bash"},
	policy.KindRead:  {action.OpRead, "Read"},
	policy.KindWrite: {action.OpWrite, "Write"},
	policy.KindEdit:  {action.OpEdit, "Edit"},
	policy.KindFetch: {action.OpFetch, "WebFetch"},
	policy.KindMCP:   {op: action.OpMCP},
	policy.KindOther: {op: action.OpOther},
}

// call spells a request as an agent in dir would.
func (m Manager) call(kind policy.Kind, text, dir string) *action.Call {
	form := requestOfKind[kind]
	request := action.Request{Op: form.op, Target: text}
	if isFileKind(kind) {
		// Emptying a file is judged apart from writing to it.
		request.Target, request.New = m.Home.Expand(text), "text"
	}
	return &action.Call{Tool: cmp.Or(form.tool, text), Dir: dir, StartDir: dir, Requests: []action.Request{request}}
}

func isFileKind(kind policy.Kind) bool {
	return kind == policy.KindRead || kind == policy.KindWrite || kind == policy.KindEdit
}

// callOf rebuilds a call from what the history keeps of it.
func (m Manager) callOf(record *history.Record) *action.Call {
	dir := cmp.Or(record.Dir, record.Repository, m.Dir)
	call := m.call(record.Kind, record.Text, dir)
	if isFileKind(record.Kind) {
		// A patch names a file on each line.
		call.Requests = nil
		for file := range strings.SplitSeq(record.Text, "\n") {
			call.Requests = append(call.Requests, m.call(record.Kind, file, dir).Requests...)
		}
	}
	if record.Shell == action.OpPowerShell {
		call.Requests[0].Op = record.Shell
	}
	call.Tool, call.LeavesSandbox = record.Tool, policy.AskedToLeaveSandbox(record.Rules)
	return call
}

// toolCall reads a tool's name, which JSON input may follow, as the hook reads a call of that tool.
func toolCall(kind policy.Kind, text, dir string) (*action.Call, error) {
	name, input, _ := strings.Cut(strings.TrimSpace(text), " ")
	if input = cmp.Or(strings.TrimSpace(input), "{}"); !json.Valid([]byte(input)) {
		return nil, fmt.Errorf(`what follows a tool's name is its input, in JSON, as in %s {"name": "value"}`, name)
	}
	call := &action.Call{Tool: name, Dir: dir, StartDir: dir, Requests: []action.Request{{Op: action.OpOther, Target: name, Detail: input}}}
	switch {
	case strings.HasPrefix(name, mcpPrefix):
		call.Requests[0].Op = action.OpMCP
		return call, nil
	case kind == policy.KindMCP:
		return nil, fmt.Errorf("an MCP tool is named with its server, as in mcp__SERVER__%s", name)
	}
	for _, adapter := range adapters.All {
		described := &action.Call{Tool: name, Dir: dir, StartDir: dir}
		if err := adapter.Describe(described, input); err != nil {
			return nil, fmt.Errorf("%s is judged by what it touches, and %w: give its input as JSON after the name", name, err)
		}
		// Some agents take any unknown name with a separator for an MCP tool's.
		if slices.ContainsFunc(described.Requests, func(r action.Request) bool { return r.Op != action.OpOther && r.Op != action.OpMCP }) {
			return described, nil
		}
	}
	return call, nil
}

// isUnderstood reports whether the calls of a tool become commands, files or pages, and never one of the kind other.
func isUnderstood(tool string) bool {
	call, err := toolCall(policy.KindOther, tool, "")
	if err != nil {
		return !strings.Contains(tool, " ")
	}
	return !slices.ContainsFunc(call.Requests, func(r action.Request) bool { return r.Op == action.OpOther || r.Op == action.OpBookkeeping })
}

// Project returns a folder in which to try calls where none is named: the manager's if that lies in a
// project, else the repository in which an agent worked last, else one that stands for any project.
func (m Manager) Project() string {
	if m.engine(nil).Context(m.Dir).Workspace.Worktree() != "" {
		return m.Dir
	}
	const recent = 20
	page, _ := history.New(m.Home).Find(history.Query{Limit: recent}) // Without a history there is no last repository.
	for _, record := range page.Records {
		if _, err := os.Stat(filepath.Join(record.Repository, ".git")); err == nil && record.Repository != "" {
			return record.Repository
		}
	}
	return m.exampleProject()
}

// exampleProject does not exist, so that no real project colours the verdicts in it.
func (m Manager) exampleProject() string { return filepath.Join(string(m.Home), "an example project") }

// globIn lists the names below a folder that fit a pattern.
func globIn(dir, pattern string) []string {
	names, _ := fs.Glob(os.DirFS(dir), pattern) // Only a malformed pattern fails.
	return names
}
