// Package daemon holds asks for hooks and serves the inbox to clients. It
// decides no rule, so a daemon that stops weakens none. One process at a time
// hosts it, under a file lock. It polls only while asks wait.
package daemon

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"path/filepath"
	"sync"

	"github.com/gofrs/flock"

	"sayso/backend/history"
	"sayso/backend/inbox"
	"sayso/backend/inbox/ipc"
	"sayso/backend/store"
	"sayso/backend/store/socket"
)

// The errors of Start.
var (
	ErrHosted = errors.New("another process hosts the daemon")
	ErrStart  = errors.New("the daemon cannot start, so asks go to each agent's own prompt or are refused")
)

// Daemon is a running daemon.
type Daemon struct {
	home    store.Home
	inbox   *inbox.Inbox
	history *history.History
	// token waits until the token is stored.
	token    func() string
	handlers map[ipc.Type]handler

	// held, folded and reloaded are nudged when an ask arrives, when the history
	// has grown, and when a client says that rules or settings have changed.
	held, folded, reloaded nudge

	stop     context.CancelFunc
	jobs     sync.WaitGroup
	listener net.Listener
	lock     *flock.Flock

	mirror func(store.Home) error
}

// nudge wakes one job. Nudges that come while the job is busy count as one.
type nudge chan struct{}

func (n nudge) send() {
	select {
	case n <- struct{}{}:
	default:
	}
}

// Start hosts the daemon in this process, or returns ErrHosted.
// Mirror, which may be nil, passes an organization's changes on to the agents that keep a copy of the rules.
func Start(home store.Home, mirror func(store.Home) error) (*Daemon, error) {
	d := &Daemon{
		home: home, inbox: inbox.New(home), history: history.New(home), mirror: mirror,
		held: make(nudge, 1), folded: make(nudge, 1), reloaded: make(nudge, 1),
	}
	if err := d.listen(); errors.Is(err, ErrHosted) {
		return nil, err
	} else if err != nil {
		return nil, fmt.Errorf("%w: %w", ErrStart, err)
	}
	d.token = sync.OnceValue(d.newToken)
	d.handlers = map[ipc.Type]handler{ipc.Hold: d.hold, ipc.Withdraw: d.withdraw, ipc.Watch: d.watch, ipc.Answer: d.answer, ipc.Reload: d.reload}
	d.serveSupervisors()
	ctx, stop := context.WithCancel(context.Background())
	d.stop = stop
	d.jobs.Go(func() { d.token() })
	for _, job := range []func(context.Context){d.accept, d.watchAgents, d.foldHistory, d.runOrganization, d.expireCopies} {
		d.jobs.Go(func() { job(ctx) })
	}
	return d, nil
}

func (d *Daemon) listen() error {
	path := ipc.SocketPath(d.home)
	if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
		return err
	}
	d.lock = flock.New(d.home.Path("run", "daemon.lock"))
	if locked, err := d.lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return ErrHosted
	}
	// Whoever has the lock knows that a socket is left over from a daemon that was killed.
	err := errors.Join(os.Chmod(filepath.Dir(path), 0o700), os.RemoveAll(path))
	if err == nil {
		err = socket.Reach(path, func(address string) (err error) {
			d.listener, err = net.Listen("unix", address)
			return err
		})
	}
	if err != nil {
		d.lock.Close()
		return err
	}
	_ = os.Chmod(path, 0o600) // The folder is closed to others already.
	return nil
}

// Token is the secret with which the hosting process answers.
func (d *Daemon) Token() string { return d.token() }

// Close stops the daemon. Waiting hooks offer their asks to the next one.
func (d *Daemon) Close() error {
	d.stop()
	d.listener.Close()
	_ = os.Remove(ipc.SocketPath(d.home))
	d.jobs.Wait()
	return d.lock.Close()
}
