package login

import (
	"errors"

	"golang.org/x/sys/windows/registry"

	"sayso/backend/store"
)

const valueName = "Sayso"

func withRunKey(use func(registry.Key) error) error {
	key, _, err := registry.CreateKey(registry.CURRENT_USER, `Software\Microsoft\Windows\CurrentVersion\Run`, registry.QUERY_VALUE|registry.SET_VALUE)
	if err != nil {
		return err
	}
	defer key.Close()
	return use(key)
}

// Enabled reports whether the app starts at login.
func Enabled(store.Home) bool {
	return withRunKey(func(key registry.Key) error {
		_, _, err := key.GetStringValue(valueName)
		return err
	}) == nil
}

// Enable has program started at login.
func Enable(_ store.Home, program string) error {
	return withRunKey(func(key registry.Key) error { return key.SetStringValue(valueName, `"`+program+`" `+HiddenFlag) })
}

// Disable undoes Enable.
func Disable(store.Home) error {
	if err := withRunKey(func(key registry.Key) error { return key.DeleteValue(valueName) }); !errors.Is(err, registry.ErrNotExist) {
		return err
	}
	return nil
}
