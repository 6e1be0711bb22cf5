package daemon

import (
	"context"
	"time"

	"sayso/backend/protect/undo"
)

// expireCopies clears away undo's old copies, even if nothing is ever deleted again.
func (d *Daemon) expireCopies(ctx context.Context) {
	for running := true; running; running = sleep(ctx, time.Hour) {
		// A damaged file would give the default cap, which may be smaller than the person's.
		if config, err := d.home.Config(); err == nil {
			_ = undo.Open(d.home, config.Undo).Prune() // The next round tries again.
		}
	}
}
