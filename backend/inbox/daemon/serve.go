package daemon

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"time"

	"sayso/backend/inbox"
	"sayso/backend/inbox/ipc"
)

// handler serves one type of request. Its result is the reply. Its context ends
// when the caller goes or the daemon stops.
type handler func(ctx context.Context, r *request) (any, error)

// request is a request from a process of the same user.
type request struct {
	ipc.Request
	conn *ipc.Conn
	// peer is the caller's pid, as the system vouches for it.
	peer int
}

func (r *request) decode(body any) error {
	// The body can be large, and the request lasts as long as its ask.
	defer func() { r.Body = nil }()
	return json.Unmarshal(r.Body, body)
}

// The causes with which a handler's context ends, beside the daemon's stop.
var (
	errCallerLeft = errors.New("the caller left")
	errCallerDied = errors.New("the caller closed the connection")
)

func (d *Daemon) accept(ctx context.Context) {
	for ctx.Err() == nil {
		stream, err := d.listener.Accept()
		if err != nil {
			// The process is out of file descriptors, or stopping.
			sleep(ctx, 100*time.Millisecond)
			continue
		}
		d.jobs.Go(func() { d.serve(ctx, stream.(*net.UnixConn)) })
	}
}

func (d *Daemon) serve(running context.Context, stream *net.UnixConn) {
	defer stream.Close()
	defer context.AfterFunc(running, func() { stream.Close() })()
	peer, peerErr := peerOf(stream)
	conn, opening, err := ipc.Accept(stream)
	var reply any
	if err = errors.Join(peerErr, err); err == nil {
		ctx, cancel := context.WithCancelCause(running)
		defer cancel(nil)
		go func() {
			if conn.Receive(nil) == nil {
				cancel(errCallerLeft)
			} else if running.Err() == nil {
				cancel(errCallerDied)
			}
		}()
		reply, err = d.handle(ctx, &request{opening, conn, peer})
	}
	switch {
	case running.Err() != nil && err != nil:
		// A hook takes a closed connection, and not a refusal, as the sign to wait for the next daemon.
	case err != nil:
		_ = conn.Refuse(err)
	default:
		_ = conn.Send(reply)
	}
}

// handle keeps one bad request from ending every other ask.
func (d *Daemon) handle(ctx context.Context, r *request) (reply any, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in the daemon: %v", cause)
		}
	}()
	serve := d.handlers[r.Type]
	if serve == nil {
		return nil, ipc.ErrVersion
	}
	return serve(ctx, r)
}

// updatePause lets a burst of changes become one update.
const updatePause = 15 * time.Millisecond

func (d *Daemon) watch(ctx context.Context, r *request) (any, error) {
	var options inbox.Watch
	if err := r.decode(&options); err != nil {
		return nil, err
	}
	// An agent may not read through the inbox a file that the rules keep from it, nor another project's calls.
	outsider := ipc.CheckPerson(d.home, r.peer) != nil
	repositories, _ := ipc.OwnRepositories(d.home, r.peer)
	if options.Window && !outsider {
		defer d.inbox.OpenWindow()()
	}
	for feed := d.inbox.Feed(); ; {
		changed := d.inbox.Changed()
		update := feed.Next()
		if outsider {
			update.ForAgent(repositories)
		}
		if err := r.conn.Send(update); err != nil {
			return nil, err
		}
		sleep(ctx, updatePause)
		select {
		case <-changed:
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

func (d *Daemon) answer(_ context.Context, r *request) (any, error) {
	if err := d.authorize(r); err != nil {
		return nil, err
	}
	var answer inbox.Answer
	if err := r.decode(&answer); err != nil {
		return nil, err
	}
	return d.inbox.Answer(answer)
}

func (d *Daemon) reload(context.Context, *request) (any, error) {
	d.reloaded.send()
	d.inbox.Refresh()
	return nil, nil
}

// sleep reports whether ctx outlasted the pause.
func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-time.After(pause):
		return true
	case <-ctx.Done():
		return false
	}
}
