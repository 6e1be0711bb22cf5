package keychain

import "github.com/godbus/dbus/v5"

// present reports whether a session bus has a Secret Service. Asking the
// keyring library instead would start a bus where there is none.
func present() bool {
	bus, err := dbus.SessionBusPrivateNoAutoStartup()
	if err != nil {
		return false
	}
	defer bus.Close()
	return bus.Auth(nil) == nil && bus.Hello() == nil &&
		bus.Object("org.freedesktop.secrets", "/org/freedesktop/secrets").Call("org.freedesktop.DBus.Peer.Ping", 0).Err == nil
}
