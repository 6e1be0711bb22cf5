package process

import (
	"fmt"
	"os"
	"unsafe"

	"golang.org/x/sys/windows"
)

// stillActive is the exit code of a process that has not ended.
const stillActive = 259

// Find returns the running process with a pid.
func Find(pid int) (Process, error) {
	handle, err := windows.OpenProcess(windows.PROCESS_QUERY_LIMITED_INFORMATION, false, uint32(pid))
	if err != nil {
		return Process{}, fmt.Errorf("process %d: %w", pid, err)
	}
	defer windows.CloseHandle(handle)
	var basic windows.PROCESS_BASIC_INFORMATION
	if err := windows.NtQueryInformationProcess(handle, windows.ProcessBasicInformation, unsafe.Pointer(&basic), uint32(unsafe.Sizeof(basic)), nil); err != nil {
		return Process{}, fmt.Errorf("process %d: %w", pid, err)
	}
	if basic.ExitStatus != stillActive {
		return Process{}, fmt.Errorf("process %d: %w", pid, os.ErrProcessDone)
	}
	var created, unused windows.Filetime
	if err := windows.GetProcessTimes(handle, &created, &unused, &unused, &unused); err != nil {
		return Process{}, fmt.Errorf("process %d: %w", pid, err)
	}
	var path [1024]uint16
	size := uint32(len(path))
	_ = windows.QueryFullProcessImageName(handle, 0, &path[0], &size) // A process with no name is no shell.
	id := ID{pid, uint64(created.Nanoseconds() / 1000)}
	return Process{id, int(basic.InheritedFromUniqueProcessId), windows.UTF16ToString(path[:]), 0}, nil
}

func (p Process) program() string { return p.title }

// Abandoned is false on Windows, where an orphan gets no new parent.
func Abandoned() bool { return false }
