package policy

import (
	"fmt"
	"strings"

	"sayso/backend/action"
)

// Fallback is what happens to an action that no rule covers. The stricter of two is their max.
type Fallback uint8

// The fallbacks, from the loosest to the strictest.
const (
	// FallbackPreset stands in the person's permissions for a kind that they have not changed.
	FallbackPreset Fallback = iota
	FallbackAllow
	// FallbackNoOpinion leaves the call to the agent's own rules and prompt.
	FallbackNoOpinion
	FallbackAsk
	FallbackDeny
)

// Fallbacks lists those that can be in force.
var Fallbacks = []Fallback{FallbackAllow, FallbackNoOpinion, FallbackAsk, FallbackDeny}

var fallbackNames = [...]string{"preset", "allow", "no-opinion", "ask", "deny"}

func (f Fallback) String() string { return fallbackNames[f] }

// MarshalText implements encoding.TextMarshaler.
func (f Fallback) MarshalText() ([]byte, error) { return []byte(f.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (f *Fallback) UnmarshalText(text []byte) error {
	word := strings.ToLower(strings.TrimSpace(string(text)))
	if word == "none" { // Stored files may say so for "no change to the preset".
		word = FallbackPreset.String()
	}
	for fallback, name := range fallbackNames {
		if word == name {
			*f = Fallback(fallback)
			return nil
		}
	}
	return fmt.Errorf("%q is no choice here: use no-opinion, allow, ask, deny or preset", text)
}

// Decision is the verdict that the fallback gives. One that was never set asks.
func (f Fallback) Decision() Decision {
	return [...]Decision{FallbackPreset: Ask, FallbackAllow: Allow, FallbackNoOpinion: NoOpinion, FallbackAsk: Ask, FallbackDeny: Deny}[f]
}

// Unmatched holds the fallback of each kind.
type Unmatched struct {
	Read  Fallback `json:"read,omitzero"`
	Write Fallback `json:"write,omitzero"`
	Edit  Fallback `json:"edit,omitzero"`
	Bash  Fallback `json:"bash,omitzero"`
	Fetch Fallback `json:"fetch,omitzero"`
	MCP   Fallback `json:"mcp,omitzero"`
	// Other is for the tools that Sayso does not understand.
	Other Fallback `json:"other,omitzero"`
}

// For returns the setting of one kind.
func (u *Unmatched) For(kind Kind) *Fallback {
	switch kind {
	case KindRead:
		return &u.Read
	case KindWrite:
		return &u.Write
	case KindEdit:
		return &u.Edit
	case KindBash:
		return &u.Bash
	case KindFetch:
		return &u.Fetch
	case KindMCP:
		return &u.MCP
	default:
		return &u.Other
	}
}

// of returns an action's fallback. One that is not understood also meets that of the kind other.
func (u *Unmatched) of(a *action.Action) Fallback {
	fallback := *u.For(KindOf(a))
	if a.NotUnderstood {
		return max(fallback, u.Other)
	}
	return fallback
}

// AskInsteadOfNoOpinion is for an agent that has no prompt of its own to fall back on.
func (u *Unmatched) AskInsteadOfNoOpinion() {
	for _, kind := range Kinds {
		if fallback := u.For(kind); *fallback == FallbackNoOpinion {
			*fallback = FallbackAsk
		}
	}
}
