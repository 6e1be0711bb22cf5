package socket

import (
	"errors"
	"io"
	"os"
	"time"

	"golang.org/x/sys/unix"
)

// Listener takes connections.
type Listener struct{ fd int }

// Listen replaces whatever lies at the path.
func Listen(path string) (*Listener, error) {
	fd, err := unix.Socket(unix.AF_UNIX, unix.SOCK_STREAM|unix.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, os.NewSyscallError("socket", err)
	}
	_ = os.Remove(path)
	if err = Reach(path, func(address string) error { return unix.Bind(fd, &unix.SockaddrUnix{Name: address}) }); err == nil {
		err = unix.Listen(fd, unix.SOMAXCONN)
	}
	if err != nil {
		return nil, errors.Join(&os.PathError{Op: "listen", Path: path, Err: err}, unix.Close(fd))
	}
	return &Listener{fd}, nil
}

// Accept returns nil if nobody has come in time.
func (l *Listener) Accept(patience time.Duration) (io.WriteCloser, error) {
	ready, err := unix.Poll([]unix.PollFd{{Fd: int32(l.fd), Events: unix.POLLIN}}, int(patience.Milliseconds()))
	if ready == 0 || errors.Is(err, unix.EINTR) {
		return nil, nil
	}
	fd, _, err := unix.Accept4(l.fd, unix.SOCK_CLOEXEC)
	if err != nil {
		return nil, os.NewSyscallError("accept", err)
	}
	return os.NewFile(uintptr(fd), "connection"), nil
}

// Close also ends the connections that still wait.
func (l *Listener) Close() error { return unix.Close(l.fd) }
