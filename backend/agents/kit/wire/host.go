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

// CheckGuest returns a GuestError for a payload that one of the hosts sent.
func CheckGuest(members Fields, origin agent.Origin) error {
	for _, adapter := range origin.Adapters {
		host, isHost := adapter.(Host)
		if !isHost {
			continue
		}
		if id, hookFiles := host.Recognize(members, origin.Home); id != "" {
			return &agent.GuestError{Host: id, HasOwnHook: slices.ContainsFunc(hookFiles, namesHook)}
		}
	}
	return nil
}

func namesHook(file string) bool {
	content, _ := fsys.ReadFile(file, MaxSettings)
	return bytes.Contains(content, []byte(agent.Program))
}
