// Package socket reaches the sockets in Sayso's folder, however long their paths. On Unix it does without package net,
// which would slow every start of the hook.
package socket

import (
	"errors"
	"io"
	"time"
)

// ErrAbsent means that no process listens at a path.
var ErrAbsent = errors.New("nothing listens there")

// Stream is one connection.
type Stream interface {
	io.ReadWriteCloser
	SetReadDeadline(time.Time) error
	SetWriteDeadline(time.Time) error
}
