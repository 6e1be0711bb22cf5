// Package client is how the window, the tray, notifications and the terminal
// reach the daemon. A client that watches hosts the daemon when nobody else does.
package client

import (
	"context"
	"errors"
	"fmt"
	"sync/atomic"
	"time"

	"sayso/backend/history"
	"sayso/backend/inbox"
	"sayso/backend/inbox/daemon"
	"sayso/backend/inbox/ipc"
	"sayso/backend/store"
	"sayso/backend/store/keychain"
	"sayso/backend/text/display"
)

// The errors that callers tell apart, with errors.Is.
var (
	ErrNoDaemon = ipc.ErrNoDaemon
	// ErrStale means that the answer did nothing, since its asks had ended.
	ErrStale = ipc.ErrStale
)

const (
	// replyLimit keeps a daemon that hangs from hanging its clients.
	replyLimit = time.Minute
	// The pause between tries to reach or host the daemon grows from the first to the last.
	firstPause = 10 * time.Millisecond
	lastPause  = 2 * time.Second
)

// Client is safe for concurrent use.
type Client struct {
	mirror func(store.Home) error
	home   store.Home
	hosted atomic.Pointer[daemon.Daemon]
	// token is the last one that worked, which spares an answer the keychain.
	token atomic.Pointer[string]
}

// New returns a client for a home. It connects only when it is used.
func New(home store.Home) *Client { return &Client{home: home} }

// NewHost returns a client for a program whose Watch may host the daemon.
// The daemon calls mirror when an organization changes the rules.
func NewHost(home store.Home, mirror func(store.Home) error) *Client {
	return &Client{home: home, mirror: mirror}
}

// History is the home's history, which needs no daemon.
func (c *Client) History() *history.History { return history.New(c.home) }

// Snapshot returns the inbox as it is, or ErrNoDaemon. It never hosts.
func (c *Client) Snapshot(ctx context.Context) (inbox.Snapshot, error) {
	var update inbox.Update
	err := c.call(ctx, ipc.Watch, "", inbox.Watch{}, &update)
	return update.Apply(inbox.Snapshot{}), err
}

// Answer gives the person's decision.
func (c *Client) Answer(ctx context.Context, answer inbox.Answer) (result inbox.Result, err error) {
	var token string
	if host := c.hosted.Load(); host != nil {
		token = host.Token()
	} else if known := c.token.Load(); known != nil {
		token = *known
	}
	// Each daemon has a token of its own. By the time that it refuses one, the right one is stored.
	if err = c.call(ctx, ipc.Answer, token, answer, &result); !errors.Is(err, ipc.ErrToken) {
		return result, err
	}
	if token, err = keychain.Get(c.home, keychain.Token); err != nil && !errors.Is(err, keychain.ErrNotFound) {
		return result, fmt.Errorf("the token for answering could not be read: %w", err)
	}
	c.token.Store(&token)
	err = c.call(ctx, ipc.Answer, token, answer, &result)
	return result, err
}

func (c *Client) call(ctx context.Context, kind ipc.Type, token string, body, result any) error {
	ctx, cancel := context.WithTimeout(ctx, replyLimit)
	defer cancel()
	return ipc.Call(ctx, c.home, kind, token, body, result)
}

// Watch sends the inbox at once and after each change. A slow reader gets only
// the latest, and must not change it. While it watches, the client hosts the
// daemon whenever no other process does. The channel closes once ctx has ended
// and a hosted daemon has stopped.
func (c *Client) Watch(ctx context.Context, options inbox.Watch) <-chan inbox.Snapshot {
	snapshots := make(chan inbox.Snapshot, 1)
	publish := func(snapshot inbox.Snapshot) {
		select {
		case <-snapshots:
		default:
		}
		snapshots <- snapshot
	}
	go func() {
		defer close(snapshots)
		var reported string
		for pause := firstPause; ; pause = min(2*pause, lastPause) {
			err := c.follow(ctx, options, func(snapshot inbox.Snapshot) {
				pause, reported = firstPause, ""
				publish(snapshot)
			})
			// A take-over is too short to be worth a notice.
			if ctx.Err() == nil && pause > 8*firstPause && err.Error() != reported {
				reported = err.Error()
				publish(inbox.Snapshot{Failed: errors.Is(err, daemon.ErrStart), Groups: []inbox.Group{}, Denies: []inbox.Deny{}, Answered: []inbox.Answered{}, Notices: []string{display.Text(reported)}})
			}
			select {
			case <-ctx.Done():
				return
			case <-time.After(pause):
			}
		}
	}()
	return snapshots
}

// follow watches one daemon, its own if it can, and returns why that ended.
func (c *Client) follow(ctx context.Context, options inbox.Watch, publish func(inbox.Snapshot)) error {
	host, hostErr := daemon.Start(c.home, c.mirror)
	if hostErr == nil {
		c.hosted.Store(host)
		defer host.Close()
		defer c.hosted.Store(nil)
	}
	conn, err := ipc.Open(ctx, c.home, ipc.Watch, "", options)
	if err != nil {
		if errors.Is(hostErr, daemon.ErrStart) {
			return hostErr
		}
		return err
	}
	defer conn.Close()
	for snapshot := (inbox.Snapshot{}); ; {
		var update inbox.Update
		if err := conn.Receive(&update); err != nil {
			return err
		}
		snapshot = update.Apply(snapshot)
		snapshot.Hosting = host != nil
		publish(snapshot)
	}
}
