package socket

import (
	"net"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// maxAddress is the longest socket path that Windows takes.
const maxAddress = 107

// Reach calls use with an address for the socket at path. A path that is too
// long for an address is reached through its folder's short name.
func Reach(path string, use func(address string) error) error {
	if len(path) <= maxAddress {
		return use(path)
	}
	folder, err := windows.UTF16PtrFromString(filepath.Dir(path))
	if err != nil {
		return err
	}
	var short [windows.MAX_PATH]uint16
	if _, err := windows.GetShortPathName(folder, &short[0], uint32(len(short))); err != nil {
		return err
	}
	return use(filepath.Join(windows.UTF16ToString(short[:]), filepath.Base(path)))
}

// Dial connects, or fails with ErrAbsent.
func Dial(path string) (Stream, error) {
	var conn net.Conn
	err := Reach(path, func(address string) (err error) {
		conn, err = net.Dial("unix", address)
		return err
	})
	if err != nil {
		return nil, ErrAbsent
	}
	return conn, nil
}
