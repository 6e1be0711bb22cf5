package claude

import (
	"cmp"
	"path/filepath"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported/claude/adapter"
)

func newParser(file kit.Transcript, emit func(kit.PastCall)) (kit.LineParser, error) {
	// Memories and long tool results lie among the projects.
	ownDirs := []string{filepath.Join(file.Folder, "plans"), filepath.Join(file.Folder, "agent-memory"), filepath.Join(file.Folder, "projects")}
	startDir := ""
	return func(line []byte) bool {
		if startDir == "" {
			startDir = gjson.GetBytes(line, "cwd").Str
		}
		if !kit.Mentions(line, `"tool_use"`) {
			return kit.IsObject(line)
		}
		if !gjson.ValidBytes(line) {
			return false
		}
		record := gjson.ParseBytes(line)
		for _, block := range record.Get("message.content").Array() {
			if block.Get("type").Str == "tool_use" {
				call := action.Call{
					Agent: adapter.ID, Session: record.Get("sessionId").Str, ID: block.Get("id").Str, Tool: block.Get("name").Str,
					Dir: cmp.Or(record.Get("cwd").Str, startDir), StartDir: startDir, AgentDirs: ownDirs,
				}
				emit(kit.PastCall{Call: call, Input: block.Get("input").Raw, Time: record.Get("timestamp").Str})
			}
		}
		return true
	}, nil
}
