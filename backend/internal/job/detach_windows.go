package job

import (
	"os/exec"
	"syscall"

	"golang.org/x/sys/windows"
)

// Detach starts a command that nobody waits for, and that has no console.
func Detach(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: windows.CREATE_NEW_PROCESS_GROUP | windows.CREATE_NO_WINDOW}
	return cmd.Start()
}
