package daemon

import (
	"context"
	"os"
	"strings"
	"time"

	"github.com/fsnotify/fsnotify"

	"sayso/backend/history"
	"sayso/backend/history/spool"
	"sayso/backend/inbox"
)

const (
	// foldPause gathers the calls of a busy moment into one transaction.
	foldPause = 250 * time.Millisecond
	// pollPause stands in for a watch on the spool, where the system has no more to give.
	pollPause = 5 * time.Second
	// idleAfter is the quiet after which the daemon gives its spare memory back.
	idleAfter = 5 * time.Second
)

// foldHistory folds the spool whenever a hook has written to it.
func (d *Daemon) foldHistory(ctx context.Context) {
	written := make(nudge, 1)
	d.watchSpool(ctx, written)
	idle := time.AfterFunc(idleAfter, releaseMemory)
	defer idle.Stop()
	for seen := uint64(0); ; {
		seen = d.fold(seen)
		idle.Reset(idleAfter)
		select {
		case <-ctx.Done():
			return
		case <-written:
			sleep(ctx, foldPause)
		}
	}
}

// fold passes on what follows the record that was seen last, whoever folded it, and returns the new last.
func (d *Daemon) fold(seen uint64) uint64 {
	last, err := d.history.Last()
	if err == nil && last != seen {
		var denies history.Page
		denies, err = d.history.Find(history.Query{Blocked: true, After: seen, Before: last + 1, Since: time.Now().Add(-inbox.DenyAge), Limit: inbox.DenyRecords})
		d.inbox.AddDenies(denies.Records)
		d.folded.send()
		seen = last
	}
	notices := d.history.Notices()
	if err != nil && len(notices) == 0 {
		notices = append(notices, "The history cannot be read: "+err.Error())
	}
	d.inbox.Notify("history", strings.Join(notices, "\n"))
	return seen
}

func (d *Daemon) watchSpool(ctx context.Context, written nudge) {
	_ = os.MkdirAll(spool.Dir(d.home), 0o700) // Add fails if this does.
	watcher, err := fsnotify.NewWatcher()
	if err == nil {
		if err = watcher.Add(spool.Dir(d.home)); err != nil {
			_ = watcher.Close()
		}
	}
	if err != nil {
		d.jobs.Go(func() {
			for sleep(ctx, pollPause) {
				written.send()
			}
		})
		return
	}
	d.jobs.Go(func() {
		defer func() { _ = watcher.Close() }()
		for {
			select {
			case <-ctx.Done():
				return
			case <-watcher.Errors: //nolint:errcheck // Whatever failed, an event may be lost, and a fold makes up for it.
				written.send()
			case event := <-watcher.Events:
				if event.Has(fsnotify.Create | fsnotify.Write) {
					written.send()
				}
			}
		}
	})
}
