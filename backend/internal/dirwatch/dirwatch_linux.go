// Package dirwatch asks Linux which names in some folders have changed.
//
// It uses inotify directly. fsnotify cannot tell that it has passed on every event up to now, and hides the close of
// a file, which is the only sign of a write through a mapping.
package dirwatch

import (
	"encoding/binary"
	"errors"
	"os"
	"strconv"
	"strings"
	"sync"

	"golang.org/x/sys/unix"
)

// ErrLostTrack means that more may have changed than the events say.
var ErrLostTrack = errors.New("too much has changed to follow")

const events = unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE | unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB | unix.IN_MOVE_SELF

// Set is a set of watched folders. Events wait in the kernel until they are asked for, so it costs nothing meanwhile.
type Set struct {
	fd, limit int

	mutex   sync.Mutex
	folders map[int32]string
	// full is set once a folder could not be watched.
	full error
}

// New returns an empty set.
func New() (*Set, error) {
	setting, err := os.ReadFile("/proc/sys/fs/inotify/max_user_watches")
	if err != nil {
		return nil, err
	}
	// The person's editor and dev servers draw on the same allowance.
	const share = 8
	allowance, _ := strconv.Atoi(strings.TrimSpace(string(setting)))
	fd, err := unix.InotifyInit1(unix.IN_CLOEXEC | unix.IN_NONBLOCK)
	if err != nil {
		return nil, os.NewSyscallError("inotify_init", err)
	}
	return &Set{fd: fd, limit: allowance / share, folders: map[int32]string{}}, nil
}

// Add watches a folder, and reports whether it was not watched before. Several goroutines may call it.
func (s *Set) Add(dir string) bool {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if len(s.folders) >= s.limit {
		s.full = errors.New("there are too many folders to watch")
		return false
	}
	id, err := unix.InotifyAddWatch(s.fd, dir, events|unix.IN_ONLYDIR|unix.IN_DONT_FOLLOW|unix.IN_EXCL_UNLINK)
	if errors.Is(err, unix.ENOSPC) || errors.Is(err, unix.ENOMEM) {
		s.full = os.NewSyscallError("inotify_add_watch", err)
	}
	// A folder that is gone or closed has an event in its parent when that changes.
	if err != nil || s.folders[int32(id)] == dir {
		return false
	}
	s.folders[int32(id)] = dir
	return true
}

// Err says why a folder that was added is not watched.
func (s *Set) Err() error { return s.full }

// Changed returns the paths that were made, written or removed since the last time.
func (s *Set) Changed() (map[string]bool, error) {
	paths, buffer := map[string]bool{}, make([]byte, 64<<10)
	for {
		size, err := unix.Read(s.fd, buffer)
		if errors.Is(err, unix.EAGAIN) {
			return paths, nil
		} else if err != nil {
			return nil, os.NewSyscallError("read", err)
		}
		for rest := buffer[:size]; len(rest) > 0; {
			var event unix.InotifyEvent
			header, _ := binary.Decode(rest, binary.NativeEndian, &event)
			name := unix.ByteSliceToString(rest[header : header+int(event.Len)])
			rest = rest[header+int(event.Len):]
			switch {
			// A folder that moves takes its files along without a word.
			case event.Mask&(unix.IN_Q_OVERFLOW|unix.IN_MOVE_SELF|unix.IN_UNMOUNT) != 0:
				return nil, ErrLostTrack
			case event.Mask&unix.IN_IGNORED != 0:
				delete(s.folders, event.Wd)
			case name != "":
				paths[s.folders[event.Wd]+"/"+name] = true
			}
		}
		// A program that never stops writing must not keep this from ending. A read that leaves room has emptied the queue.
		if size <= len(buffer)-unix.SizeofInotifyEvent-unix.NAME_MAX-1 {
			return paths, nil
		}
	}
}

// Close ends all watches.
func (s *Set) Close() error { return unix.Close(s.fd) }
