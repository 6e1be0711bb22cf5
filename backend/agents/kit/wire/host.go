package wire

import (
	"bytes"
	"slices"

	"sayso/backend/agents/agent"
	"sayso/backend/internal/fsys"
)

// MaxSettings bounds an agent's file that the hook reads.
const MaxSettings = 1 << 20

// Host is the Adapter of an agent that also runs the hooks of another.
type Host interface {
	// Recognize returns the agent's ID and the files that install its own hook, if the payload is its own.
	// The environment would tell too, but a repository can set that.
	Recognize(members Fields, home string) (id string, hookFiles []string)
}

// StrictHost is a Host that takes empty output for a failure.
type StrictHost interface {
	Silence() agent.Reply
}

// CheckGuest returns a GuestError for a payload that a host sent to the hook of another agent, which has the ID own.
func CheckGuest(own string, members Fields, origin agent.Origin) error {
	for _, adapter := range origin.Adapters {
		host, isHost := adapter.(Host)
		if !isHost {
			continue
		}
		if id, hookFiles := host.Recognize(members, origin.Home); id != "" && id != own {
			guest := &agent.GuestError{Host: id, HasOwnHook: slices.ContainsFunc(hookFiles, namesHook)}
			if strict, isStrict := adapter.(StrictHost); isStrict {
				guest.Silence = strict.Silence()
			}
			return guest
		}
	}
	return nil
}

func namesHook(file string) bool {
	content, _ := fsys.ReadFile(file, MaxSettings)
	return bytes.Contains(content, []byte(agent.Program))
}
