package process

import (
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// zombie is SZOMB in sys/proc.h.
const zombie = 5

// Find returns the running process with a pid.
func Find(pid int) (Process, error) {
	info, err := unix.SysctlKinfoProc("kern.proc.pid", pid)
	if err == nil && info.Proc.P_stat == zombie {
		err = os.ErrProcessDone
	}
	if err != nil {
		return Process{}, fmt.Errorf("process %d: %w", pid, err)
	}
	id := ID{pid, uint64(info.Proc.P_starttime.Nano() / 1000)}
	return Process{id, int(info.Eproc.Ppid), unix.ByteSliceToString(info.Proc.P_comm[:]), 0}, nil
}

func (p Process) program() string { return p.title }
