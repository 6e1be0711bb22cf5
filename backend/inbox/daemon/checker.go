package daemon

import (
	"context"

	"sayso/backend/engine"
	"sayso/backend/history/spool"
	"sayso/backend/inbox/checker"
	"sayso/backend/inbox/ipc"
)

// reviewer holds the cache of verdicts, which outlasts a change of host within one process.
var reviewer checker.Checker

// check has the checker review an ask before anyone sees it. It returns nil for
// an ask that is not the checker's. Ctx ends when the ask does.
func (d *Daemon) check(ctx context.Context, ask *ipc.Ask) *spool.Check {
	// The hook may know of more than the rules do, such as files that undo cannot keep.
	if !checker.MayJudge(ask.Mode, ask.Needs) {
		return nil
	}
	env := ask.Env
	env.Home = d.home
	return reviewer.Check(ctx, engine.New(env).Judge(&ask.Call))
}
