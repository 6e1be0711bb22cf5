package hook

import (
	"os"

	"sayso/backend/engine"
	"sayso/backend/inbox/ipc"
	"sayso/backend/internal/tmux"
)

// askOrigin says where the person finds the agent that asks.
func (in *invocation) askOrigin(j *engine.Judgement) ipc.Origin {
	return ipc.Origin{Worktree: j.Worktree(), Subagent: in.event.SubagentName, Pane: tmux.PaneOf(os.Getenv)}
}
