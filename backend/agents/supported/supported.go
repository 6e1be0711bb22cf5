// Package supported lists the agents that Sayso supports. Each has a folder here,
// with its descriptor. docs/agents.md says how to add one.
package supported

import (
	"fmt"
	"slices"
	"strings"

	"sayso/backend/agents/kit"
	"sayso/backend/agents/supported/antigravity"
	"sayso/backend/agents/supported/claude"
	"sayso/backend/agents/supported/codex"
	"sayso/backend/agents/supported/copilot"
	"sayso/backend/agents/supported/cursor"
	"sayso/backend/agents/supported/gemini"
	"sayso/backend/agents/supported/opencode"
	"sayso/backend/agents/supported/vscode"
)

//go:generate go test -run TestGeneratedTables -update
//go:generate go test -run TestPayloads -update

// All lists the agents, in the order in which people see them.
var All = []*kit.Descriptor{
	&claude.Descriptor,
	&codex.Descriptor,
	&gemini.Descriptor,
	&opencode.Descriptor,
	&copilot.Descriptor,
	&antigravity.Descriptor,
	&cursor.Descriptor,
	&vscode.Descriptor,
}

// ByID returns the agent of that ID, or nil.
func ByID(id string) *kit.Descriptor {
	if at := slices.IndexFunc(All, func(d *kit.Descriptor) bool { return d.ID == id }); at >= 0 {
		return All[at]
	}
	return nil
}

// Find returns the agent that a person means by its ID, its name or the name of its program.
func Find(name string) (*kit.Descriptor, error) {
	word := strings.ToLower(strings.TrimSpace(name))
	for _, d := range All {
		if word == d.ID || strings.EqualFold(strings.ReplaceAll(word, "-", " "), d.Name) || slices.Contains(d.Programs, word) {
			return d, nil
		}
	}
	return nil, fmt.Errorf("%q is no agent: use one of %s", name, strings.Join(IDs(All), ", "))
}

// With returns the agents that have something.
func With(has func(*kit.Descriptor) bool) []*kit.Descriptor {
	return slices.DeleteFunc(slices.Clone(All), func(d *kit.Descriptor) bool { return !has(d) })
}

// IDs returns the IDs of some agents.
func IDs(agents []*kit.Descriptor) []string {
	var ids []string
	for _, d := range agents {
		ids = append(ids, d.ID)
	}
	return ids
}

// Names returns the names of some agents.
func Names(agents []*kit.Descriptor) []string {
	var names []string
	for _, d := range agents {
		names = append(names, d.Name)
	}
	return names
}
