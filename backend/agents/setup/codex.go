package setup

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sayso/backend/agents/agent"
	"sayso/backend/store"
)

var codex = target{
	id: agent.Codex, name: "Codex", programs: []string{"codex"},
	folder: ".codex", variable: "CODEX_HOME", traces: []string{"."},
	parts: codexParts,
}

func codexParts(j *job) []part {
	if j.Managed {
		return []part{j.codexRequirements()}
	}
	hooks := j.codexHooks()
	return []part{j.shared(hooks), j.codexTrust(hooks)}
}

func (j *job) codexHooks() jsonFile {
	// Codex cuts the time-out of its last events down to this, and trusts the value that it used.
	const lastSeconds = 3
	within := func(seconds int) handler { return handler{Type: "command", Command: j.openCommand(), Timeout: seconds} }
	decide := handler{Type: "command", Command: j.closedCommand(), Timeout: j.holdSeconds(), StatusMessage: statusText}
	return jsonFile{path: j.path("hooks.json"), key: "hooks", subscriptions: []subscription{
		grouped("PreToolUse", "", decide),
		grouped("PermissionRequest", "", decide),
		grouped("PostToolUse", "", within(briefSeconds)),
		grouped("UserPromptSubmit", "", within(briefSeconds)),
		grouped("Stop", "", within(gateSeconds)),
		grouped("Interrupt", "", within(lastSeconds)),
		grouped("SessionEnd", "", within(lastSeconds)),
	}}
}

// The marks of what setup adds to the administrator's file.
const (
	blockStart = "# Sayso's hooks start here.\n"
	blockEnd   = "# Sayso's hooks end here.\n"
	hooksOn    = "hooks = true # Sayso\n"
)

type requirements struct {
	Features struct{ Hooks *bool }
	Hooks    struct{ PreToolUse []group }
}

// codexRequirements is the administrator's file, whose hooks need no trust.
func (j *job) codexRequirements() part {
	path := j.path("requirements.toml")
	return part{
		path: path,
		add: tomlEditor(path, func(text string, r requirements) (string, error) {
			if r.Features.Hooks != nil && !*r.Features.Hooks {
				return "", &store.FileError{Path: path, Err: errors.New("features.hooks is false")}
			}
			block, err := j.requirementsBlock()
			if !strings.Contains(text, withLineEnds(text, block)) {
				text = appendTOML(withoutBlock(text), block)
			}
			if r.Features.Hooks != nil {
				return text, err
			}
			if features, found := findTable(text, "features"); found {
				return text[:features.body] + withLineEnds(text, hooksOn) + text[features.body:], err
			}
			return appendTOML(text, "[features]\n"+hooksOn), err
		}),
		strip: tomlEditor(path, func(text string, _ requirements) (string, error) {
			if features, found := findTable(text, "features"); found && text[features.body:features.end] == withLineEnds(text, hooksOn) {
				text = cutTOML(text, features.start, features.end)
			}
			return withoutBlock(strings.Replace(text, withLineEnds(text, hooksOn), "", 1)), nil
		}),
		command: func(content []byte) ([]string, error) {
			var r requirements
			_, err := decodeTOML(path, content, &r)
			for _, g := range r.Hooks.PreToolUse {
				if len(g.Hooks) > 0 && hookWords(g.Hooks[0].Command) != nil {
					return hookWords(g.Hooks[0].Command), nil
				}
			}
			return nil, err
		},
	}
}

func (j *job) requirementsBlock() (string, error) {
	events := map[string][]any{}
	for _, s := range j.codexHooks().subscriptions {
		events[s.event] = []any{s.entry}
	}
	tables, err := toml.Marshal(map[string]any{"hooks": events})
	// The file may have a [hooks] header of its own.
	return blockStart + strings.TrimPrefix(string(tables), "[hooks]\n") + blockEnd, err
}

func withoutBlock(text string) string {
	last := withLineEnds(text, blockEnd)
	start, end := strings.Index(text, withLineEnds(text, blockStart)), strings.Index(text, last)
	if start < 0 || end < start {
		return text
	}
	return cutTOML(text, start, end+len(last))
}
