package daemon

import (
	"context"

	"sayso/backend/history/spool"
	"sayso/backend/ipc"
)

// check has the checker review an ask before anyone sees it. It returns nil for
// an ask that is not the checker's. Ctx ends when the ask does.
func (d *Daemon) check(context.Context, *ipc.Ask) *spool.Check { return nil }
