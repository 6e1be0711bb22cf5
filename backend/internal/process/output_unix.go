//go:build unix

package process

import "golang.org/x/sys/unix"

// Abandoned reports whether nobody is left to read this process's output.
// For a hook that means that its agent has ended, whoever its parent is now.
func Abandoned() bool {
	output := []unix.PollFd{{Fd: int32(unix.Stdout), Events: unix.POLLOUT}}
	_, err := unix.Poll(output, 0)
	return err == nil && output[0].Revents&(unix.POLLERR|unix.POLLHUP) != 0
}
