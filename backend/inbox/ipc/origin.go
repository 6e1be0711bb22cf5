package ipc

import "sayso/backend/internal/tmux"

// Origin tells an ask from those of the other agents in its repository.
type Origin struct {
	// Worktree is the one whose branch the ask names.
	Worktree string    `json:"worktree,omitempty"`
	Subagent string    `json:"subagent,omitempty"`
	Pane     tmux.Pane `json:"pane,omitzero"`
}
