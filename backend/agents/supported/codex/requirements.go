package codex

import (
	"errors"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"sayso/backend/agents/kit/install"
	"sayso/backend/agents/kit/settings"
	"sayso/backend/store"
	"sayso/backend/store/tomledit"
)

// The marks of what setup adds to the administrator's file.
const (
	blockStart = "# Sayso's hooks start here.\n"
	blockEnd   = "# Sayso's hooks end here.\n"
	hooksOn    = "hooks = true # Sayso\n"
)

type requirements struct {
	Features struct{ Hooks *bool }
	Hooks    struct{ PreToolUse []install.Group }
}

// requirementsPart is the administrator's file, whose hooks need no trust.
func requirementsPart(j *install.Job) install.Part {
	path := j.Path("requirements.toml")
	return install.Part{
		Path: path,
		Add: install.TOMLEditor(path, func(text string, r requirements) (string, error) {
			if r.Features.Hooks != nil && !*r.Features.Hooks {
				return "", &store.FileError{Path: path, Err: errors.New("features.hooks is false")}
			}
			block, err := requirementsBlock(j)
			if !strings.Contains(text, tomledit.WithLineEnds(text, block)) {
				text = tomledit.Append(withoutBlock(text), block)
			}
			if r.Features.Hooks != nil {
				return text, err
			}
			if features, found := tomledit.FindTable(text, "features"); found {
				return text[:features.Body] + tomledit.WithLineEnds(text, hooksOn) + text[features.Body:], err
			}
			return tomledit.Append(text, "[features]\n"+hooksOn), err
		}),
		Strip: install.TOMLEditor(path, func(text string, _ requirements) (string, error) {
			if features, found := tomledit.FindTable(text, "features"); found && text[features.Body:features.End] == tomledit.WithLineEnds(text, hooksOn) {
				text = tomledit.Cut(text, features.Start, features.End)
			}
			return withoutBlock(strings.Replace(text, tomledit.WithLineEnds(text, hooksOn), "", 1)), nil
		}),
		Command: func(content []byte) ([]string, error) {
			var r requirements
			_, err := settings.DecodeTOML(path, content, &r)
			for _, g := range r.Hooks.PreToolUse {
				if len(g.Hooks) > 0 && install.HookWords(g.Hooks[0].Command) != nil {
					return install.HookWords(g.Hooks[0].Command), nil
				}
			}
			return nil, err
		},
	}
}

func requirementsBlock(j *install.Job) (string, error) {
	events := map[string][]any{}
	for _, s := range hooksFile(j).Subscriptions {
		events[s.Event] = []any{s.Entry}
	}
	tables, err := toml.Marshal(map[string]any{"hooks": events})
	// The file may have a [hooks] header of its own.
	return blockStart + strings.TrimPrefix(string(tables), "[hooks]\n") + blockEnd, err
}

func withoutBlock(text string) string {
	last := tomledit.WithLineEnds(text, blockEnd)
	start, end := strings.Index(text, tomledit.WithLineEnds(text, blockStart)), strings.Index(text, last)
	if start < 0 || end < start {
		return text
	}
	return tomledit.Cut(text, start, end+len(last))
}
