package notify

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/godbus/dbus/v5"

	"sayso/app/glance"
)

const (
	busName = "org.freedesktop.Notifications"
	busPath = "/org/freedesktop/Notifications"
	// bodyAction is the action that a click on the body invokes.
	bodyAction = "default"
	patience   = 3 * time.Second
	// The notification stays until it is answered or dismissed.
	neverExpires = int32(0)
	// The server decides how long the notification stays.
	usualTime = int32(-1)
)

// Bus speaks the freedesktop.org notification protocol. The Wails runtime does
// too, but it takes a dismissal for a click, lets markup through, and believes any sender.
type Bus struct {
	connection *dbus.Conn
	plain      Server

	mutex sync.Mutex
	shown map[sent]Notification
}

// sent names a notification. Its number means something only to the server that gave it.
type sent struct {
	server string
	number uint32
}

// NewBus listens for pressed buttons. Plain serves where the server has none.
func NewBus(connection *dbus.Conn, plain Server) (*Bus, error) {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	if err := connection.AddMatchSignalContext(ctx, dbus.WithMatchInterface(busName), dbus.WithMatchMember("ActionInvoked")); err != nil {
		return nil, err
	}
	b := &Bus{connection: connection, plain: plain, shown: map[sent]Notification{}}
	signals := make(chan *dbus.Signal, 16)
	connection.Signal(signals)
	go func() {
		for signal := range signals {
			b.receive(signal)
		}
	}()
	return b, nil
}

func (b *Bus) receive(signal *dbus.Signal) {
	from := sent{server: signal.Sender}
	var action string
	if signal.Name != busName+".ActionInvoked" || dbus.Store(signal.Body, &from.number, &action) != nil {
		return
	}
	b.mutex.Lock()
	n, known := b.shown[from]
	b.mutex.Unlock()
	if i, err := strconv.Atoi(action); known && err == nil && i >= 0 && i < len(n.Choices) {
		n.Choose(n.Choices[i])
	} else if known && action == bodyAction {
		n.Choose(glance.Open)
	}
}

// Capabilities asks the server what it can do, which also starts one that waits to be needed.
func (b *Bus) Capabilities() (capabilities []string, err error) {
	if err := call(b.connection.Object(busName, busPath), busName+".GetCapabilities").Store(&capabilities); err != nil {
		return nil, errors.New("no notification server answers")
	}
	return capabilities, nil
}

var markupEscaper = strings.NewReplacer("&", "&amp;", "<", "&lt;", ">", "&gt;")

// Show implements Server.
func (b *Bus) Show(n Notification) (func(), error) {
	capabilities, err := b.Capabilities()
	if err != nil {
		return nil, err
	}
	if slices.Contains(capabilities, "body-markup") {
		n.Body = markupEscaper.Replace(n.Body)
	}
	if !slices.Contains(capabilities, "actions") || !slices.Contains(capabilities, "body") {
		return b.plain.Show(n)
	}
	actions := []string{bodyAction, "Show in the inbox"}
	for i, choice := range n.Choices {
		actions = append(actions, strconv.Itoa(i), choice.Label)
	}
	var id sent
	if err := call(b.connection.BusObject(), "org.freedesktop.DBus.GetNameOwner", busName).Store(&id.server); err != nil {
		return nil, err
	}
	server := b.connection.Object(id.server, busPath)
	hints := map[string]dbus.Variant{"desktop-entry": dbus.MakeVariant("sayso")}
	expiry := neverExpires
	if n.Passing {
		expiry = usualTime
	}

	b.mutex.Lock()
	defer b.mutex.Unlock()
	if err := call(server, busName+".Notify", "Sayso", uint32(0), "sayso", n.Title, n.Body, actions, hints, expiry).Store(&id.number); err != nil {
		return nil, err
	}
	b.shown[id] = n
	return func() {
		b.mutex.Lock()
		delete(b.shown, id)
		b.mutex.Unlock()
		// This fails for a notification that is closed already, which is as good.
		call(server, busName+".CloseNotification", id.number)
	}, nil
}

func call(object dbus.BusObject, method string, args ...any) *dbus.Call {
	ctx, cancel := context.WithTimeout(context.Background(), patience)
	defer cancel()
	return object.CallWithContext(ctx, method, 0, args...)
}
