package gemini

import (
	"errors"
	"path/filepath"
	"strings"

	"github.com/tidwall/gjson"

	"sayso/backend/action"
	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported/gemini/adapter"
	"sayso/backend/store"
)

// isChat also accepts the single JSON value that older versions wrote.
func isChat(path string) bool {
	_, inProject, _ := strings.Cut(path, "/")
	return strings.HasPrefix(inProject, "chats/") && (kit.IsLines(path) || strings.HasSuffix(path, ".json"))
}

// newParser emits a call each time that Gemini CLI rewrote its message.
func newParser(file kit.Transcript, emit func(kit.PastCall)) (kit.LineParser, error) {
	projects := filepath.ToSlash(filepath.Join(file.Folder, "tmp"))
	below, _ := action.Below(projects, filepath.ToSlash(file.Path))
	name, _, _ := strings.Cut(below, "/")
	root, err := store.ReadText(filepath.Join(projects, name, ".project_root"))
	if err != nil {
		return nil, errors.New("it does not say which folder it is about: start Gemini CLI in that project once, which records it")
	}
	dir := strings.TrimSpace(string(root))
	session := action.Call{Agent: adapter.ID, Dir: dir, StartDir: dir, AgentDirs: []string{projects + "/" + name}}
	return func(line []byte) bool {
		if session.Session == "" {
			session.Session = gjson.GetBytes(line, "sessionId").Str
		}
		if !kit.Mentions(line, `"toolCalls"`) {
			return kit.IsObject(line)
		}
		if !gjson.ValidBytes(line) {
			return false
		}
		record := gjson.ParseBytes(line)
		for _, message := range append(append(record.Get("messages").Array(), record.Get("$set.messages").Array()...), record) {
			for _, made := range message.Get("toolCalls").Array() {
				call := session
				call.ID, call.Tool = made.Get("id").Str, made.Get("name").Str
				// A message may be written with and without indentation.
				emit(kit.PastCall{Call: call, Input: made.Get("args|@ugly").Raw, Time: made.Get("timestamp").Str})
			}
		}
		return true
	}, nil
}
