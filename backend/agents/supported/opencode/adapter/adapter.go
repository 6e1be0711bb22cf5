// Package adapter speaks OpenCode's hook protocol. The hook links it.
package adapter

import (
	"path/filepath"
	"slices"
	"time"

	"sayso/backend/action"
	"sayso/backend/agents/agent"
	"sayso/backend/agents/kit/wire"
)

// ID names the agent in the hook's command and in a Call.
const ID = "opencode"

// Adapter speaks to Sayso's own plugin. That sends the two objects that
// OpenCode gave it, with the names of the MCP servers, from the session's folder.
type Adapter struct{}

func (Adapter) Traits() agent.Traits {
	return agent.Traits{HoldLimit: 24 * time.Hour, Rewrites: true}
}

func (a Adapter) Parse(payload []byte, origin agent.Origin) (*agent.Event, error) {
	members, err := wire.Parse(payload)
	if err != nil {
		return nil, err
	}
	input, output := wire.Split(members.Get("input").Raw), wire.Split(members.Get("output").Raw)
	event := &agent.Event{
		Type:    wire.EventInArgs(origin.Args),
		Call:    action.Call{Agent: ID, Session: input.Text("sessionID"), ID: input.Text("callID"), Tool: input.Text("tool")},
		Output:  output.Text("output"),
		Prompt:  members.Text("prompt"),
		Payload: payload,
	}
	if event.Call.Dir, err = origin.Getwd(); err != nil {
		return event, err
	}
	data := filepath.Join(origin.Home, ".local", "share", "opencode")
	event.Call.StartDir, event.Call.AgentDirs = event.Call.Dir, []string{filepath.Join(data, "plans"), filepath.Join(data, "tool-output")}
	args := slices.Concat(input, output).Get("args").Raw
	event, err = wire.Complete(a, event, args)
	if requests := event.Call.Requests; len(requests) > 0 && requests[0].Op == action.OpMCP {
		nameServer(&event.Call, members.Get("servers"), args)
	}
	return event, err
}

func (Adapter) Reply(_ *agent.Event, answer agent.Answer) agent.Reply {
	return wire.Printed(wire.Object(
		"decision", wire.Quote(answer.Decision.String()),
		"reason", wire.Quote(answer.Reason),
		"command", wire.Quote(answer.Command),
		"context", wire.Quote(answer.Context)))
}

// Announce implements agent.Announcer. The plugin shows the line for as long as the hook runs.
func (Adapter) Announce(_ *agent.Event, _ agent.Origin, text string) agent.Reply {
	return agent.Reply{Stderr: []byte(wire.Object("waiting", wire.Quote(text)) + "\n")}
}
