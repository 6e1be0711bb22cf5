//go:build unix

package job

import (
	"os/exec"
	"syscall"
)

// runTree gives the command a session of its own, in which it cannot wait for the terminal either.
func runTree(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
	if err := cmd.Start(); err != nil {
		return err
	}
	err := cmd.Wait()
	// This fails where nothing is left.
	_ = syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL)
	return err
}
