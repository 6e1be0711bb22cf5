package daemon

import (
	"context"
	"time"

	"sayso/backend/protect/undo"
)

// expireCopies clears away undo's old copies, even if no agent ever runs again.
func (d *Daemon) expireCopies(ctx context.Context) {
	for running := true; running; running = sleep(ctx, time.Hour) {
		_ = undo.Tidy(d.home) // The next round tries again.
	}
}
