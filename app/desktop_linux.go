package app

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/godbus/dbus/v5"

	"sayso/app/notify"
)

const (
	trayHost = "org.kde.StatusNotifierWatcher"
	// busPatience keeps a bus that does not answer from holding up the window.
	busPatience = 3 * time.Second
)

func prepareSystem() error {
	if os.Getenv("DISPLAY") == "" && os.Getenv("WAYLAND_DISPLAY") == "" {
		return errors.New("there is no display: run sayso inbox for the inbox in a terminal")
	}
	// Without the GPU, WebKit's shared buffers only cost memory.
	return os.Setenv("WEBKIT_DISABLE_DMABUF_RENDERER", cmp.Or(os.Getenv("WEBKIT_DISABLE_DMABUF_RENDERER"), "1"))
}

// desktop is the session bus, on which both the tray and notifications live.
type desktop struct {
	// bus is nil where err says why.
	bus *dbus.Conn
	err error
}

func openDesktop() *desktop {
	opened := make(chan *desktop, 1)
	go func() {
		bus, err := connect()
		opened <- &desktop{bus, err}
	}()
	select {
	case d := <-opened:
		return d
	case <-time.After(busPatience):
		return &desktop{err: errors.New("it does not answer")}
	}
}

// connect joins the session's bus. It starts none, since nobody else would be on it.
func connect() (*dbus.Conn, error) {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return nil, err
	}
	if err = bus.Auth(nil); err == nil {
		err = bus.Hello()
	}
	if err != nil {
		return nil, errors.Join(err, bus.Close())
	}
	return bus, nil
}

func (d *desktop) canHaveTray() bool { return d.bus != nil }

// watchTray reports whether a panel shows tray icons, now and whenever that changes.
func (d *desktop) watchTray(ctx context.Context, report func(present bool)) {
	if d.bus == nil {
		report(false)
		return
	}
	signals := make(chan *dbus.Signal, 16)
	d.bus.Signal(signals)
	defer d.bus.RemoveSignal(signals)
	// Without the match, the first answer stands.
	_ = d.bus.AddMatchSignalContext(ctx, dbus.WithMatchMember("NameOwnerChanged"), dbus.WithMatchArg(0, trayHost))
	for open := true; open; {
		var present bool
		err := d.bus.BusObject().CallWithContext(ctx, "org.freedesktop.DBus.NameHasOwner", 0, trayHost).Store(&present)
		report(err == nil && present)
		select {
		case <-ctx.Done():
			return
		case _, open = <-signals:
		}
	}
}

// notifications returns a server beside an error where one may yet turn up.
func (d *desktop) notifications(context.Context) (notify.Server, error) {
	if d.bus == nil {
		return nil, fmt.Errorf("the session bus cannot be reached: %w", d.err)
	}
	server, err := notify.NewBus(d.bus, notify.Plain{Icon: icon})
	if err != nil {
		return nil, err
	}
	_, err = server.Capabilities()
	return server, err
}
