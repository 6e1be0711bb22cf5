//go:build unix

package launch

import (
	"fmt"
	"syscall"
)

// start replaces this process, so that the record names the agent itself and
// no parent stands between whose death would free the agent of it.
func start(program string, args, env []string) (int, error) {
	err := syscall.Exec(program, append([]string{program}, args...), env)
	return 0, fmt.Errorf("could not start %s: %w", program, err)
}
