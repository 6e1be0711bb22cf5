package agent

import (
	"bytes"
	"path/filepath"
	"slices"

	"sayso/backend/internal/fsys"
)

// Program is the name of the hook's file.
const Program = "sayso-hook"

// GuestError says that another agent ran the hook that was installed for Claude Code.
type GuestError struct {
	// Host is that agent.
	Host      string
	hookFiles []string
}

func (g *GuestError) Error() string { return "the payload comes from " + g.Host }

// HasOwnHook reports whether the host brings the same call to a hook of its own.
func (g *GuestError) HasOwnHook() bool {
	return slices.ContainsFunc(g.hookFiles, func(file string) bool {
		content, _ := fsys.ReadFile(file, maxSettings)
		return bytes.Contains(content, []byte(Program))
	})
}

const maxSettings = 1 << 20

// guestOf tells a host by its payload. The environment would tell too, but a repository can set that.
func guestOf(members fields, home string) *GuestError {
	switch {
	case members.has("cursor_version"):
		return &GuestError{Cursor, []string{filepath.Join(home, ".cursor", "hooks.json"), filepath.Join(SystemDir(Cursor), "hooks.json")}}
	case members.has("timestamp") && !members.has("tool_use_id") && !members.has("transcript_path"):
		return &GuestError{Copilot, []string{filepath.Join(home, ".copilot", "hooks", "sayso.json"), filepath.Join(SystemDir(Copilot), "policy.d", "sayso.json")}}
	default:
		return nil
	}
}
