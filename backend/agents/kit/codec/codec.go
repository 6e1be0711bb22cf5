// Package codec is what an agent describes its own rule syntax with, in both
// directions. Neither ever widens a rule: what cannot be said is left out, with the reason.
package codec

import (
	"sayso/backend/policy"
	"sayso/backend/store"
	"sayso/backend/team"
)

// Codec translates between Sayso's rules and one agent's. A direction that the agent has no use for is nil.
type Codec struct {
	// Decode reads one of the agent's files, for import.
	Decode func(*Decoder) error
	// PersonalFiles, in the agent's folder, and ProjectFiles are globs that go from the weaker file to the stronger.
	PersonalFiles, ProjectFiles []string
	// Signs tell a file that the person names as one of this agent's.
	Signs []Sign
	// Ranked is set where a looser rule can beat a stricter one.
	Ranked bool

	// NewEncoder starts the agent's files in a project, for export.
	NewEncoder func(*Project) (Encoder, error)
	// Mirror spells a rule for the copy in the person's own settings, or returns "".
	Mirror func(rule *policy.Rule, home store.Home) string
}

// Sign is a mark by which a file is recognized.
type Sign struct {
	// Extension is empty for JSON. Key, where it is set, must be at the file's top.
	Extension, Key string
	// Weak signs count only where no other tool has a strong one.
	Weak bool
}

// Encoder collects what one agent's files will say.
type Encoder interface {
	// Add renders a rule, or says why the agent cannot express it.
	Add(rule *policy.Rule) error
	// Limits says where the agent falls short even of what was added.
	Limits() []string
	// Write hands the files to the project's Edit.
	Write() error
}

// Project is the worktree whose rules are exported.
type Project struct {
	Speller
	Rules []team.Rule
	// Edit plans a file from its present text, which is empty if it is missing. The name starts at the worktree.
	Edit func(name string, change func(path, text string) (string, error)) error
}
