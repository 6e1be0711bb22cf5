package undo

import (
	"slices"
	"time"

	"sayso/backend/protect/undo/snapshot"
)

// Session is what one agent has done in one worktree. The person's own changes there are a session with no agent.
type Session struct {
	// ID is unique, which the agent's own name for the session is not across worktrees.
	ID       string `json:"id"`
	Agent    string `json:"agent"`
	Name     string `json:"name"`
	Worktree string `json:"worktree"`
	Branch   string `json:"branch"`
	// Task is the start of the latest prompt.
	Task   string    `json:"task"`
	Active time.Time `json:"active"`
	Turns  []Turn    `json:"turns"`
}

// Turn is a turn with its calls that changed something. Calls that belong to none are in a turn with no ID.
type Turn struct {
	Snapshot
	Calls []Snapshot `json:"calls"`
}

// Sessions groups a list by session and turn, and keeps its order.
func Sessions(snapshots []Snapshot) []Session {
	sessions, turns := []Session{}, map[string]Snapshot{}
	for _, s := range snapshots {
		if s.Kind == snapshot.Turn {
			turns[s.ID] = s
		}
	}
	places := map[string]int{}
	for _, s := range snapshots {
		id := s.Agent + ":" + s.Session + ":" + s.Repository
		if _, known := places[id]; !known {
			places[id] = len(sessions)
			sessions = append(sessions, Session{ID: id, Agent: s.Agent, Name: s.Session, Worktree: s.Repository, Branch: s.Branch, Active: s.Time})
		}
		sessions[places[id]].add(s, turns)
	}
	return sessions
}

func (session *Session) add(s Snapshot, turns map[string]Snapshot) {
	turn := turns[s.Turn]
	if s.Kind == snapshot.Turn {
		turn = s
	}
	i := len(session.Turns) - 1
	if i < 0 || session.Turns[i].ID != turn.ID {
		if i = slices.IndexFunc(session.Turns, func(t Turn) bool { return t.ID == turn.ID }); i < 0 {
			i, session.Turns = len(session.Turns), append(session.Turns, Turn{Snapshot: turn, Calls: []Snapshot{}})
		}
	}
	if s.Kind != snapshot.Turn {
		session.Turns[i].Calls = append(session.Turns[i].Calls, s)
	}
	if session.Task == "" {
		session.Task = turn.Command
	}
}
