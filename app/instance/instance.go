// Package instance keeps the app to one process for each home. It needs no
// session bus, so a second start finds the first on any desktop.
package instance

import (
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"time"

	"github.com/gofrs/flock"

	"sayso/backend/store"
	"sayso/backend/store/socket"
)

const (
	lockName   = "desktop.lock"
	socketName = "desktop.sock"
	// patience covers a first process that holds the lock and does not listen yet.
	patience = 5 * time.Second
)

// ErrRunning says that another process is the app.
var ErrRunning = errors.New("the app is running already")

// Instance is the claim to be the app.
type Instance struct {
	lock     *flock.Flock
	listener net.Listener
}

// Claim makes this process the app, or returns ErrRunning.
func Claim(home store.Home) (*Instance, error) {
	if err := home.Create(); err != nil {
		return nil, err
	}
	lock := flock.New(home.Path(lockName))
	if locked, err := lock.TryLock(); err != nil {
		return nil, err
	} else if !locked {
		return nil, ErrRunning
	}
	// A socket that outlived its process is in the way.
	if err := os.Remove(home.Path(socketName)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, errors.Join(err, lock.Close())
	}
	var listener net.Listener
	err := socket.Reach(home.Path(socketName), func(address string) (err error) {
		listener, err = net.Listen("unix", address)
		return err
	})
	if err != nil {
		return nil, errors.Join(err, lock.Close())
	}
	return &Instance{lock, listener}, nil
}

// Serve calls woken for each Wake, until the instance is closed.
func (i *Instance) Serve(woken func()) {
	for {
		connection, err := i.listener.Accept()
		if err != nil {
			return
		}
		connection.Close()
		woken()
	}
}

// Close gives the claim up.
func (i *Instance) Close() error { return errors.Join(i.listener.Close(), i.lock.Close()) }

// Wake asks the running app to show its window.
func Wake(home store.Home) error {
	for deadline := time.Now().Add(patience); ; time.Sleep(50 * time.Millisecond) {
		err := socket.Reach(home.Path(socketName), knock)
		if err == nil {
			return nil
		}
		if time.Now().After(deadline) {
			return fmt.Errorf("the app is running but does not answer, so end it and start it again: %w", err)
		}
	}
}

func knock(address string) error {
	connection, err := net.DialTimeout("unix", address, patience)
	if err != nil {
		return err
	}
	return connection.Close()
}
