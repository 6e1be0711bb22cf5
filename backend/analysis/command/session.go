package command

import (
	"fmt"

	"sayso/backend/analysis/word"
	"sayso/backend/analysis/workspace"
)

// The limits on one call. Work is counted in steps, so that load never changes a verdict.
const (
	MaxText    = 4 << 20
	MaxNesting = 256
	MaxSteps   = 2_000_000
	// MaxWords bounds what one word expands to, by braces or a glob.
	MaxWords = 16_384
	// MaxScriptSteps is how far one script on disk is followed.
	MaxScriptSteps = 100_000
)

// A command that is longer than longText is normally one here-document. If it is a
// hundred thousand commands instead, their actions would take seconds and much memory.
const (
	longText         = 3 << 19
	maxLongTextSteps = 300_000
)

// After so many steps in a call or a script, shells give up some detail to get to its end. What they give up becomes unknown.
const (
	costlySteps     = 10_000
	veryCostlySteps = 30_000
)

// Session is what all the commands of one call share: the machine, and the work that is left to spend.
type Session struct {
	Workspace *workspace.Workspace
	// User is the name of the person's account.
	User     string
	StandIns word.StandIns

	// callLimit is the allowance of steps of the whole call, and stepLimit the one that holds now.
	steps, stepLimit, callLimit int
	// scriptStart is the count of steps at which the outermost script began, if the call is in one.
	scriptStart int
	depth       int
}

// NewSession returns the session of one call.
func NewSession(w *workspace.Workspace, user string) *Session {
	return &Session{Workspace: w, User: user, stepLimit: MaxSteps, callLimit: MaxSteps}
}

// Start returns the first process of the call.
func (s *Session) Start(dir string) Process { return Process{Session: s, Dir: word.Of(dir)} }

// Spend counts steps, and reports whether any are left.
func (s *Session) Spend(steps int) bool {
	s.steps += steps
	return s.steps <= s.stepLimit
}

// InCall calls follow for the call's own text. It returns the limit of steps, and whether that was enough.
func (s *Session) InCall(text string, follow func()) (limit int, finished bool) {
	if len(text) > longText {
		s.stepLimit, s.callLimit = maxLongTextSteps, maxLongTextSteps
	}
	follow()
	return s.callLimit, s.Spend(0)
}

// IsCostly reports whether the script that is being followed, or else the call, has taken many steps.
func (s *Session) IsCostly() bool { return s.steps-s.scriptStart > costlySteps }

// IsVeryCostly reports whether it has gone on to take many more.
func (s *Session) IsVeryCostly() bool { return s.steps-s.scriptStart > veryCostlySteps }

// InScript calls follow with the smaller allowance of steps that a script gets, and reports whether that was enough.
func (s *Session) InScript(follow func()) (finished bool) {
	limit, start := s.stepLimit, s.scriptStart
	if limit == s.callLimit {
		s.scriptStart = s.steps
	}
	s.stepLimit = min(limit, s.steps+MaxScriptSteps)
	defer func() { s.stepLimit, s.scriptStart = limit, start }()
	follow()
	return s.Spend(0)
}

// Nest calls follow one level deeper. Past the limit it tells the host instead, and returns false.
func (s *Session) Nest(host Host, scope Scope, follow func()) bool {
	if s.depth >= MaxNesting {
		host.Exceeded(scope, TooDeep())
		return false
	}
	s.depth++
	defer func() { s.depth-- }()
	follow()
	return true
}

// Contain calls follow, and reports whether it ran to its end. A fault in it is told to the
// host, and so asks. It stays with its own command, so that the denies of the others stand.
func Contain(host Host, scope Scope, follow func()) (ended bool) {
	defer func() {
		if cause := recover(); cause != nil {
			host.Exceeded(Scope{Span: scope.Span}, fmt.Sprintf("a fault in Sayso kept a part of it from being judged (%v)", cause))
		}
	}()
	follow()
	return true
}

// TooDeep says that a call has passed MaxNesting.
func TooDeep() string { return fmt.Sprintf("it nests deeper than the limit of %d levels", MaxNesting) }
