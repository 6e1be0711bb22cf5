// Package adapter speaks Antigravity's hook protocol. The hook links it.
package adapter

import (
	"cmp"
	"path/filepath"
	"time"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
	"sayso/backend/policy"
)

// ID names the agent in the hook's command and in a Call.
const ID = "antigravity"

// Adapter implements agent.Adapter.
type Adapter struct{}

// Traits has no prompt, since in its always-proceed mode even a forced ask runs, and the payload does not name the mode.
func (Adapter) Traits() agent.Traits {
	return agent.Traits{HoldLimit: time.Hour, HidesInterrupts: true}
}

func (a Adapter) Parse(payload []byte, origin agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	toolCall, folders := wire.Split(members.Get("toolCall").Raw), wire.Texts(members.Get("workspacePaths"))
	event := &agent.Event{
		Type: wire.EventInArgs(origin.Args),
		Call: action.Call{
			Agent:   ID,
			Session: members.Text("conversationId"),
			ID:      toolCall.Text("id"),
			Tool:    toolCall.Text("name"),
			// With no open folder there is no worktree, which is what starting in home means.
			StartDir:  cmp.Or(folders[0], origin.Home),
			AgentDirs: []string{filepath.Join(origin.Home, ".gemini", "antigravity-cli", "mcp")},
		},
		Background: members.Has("fullyIdle") && !members.Get("fullyIdle").Bool(),
		Prompt:     members.Text("lastUserInput"),
		Transcript: members.Text("transcriptPath"),
		Payload:    payload,
	}
	event.Call.Dir = cmp.Or(members.Text("cwd"), event.Call.StartDir)
	if artifacts := members.Text("artifactDirectoryPath"); artifacts != "" {
		event.Call.AgentDirs = append(event.Call.AgentDirs, artifacts)
	}
	// The event comes before each call of the model, and the first of those starts a turn.
	if event.Type == agent.Prompt && members.Get("invocationNum").Int() > 0 {
		event.Type = agent.Ignored
	}
	event, err = wire.Complete(a, event, toolCall.Get("args").Raw)
	wire.EnterWorkspace(&event.Call, folders)
	return event, err
}

// Reply always prints, since some versions take silence for a deny.
func (Adapter) Reply(event *agent.Event, answer agent.Answer) agent.Reply {
	switch {
	case wire.Decides(event):
		// Its "allow" means no opinion.
		decision := [...]string{policy.NoOpinion: "allow", policy.Allow: "auto_approve", policy.Ask: "deny", policy.Deny: "deny"}[answer.Decision]
		return wire.Printed(wire.Object("decision", wire.Quote(decision), "reason", wire.Quote(answer.Reason)))
	case event.Type == agent.TurnEnd && answer.Decision == policy.Deny:
		return wire.Printed(wire.Object("decision", `"continue"`, "reason", wire.Quote(answer.Reason)))
	case event.Type == agent.SessionStart && answer.Context != "":
		return wire.Printed(wire.Object("injectSteps", "["+wire.Object("ephemeralMessage", wire.Quote(answer.Context))+"]"))
	default:
		return wire.Printed(wire.Object())
	}
}
