package hook

import (
	"cmp"
	"slices"
	"strings"

	"sayso/backend/action"
	"sayso/backend/analysis/workspace"
	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/policy"
	"sayso/backend/protect/undo/keep"
	"sayso/backend/protect/undo/snapshot"
	"sayso/backend/store"
	"sayso/backend/text/display"
	"sayso/backend/text/mask"
)

func (in *invocation) keeper(w *workspace.Workspace, config store.UndoConfig) *keep.Keeper {
	call := &in.event.Call
	return &keep.Keeper{
		Store: snapshot.Open(in.env.Home, config), Workspace: w, Call: call,
		Key: func() string { return spool.CallKey(call) }, Detach: workerStarter(in.env.Home),
	}
}

// keepFiles keeps what a call could destroy, and asks the person about one whose files cannot be kept.
func (in *invocation) keepFiles(result outcome) outcome {
	j := result.judgement
	kept, err := in.keep(result, func(a *action.Action) bool {
		return j.Policy.Mode == policy.ModeYolo || result.by == policy.ByPerson && (a == nil || asked(j, a))
	})
	if err != nil {
		j.Fail(err)
		if result = in.hold(j); result.Decision == policy.Deny || result.Decision == policy.Ask && !in.traits.HasPrompt {
			return result
		}
		kept, _ = in.keep(result, func(*action.Action) bool { return true })
	} else if result.Decision == policy.Ask && kept.Missed != "" {
		result.Reason += " " + kept.Missed
	}
	result.undo = kept.ID
	return result
}

// asked reports whether an action, or the command that owns it, was among what the person answered.
func asked(j *engine.Judgement, a *action.Action) bool {
	return slices.ContainsFunc(j.Findings, func(f policy.Finding) bool {
		return f.Decision == policy.Ask && f.Action != nil && (f.Action == a || f.Action == a.Owner)
	})
}

func (in *invocation) keep(result outcome, accepted func(*action.Action) bool) (keep.Outcome, error) {
	j := result.judgement
	return in.keeper(j.Workspace, j.Config.Undo).Before(keep.Request{
		Text: func() string { return excerpt(j.Call.Text(), mask.Command) }, Actions: j.Actions,
		Undecided: result.Decision == policy.Ask, Accepted: accepted,
	})
}

// excerpt is the start of a text. It is cut after it was masked, so that no half of a credential stays.
func excerpt(text string, masked func(string) string) string {
	const kept, read = 200, 2000
	return display.Cut(masked(display.Cut(strings.TrimSpace(text), read)), kept)
}

// forecast says on a card what undo could not bring back.
func (in *invocation) forecast(j *engine.Judgement) []string {
	if line := keep.Forecast(snapshot.Open(in.env.Home, j.Config.Undo), j.Workspace, j.Actions); line != "" {
		return []string{line}
	}
	return nil
}

// newEngine returns an engine that knows which uncommitted changes the session made itself.
func (in *invocation) newEngine() *engine.Engine {
	e, call := engine.New(in.env), &in.event.Call
	c := e.Context(cmp.Or(call.StartDir, call.Dir), call.AgentDirs...)
	c.Workspace.SessionWrote = func(files []string, keepsIndex bool) bool {
		return in.keeper(c.Workspace, c.Config.Undo).WroteAll(files, keepsIndex)
	}
	return e
}

// The events around calls hold nothing up if undo fails: the next call that may write finds that out, and asks.

// keepWritten keeps what a call has just written.
func (in *invocation) keepWritten() {
	call := &in.event.Call
	w := workspace.New(workspace.Options{Home: string(in.env.Home), StartDir: cmp.Or(call.StartDir, call.Dir), TempDir: in.env.TempDir})
	_ = in.keeper(w, store.UndoConfig{}).After(func() store.UndoConfig {
		config, _ := in.env.Home.Config()
		return config.Undo
	})
}

// markTurn notes the start or the end of a turn.
func (in *invocation) markTurn(starts bool) {
	in.findLaunch()
	call := &in.event.Call
	c := engine.New(in.env).Context(cmp.Or(call.StartDir, call.Dir))
	switch keeper := in.keeper(c.Workspace, c.Config.Undo); {
	case c.Policy.Mode == policy.ModeOff:
	case starts:
		_ = keeper.StartTurn(excerpt(in.event.Prompt, mask.Text))
	default:
		_ = keeper.EndTurn()
	}
}
