package transcript

import (
	"cmp"
	"path/filepath"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
)

func claudeParser(file File, emit func(Entry)) (parser, error) {
	// Memories and long tool results lie among the projects.
	ownDirs := []string{filepath.Join(file.config, "plans"), filepath.Join(file.config, "agent-memory"), filepath.Join(file.config, "projects")}
	startDir := ""
	return func(line []byte) bool {
		if startDir == "" {
			startDir = gjson.GetBytes(line, "cwd").Str
		}
		if !mentions(line, `"tool_use"`) {
			return isObject(line)
		}
		if !gjson.ValidBytes(line) {
			return false
		}
		record := gjson.ParseBytes(line)
		for _, block := range record.Get("message.content").Array() {
			if block.Get("type").Str == "tool_use" {
				call := action.Call{
					Agent: file.Agent, Session: record.Get("sessionId").Str, ID: block.Get("id").Str, Tool: block.Get("name").Str,
					Dir: cmp.Or(record.Get("cwd").Str, startDir), StartDir: startDir, AgentDirs: ownDirs,
				}
				emit(Entry{call, block.Get("input").Raw, record.Get("timestamp").Str})
			}
		}
		return true
	}, nil
}
