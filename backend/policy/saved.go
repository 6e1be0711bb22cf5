package policy

import (
	"time"

	"sayso/backend/action"
)

// ScopeName names a scope. Names of the same width bound each other across kinds.
type ScopeName string

// The scopes, from the narrowest to the widest.
const (
	ScopeExact ScopeName = "exact" // this very call

	ScopeTarget ScopeName = "target" // this command, file or URL in any call
	ScopeBranch ScopeName = "branch" // pushes of this branch to this destination

	ScopeCommand     ScopeName = "command"
	ScopeFolder      ScopeName = "folder"
	ScopeHost        ScopeName = "host"
	ScopeTool        ScopeName = "tool"
	ScopeDestination ScopeName = "destination"

	ScopeProgram ScopeName = "program"
	ScopeServer  ScopeName = "server"
	ScopeRemote  ScopeName = "remote"

	ScopeAny ScopeName = "any"
)

// Scope is a set of requests. A saved action covers a need that lists its scope.
type Scope struct {
	Name ScopeName `json:"name"`
	Key  string    `json:"key"`
	// Label says what the scope covers, as in "pushes to main on origin".
	Label string `json:"label"`
}

// Lifetime is how long an answer holds.
type Lifetime string

// The lifetimes.
const (
	Once    Lifetime = "once"
	Session Lifetime = "session"
	Timed   Lifetime = "time"
	Forever Lifetime = "forever"
)

// Need is one part of a call that waits for an answer.
type Need struct {
	Kind Kind        `json:"kind"`
	Span action.Span `json:"span"`
	// What says what the part does, and Reason why that asks.
	What   string `json:"what"`
	Reason string `json:"reason"`
	// Repository is where the part lands, and so where an answer is saved.
	Repository string `json:"repository,omitempty"`
	// Rules are the ids of the rules that ask. With none, no rule covers the part.
	Rules      []string `json:"rules,omitempty"`
	PersonOnly bool     `json:"person_only,omitempty"`
	// Scopes hold the part, from the narrowest to the widest, whether or not Limits permit them.
	Scopes []Scope `json:"scopes"`
	// General is the scope that groups asks, and Start the one that is offered first.
	General ScopeName `json:"general"`
	Start   ScopeName `json:"start"`
	// Limits are the tightest of the asking rules and the preset.
	Limits Limits `json:"limits,omitzero"`
	// Suggested is the allow rule that would cover the general form, where no rule asks.
	Suggested *Rule `json:"suggested,omitempty"`

	former formerNeed
}

// Saved is an answer that was kept. One with the decision Ask took the place of a
// saved deny, and one with the lifetime Once lets a refused call through.
type Saved struct {
	ID       string   `json:"id"`
	Decision Decision `json:"decision"`
	Kind     Kind     `json:"kind"`
	Scope    Scope    `json:"scope"`
	// Scopes are those of the need that was answered, to which an edit can move Scope.
	Scopes []Scope `json:"scopes,omitempty"`
	// Rules are the ids of the rules that asked.
	Rules []string `json:"rules,omitempty"`
	// Repository is empty for an action that holds everywhere.
	Repository string    `json:"repository,omitempty"`
	Lifetime   Lifetime  `json:"lifetime"`
	Session    string    `json:"session,omitempty"`
	Created    time.Time `json:"created"`
	Expires    time.Time `json:"expires,omitzero"`
	// Reason holds a deny's words for the agent.
	Reason string `json:"reason,omitempty"`
}

// Grants is an organization's bound on saved allows. The zero value permits none.
type Grants struct {
	Allow           bool        `json:"allow"`
	Kinds           []Kind      `json:"kinds"`
	MaxMinutes      int         `json:"max_minutes"`
	AllowPersistent bool        `json:"allow_persistent"`
	Lifetimes       []Lifetime  `json:"lifetimes"`
	Scopes          []ScopeName `json:"scopes"`
}

// Asker is where a need comes from.
type Asker struct {
	Repository string
	Session    string
}

// Offer is what an approval of some needs may save.
type Offer struct {
	// Scopes are the permitted choices, from the narrowest. The keys are empty where the needs differ.
	Scopes []Scope   `json:"scopes"`
	Start  ScopeName `json:"start"`
	// Lifetimes are the permitted lifetimes. Once is always among them.
	Lifetimes []Lifetime `json:"lifetimes"`
	// MaxMinutes caps a timed approval, where it is not zero.
	MaxMinutes int `json:"max_minutes,omitempty"`
	// Withheld says why choices are absent.
	Withheld []string `json:"withheld,omitempty"`
	// CanSaveDeny is false where not even a deny can be kept.
	CanSaveDeny bool `json:"can_save_deny"`
	// Deny is what a saved deny covers where no scope is picked. No limit bounds it.
	Deny Scope `json:"deny"`
}

// Choice is an answer that is to be kept.
type Choice struct {
	Decision Decision
	// Scope is empty for the offer's starting scope.
	Scope      ScopeName
	Lifetime   Lifetime
	Duration   time.Duration
	Everywhere bool
	Reason     string
}
