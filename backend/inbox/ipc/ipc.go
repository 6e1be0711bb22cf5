// Package ipc is the protocol of the daemon's socket. A connection carries one
// request and its replies, each a line of JSON. The hook links this package, so
// on Unix it dials without package net.
package ipc

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"time"

	"sayso/backend/store"
	"sayso/backend/store/socket"
)

// Version changes when an older program would misread a message.
const Version = 1

// maxRequest bounds what a connection sends the daemon: an ask that writes a very large file.
const maxRequest = 256 << 20

// Type is the type of a request.
type Type string

// The requests that every daemon serves.
const (
	// Hold offers an Ask, and gets one Resolution. A hook that closes the
	// connection without a further message has been killed.
	Hold Type = "hold"
	// Withdraw ends the asks of a Turn.
	Withdraw Type = "withdraw"
	// Watch gets the inbox, and then each change.
	Watch Type = "watch"
	// Answer needs the token.
	Answer Type = "answer"
	// Reload says that rules or settings have changed.
	Reload Type = "reload"
)

// Request opens a connection.
type Request = envelope[json.RawMessage]

type envelope[Body any] struct {
	Version int    `json:"version"`
	Type    Type   `json:"type"`
	Token   string `json:"token,omitempty"`
	Body    Body   `json:"body"`
}

type reply struct {
	Error *Error          `json:"error,omitempty"`
	Body  json.RawMessage `json:"body,omitempty"`
}

// Error is the daemon's refusal of a request. Errors with the same Code match in errors.Is.
type Error struct {
	Code    string `json:"code,omitempty"`
	Message string `json:"message"`
}

func (e *Error) Error() string { return e.Message }

// Is implements the interface of errors.Is.
func (e *Error) Is(target error) bool {
	other, ok := target.(*Error)
	return ok && e.Code != "" && e.Code == other.Code
}

// The errors that callers tell apart.
var (
	ErrNoDaemon = errors.New(`no daemon is running: open the Sayso app, or run "sayso inbox" or "sayso daemon"`)
	ErrCutOff   = errors.New("the connection to the daemon ended")
	ErrVersion  = &Error{"version", `the running daemon is of another version of Sayso: quit the app, "sayso daemon" and "sayso inbox", and start them again`}
	ErrRefused  = &Error{"refused", "only the person may do this"}
	ErrStale    = &Error{"stale", "no such ask is waiting: it was answered or withdrawn"}
	ErrToken    = &Error{"token", "only the person may do this: the caller does not have the daemon's token. Answer in the Sayso window, or in a terminal that can reach your keychain"}
)

// SocketPath is where the daemon listens.
func SocketPath(home store.Home) string { return home.Path("run", "daemon.sock") }

// Conn is one end of a connection.
type Conn struct {
	io.Closer
	encoder *json.Encoder
	decoder *json.Decoder
}

func newConn(reader io.Reader, stream io.WriteCloser) *Conn {
	return &Conn{stream, newEncoder(stream), json.NewDecoder(reader)}
}

func newEncoder(w io.Writer) *json.Encoder {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return encoder
}

// Open sends a request. The connection closes when ctx ends.
func Open(ctx context.Context, home store.Home, kind Type, token string, body any) (*Conn, error) {
	var request bytes.Buffer
	if err := newEncoder(&request).Encode(envelope[any]{Version, kind, token, body}); err != nil {
		return nil, err
	}
	if request.Len() > maxRequest {
		return nil, fmt.Errorf("the request is larger than the limit of %d MiB", maxRequest>>20)
	}
	stream, err := socket.Dial(SocketPath(home))
	if errors.Is(err, socket.ErrAbsent) {
		return nil, ErrNoDaemon
	} else if err != nil {
		return nil, err
	}
	conn := newConn(stream, stream)
	conn.Closer = &binding{stream, context.AfterFunc(ctx, func() { leave(stream) })}
	_, _ = request.WriteTo(stream) // Receive tells why a daemon stopped reading.
	return conn, nil
}

// leave tells the daemon that the caller gave up, and was not killed.
func leave(stream socket.Stream) {
	_ = stream.SetWriteDeadline(time.Now().Add(100 * time.Millisecond))
	_, _ = io.WriteString(stream, "{}\n")
	stream.Close()
}

// binding closes a stream, and frees the context that would have.
type binding struct {
	stream  io.Closer
	release func() bool
}

func (b *binding) Close() error {
	b.release()
	return b.stream.Close()
}

// Call sends a request and decodes its one reply into result, which may be nil.
func Call(ctx context.Context, home store.Home, kind Type, token string, body, result any) error {
	conn, err := Open(ctx, home, kind, token, body)
	if err != nil {
		return err
	}
	defer conn.Close()
	if err = conn.Receive(result); err != nil && ctx.Err() != nil {
		return fmt.Errorf("the daemon did not reply: %w", ctx.Err())
	}
	return err
}

// Receive decodes the next message into value, which may be nil. A refusal is an *Error.
func (c *Conn) Receive(value any) error {
	var message reply
	switch err := c.decoder.Decode(&message); {
	case err != nil:
		return fmt.Errorf("%w: %w", ErrCutOff, err)
	case message.Error != nil:
		return message.Error
	case value == nil:
		return nil
	default:
		return json.Unmarshal(message.Body, value)
	}
}

// Send sends a reply.
func (c *Conn) Send(value any) error {
	return c.encoder.Encode(struct {
		Body any `json:"body"`
	}{value})
}

// Accept reads the request that opens a stream, on the daemon's side.
func Accept(stream io.ReadWriteCloser) (*Conn, Request, error) {
	conn := newConn(io.LimitReader(stream, maxRequest), stream)
	var request Request
	if err := conn.decoder.Decode(&request); err != nil {
		return conn, request, fmt.Errorf("the request could not be read: %w", err)
	}
	if request.Version != Version {
		return conn, request, ErrVersion
	}
	return conn, request, nil
}

// Refuse sends an error in place of a reply.
func (c *Conn) Refuse(cause error) error {
	refusal := &Error{Message: cause.Error()}
	if known, ok := errors.AsType[*Error](cause); ok {
		refusal.Code = known.Code
	}
	return c.encoder.Encode(reply{Error: refusal})
}
