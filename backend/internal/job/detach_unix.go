//go:build unix

package job

import (
	"os/exec"
	"syscall"
)

// Detach starts a command that nobody waits for, and that no signal to this process's group or terminal reaches.
func Detach(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	return cmd.Start()
}
